// `inlay-widget/react`: draws the widget calls among `useChat`'s parts.

import "../element/inlay.js";
import { createElement, type HTMLAttributes, type ReactElement, useEffect, useMemo, useRef } from "react";
import { EDIT_TOOL } from "#generated/limits.ts";
import type { InlayWidget, WidgetAttributes, WidgetStorage } from "../../element/types.ts";
import { messageOf } from "../abort.ts";
import { cardWidthIn } from "../card-width.ts";
import type { Outcome } from "../conversation.ts";
import { withTexts } from "../stored-sources.ts";
import {
  inheritedIds,
  type NamedCall,
  parentChats,
  startingFrom,
  type VersionRecords,
  widgetId,
} from "../widget-id.ts";
import { missing } from "../words.ts";
import {
  accepted,
  isWidgetPart,
  type Message,
  type Output,
  type Part,
  type ToolPart,
  toolOf,
  UNRUN,
} from "./parts.ts";
import { awaited, isBusy, placeOf, Session, type SessionOptions, type UseChat } from "./session.ts";
import { argumentsOf, sourcesOf, type Version, versionsIn } from "./versions.ts";

export type ElementProps = HTMLAttributes<InlayWidget> & WidgetAttributes;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "inlay-widget": ElementProps & { ref?: import("react").Ref<InlayWidget>; key?: import("react").Key };
    }
  }
}

export type { SessionOptions as WidgetsOptions };

export interface Widgets {
  /** `chat.stop`, which also ends a turn whose card is being measured. */
  stop(): void;
  readonly chat: UseChat;
  readonly session: Session;
  /** Each widget call's place, and whether it is in the last message. */
  readonly places: Map<Part, { place: string; isLast: boolean }>;
  readonly versions: Map<Part, Version>;
  readonly sharesValues: boolean;
  readonly storage?: WidgetStorage;
}

export interface WidgetProps extends Omit<ElementProps, "part" | "tool"> {
  /** Any part of a message. One that is not a widget call draws nothing. */
  part: Part;
  widgets: Widgets;
}

type Survey = Pick<Widgets, "places" | "versions">;

function survey(messages: readonly Message[]): Survey {
  const found: Survey = { places: new Map(), versions: versionsIn(messages) };
  for (const message of messages) {
    for (const [index, part] of message.parts.entries()) {
      if (!isWidgetPart(part)) continue;
      found.places.set(part, { place: placeOf(message, index), isLast: message === messages.at(-1) });
    }
  }
  return found;
}

/** Call it once, beside `useChat`. It sends the cards' reports and follow-ups. */
export function useWidgets(chat: UseChat, options: SessionOptions = {}): Widgets {
  const session = useMemo(() => new Session(chat), [chat.id]);
  useEffect(() => session.follow(chat, options));
  useEffect(() => {
    addEventListener("focus", session.readValues);
    return () => {
      removeEventListener("focus", session.readValues);
      session.pause();
    };
  }, [session]);
  return {
    chat,
    session,
    stop: session.stop,
    sharesValues: options.values !== false,
    storage: options.storage,
    ...useMemo(() => survey(chat.messages), [chat.messages]),
  };
}

/** Give this as a message's `metadata`, and the model hears when cards are narrow. `list` holds the messages. */
export function cardWidth(list?: Element | null): { inlayWidth: number } {
  return { inlayWidth: cardWidthIn(list ?? document.body) };
}

/** Wrap your `sendAutomaticallyWhen` in this. After a widget it says no, and `useWidgets` goes on with the report. */
export function unlessMeasuring<Options extends { messages: readonly Message[] }, Answer>(
  condition: (options: Options) => Answer,
): (options: Options) => Answer | false {
  return (options) => awaited(options.messages).length === 0 && condition(options);
}

/** Cards that have had their argument text, which must not be pushed twice. */
const pushed = new WeakSet<InlayWidget>();

/** A card is shown again for each piece of its message, and reading the whole chat once is enough. */
const outcomes = new WeakMap<InlayWidget, Promise<Outcome | undefined>>();

function outcomeOf(card: InlayWidget, output: Output, session: Session): Promise<Outcome | undefined> {
  const outcome = outcomes.get(card) ?? session.outcomeOf(output);
  outcomes.set(card, outcome);
  outcome.catch(() => outcomes.delete(card));
  return outcome;
}

/** An app may pass a copy of the part. */
function versionOf(part: ToolPart, { versions }: Widgets): Version | undefined {
  const output = accepted(part);
  const isSame = (other: Version): boolean =>
    other.part.toolCallId === part.toolCallId && other.output.resultSeq === output?.resultSeq;
  return output && (versions.get(part) ?? [...versions.values()].findLast(isSame));
}

