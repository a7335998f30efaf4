// The React components: a step's cards, and the tool row that stands in for each.

import type { ReactNode } from "react";
import { EDIT_TOOL, SOURCE_KEYS } from "#generated/limits.ts";
import type { Remote } from "#generated/remote.ts";
import { decoded, type Step } from "../step.ts";
import { CardDriver, type CardState, snapshotOf } from "./card.ts";
import type { Primitives, React } from "./context.ts";
import { onLanguageChange, words } from "./words.ts";

interface ToolRowProps {
  sessionId: string;
  callId: string;
  toolName: string;
  phase: "preparing" | "start" | "result";
  inspect?: () => void;
  block: {
    seq: number;
    argsRaw?: string;
    call?: { argsRaw: string };
    isError?: boolean;
    content?: { text?: string }[];
    args?: { text(key: string): string | undefined };
  };
}

interface Views {
  StepCards(props: { sessionId: string; node: { id: string; data: Step } }): ReactNode;
  ToolRow(props: ToolRowProps): ReactNode;
}

const ROW = {
  display: "flex",
  gap: 8,
  alignItems: "baseline",
  fontSize: 13,
  lineHeight: "24px",
  color: "var(--dsw-alias-label-secondary)",
};
const TITLE = { overflow: "hidden", textOverflow: "ellipsis", whiteSpace: "nowrap" };
const LINK = {
  flex: "none",
  padding: 0,
  border: 0,
  background: "none",
  font: "inherit",
  cursor: "pointer",
  color: "var(--dsw-alias-link)",
};

function sourceInRow({ toolName, block }: ToolRowProps): string | undefined {
  return block.args?.text(SOURCE_KEYS[toolName] ?? "");
}

/** A tool row has only decoded values while it streams. Text that does not parse goes to the card as it is. */
function stateInRow(props: ToolRowProps): CardState {
  const { sessionId, callId: id, toolName: name, phase, block } = props;
  const whole = block.argsRaw ?? block.call?.argsRaw;
  const text = block.content?.map((part) => part.text).join("\n") ?? "";
  const result = phase === "result" ? { seq: block.seq, isError: block.isError === true, text } : undefined;
  return {
    sessionId,
    call: { index: 0, id, name, text: whole ?? "", callSeq: whole === undefined ? undefined : -1, result },
    snapshot:
      whole === undefined ? snapshotOf(name, block.args?.text("title"), sourceInRow(props)) : decoded(whole),
    isOver: false,
    isInRow: true,
  };
}

/** dsh draws all of a message's text in one row, above ours. This hides the blocks that we draw in their place. */
function hidingLastTexts(stepId: string, count: number): string {
  const row = `[data-chat-node-key="${CSS.escape(`14:assistant-step${stepId}`)}"]:not([data-chat-group-part=reasoning])`;
  return `${row} [class$=_body] > :nth-last-child(-n + ${count} of [class*=markdown]) { display: none }`;
}

/** `cardsHaveRows` says whether dsh took the Definition. If not, each card lives in its tool row. */
export function createViews(
  react: React,
  { MarkdownText }: Primitives,
  remote: Remote,
  cardsHaveRows: () => boolean,
): Views {
  const { createElement: h, useEffect, useRef, useSyncExternalStore } = react;

  function Card(state: CardState): ReactNode {
    const parent = useRef<HTMLDivElement>(null);
    const driver = useRef<CardDriver>();
    useEffect(() => {
      driver.current = parent.current ? new CardDriver(parent.current, remote) : undefined;
      return () => driver.current?.dispose();
    }, []);
    useEffect(() => driver.current?.show(state), [state.call, state.isOver, state.endSeq]);
    // An edit that failed has nothing to show, and its tool row says that it did.
    const { name, result } = state.call;
    return h("div", { ref: parent, hidden: name === EDIT_TOOL && (result ? result.isError : state.isOver) });
  }

  return {
    StepCards({ sessionId, node: { id, data: step } }) {
      const { markdown: labels } = useSyncExternalStore(onLanguageChange, words);
      const isOver = step.endSeq !== undefined || step.isStale;
      // Keyed by position, since a retry brings a new call id.
      const cards = step.calls.map((call, position) => ({
        index: call.index < 0 ? Infinity : call.index,
        node: h(Card, {
          key: `${sessionId} ${position} ${call.name}`,
          sessionId,
          call,
          isOver,
          endSeq: step.endSeq,
        }),
      }));
      const passages = MarkdownText
        ? step.passages.map(({ index, text }) => ({
            index,
            node: h(MarkdownText, { key: index, text, labels, streaming: !isOver }),
          }))
        : [];
      const children = [...cards, ...passages].sort((a, b) => a.index - b.index).map(({ node }) => node);
      const hiding = passages.length > 0 && h("style", null, hidingLastTexts(id, passages.length));
      return h(
        "div",
        { style: { display: "grid", gridTemplateColumns: "minmax(0, 1fr)", gap: 12 } },
        children,
        hiding,
      );
    },
    ToolRow(props) {
      const text = useSyncExternalStore(onLanguageChange, words);
      const { args, isError } = props.block;
      const size = `${(new TextEncoder().encode(sourceInRow(props) ?? "").length / 1000).toFixed(1)} KB`;
      const [what, amount] = props.toolName === EDIT_TOOL ? [text.edit] : [text.widget, size];
      const summary = [what, args?.text("title"), amount, isError && text.failed].filter(Boolean).join(" · ");
      const inspect =
        props.inspect &&
        h("button", { type: "button", style: LINK, onClick: () => props.inspect?.() }, text.inspect);
      const row = h(
        "div",
        { style: ROW, "data-inlay-row": "" },
        h("span", { style: TITLE }, summary),
        inspect,
      );
      const card = !cardsHaveRows() && h(Card, stateInRow(props));
      return h("div", null, row, card);
    },
  };
}