async function accept(
  card: InlayWidget,
  version: Version,
  { chat, versions, session }: Widgets,
): Promise<void> {
  const { part, output } = version;
  const { resultSeq, replaces, edits, summary, state } = output;
  const outcome = replaces ? await outcomeOf(card, output, session) : undefined;
  if (toolOf(part) === EDIT_TOOL && !output.args) {
    const args = argumentsOf(version);
    if (!args) return card.reject(missing("original", card));
    card.update(args);
  }
  const all = [...versions.values()];
  const before = new Map(all.slice(0, all.indexOf(version)).map(({ output }) => [output.resultSeq, output]));
  const dataFrom = output.dataFrom === undefined ? outcome?.dataFrom : output.dataFrom;
  const stored = output.sources ?? before.get(dataFrom ?? -1)?.sources;
  const sources = stored && withTexts(stored, sourcesOf(all));
  if (dataFrom && !sources) return card.reject(missing("data", card));
  const parents = parentChats(
    chat.id,
    all.map(({ output }) => output),
  );
  const earlier = (outcome?.earlier ?? []).map(({ resultSeq, callId = "", state }): VersionRecords => {
    const call: NamedCall = { ...before.get(resultSeq), resultSeq, callId };
    return { ids: [widgetId(chat.id, call), ...inheritedIds(chat.id, parents, call)], state };
  });
  const inherited = inheritedIds(chat.id, parents, { ...output, callId: part.toolCallId });
  card.accept({ resultSeq, edits, summary, sources, ...startingFrom({ ids: inherited, state }, earlier) });
}

function show(card: InlayWidget, part: ToolPart, isOver: boolean, widgets: Widgets): void {
  const { state, output, errorText } = part;
  // Arguments that did not parse are given as they were written.
  const written = part.input ?? (state === "output-error" ? part.rawInput : undefined);
  const input = toolOf(part) === EDIT_TOOL ? output?.args : written;
  if (typeof input === "object" && input !== null) card.update(input);
  else if (typeof input === "string" && !pushed.has(card)) card.push(input);
  if (typeof input === "string") pushed.add(card);
  const version = versionOf(part, widgets);
  const isUnrun = Object.values(UNRUN).includes(errorText ?? "");

  if (output?.isError) card.reject(output.text);
  else if (version) accept(card, version, widgets).catch((error) => card.reject(messageOf(error)));
  else if (state === "output-available") card.accept();
  else if (state === "output-denied") card.reject("The call was denied.");
  else if (state === "output-error" && typeof input !== "string" && !isUnrun) card.reject(errorText ?? "");
  else if (state === "output-error" || (isOver && state.startsWith("input-"))) card.cut();
}

function Card({
  part,
  widgets,
  place,
  isLast,
  className,
  ...attributes
}: WidgetProps & { part: ToolPart; place: string; isLast: boolean }): ReactElement {
  const { chat, session } = widgets;
  const ref = useRef<InlayWidget>(null);
  const isOver = !isLast || !isBusy(chat);
  useEffect(() => {
    const card = ref.current;
    if (!card) return;
    card.remote = session.remoteAt(place);
    if (widgets.storage) card.storage = widgets.storage;
    let isNews = session.isNews(place);
    const listener = ({ detail }: HTMLElementEventMap["inlay-report"]): void => {
      if (isNews) session.report(place, detail);
      isNews = true;
    };
    const listening = new AbortController();
    const { signal } = listening;
    card.addEventListener("inlay-report", listener, { signal });
    card.addEventListener(
      "inlay-values",
      ({ detail }) => session.share(place, card, detail.isShared ? detail.values : undefined),
      { signal },
    );
    signal.addEventListener("abort", session.mount(place, card));
    return () => listening.abort();
  }, [session, place]);
  useEffect(() => {
    if (ref.current) show(ref.current, part, isOver, widgets);
  }, [part, isOver]);

  const output = accepted(part);
  const isReplaced = versionOf(part, widgets)?.after !== undefined;
  // Values that an earlier page stored must not go from a card that now shows no line, and so fires no event.
  const hasStoredValues = !isReplaced && Boolean(output?.values?.at(-1)?.values.length);
  useEffect(() => {
    const card = ref.current;
    if (card && hasStoredValues)
      card.sharedValues().then((values) => values ?? session.share(place, card, undefined), reportError);
  }, [session, place, widgets.sharesValues]);

  return createElement("inlay-widget", {
    "widget-id": output && widgetId(chat.id, { ...output, callId: part.toolCallId }),
    replaced: isReplaced ? "" : undefined,
    "stall-ms": "0",
    "shares-values": widgets.sharesValues ? "" : undefined,
    ...attributes,
    // React 18 does not know `className` on a custom element.
    class: className,
    tool: toolOf(part) === EDIT_TOOL ? "show_widget" : toolOf(part),
    ref,
    suppressHydrationWarning: true,
  });
}

/** Any other prop is an attribute of `<inlay-widget>`. */
export function Widget({ part, ...props }: WidgetProps): ReactElement | null {
  if (!isWidgetPart(part)) return null;
  // An edit that failed has nothing to show.
  const isOpen = isBusy(props.widgets.chat) && part.state.startsWith("input-");
  if (toolOf(part) === EDIT_TOOL && !isOpen && !accepted(part)) return null;
  const { places } = props.widgets;
  // An app may pass a copy of the part.
  const copied = (): { place: string; isLast: boolean } | undefined =>
    [...places].findLast(([each]) => (each as ToolPart).toolCallId === part.toolCallId)?.[1];
  const where = places.get(part) ?? copied() ?? { place: "", isLast: false };
  return createElement(Card, { ...props, ...where, part, key: `${where.place}/${part.toolCallId}` });
}
