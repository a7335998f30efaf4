// Asks a card's widget a question, through its shell.
//
// Threat: the widget can answer in our script's place. So an answer is only ever read through the
// checks here, and each question has its own port, which takes one message.

import { PART_BYTES, READ_FIELD_UNITS, READ_FIELDS } from "#generated/limits.ts";
import type { WidgetPart } from "#generated/wire.ts";
import type {
  Controls,
  Entered,
  Entries,
  InspectRequest,
  Picked,
  PickRequest,
  Place,
} from "../widget/protocol.ts";

/** A widget that hangs, or has yet to draw, must not hold up the user's message. */
const PATIENCE_MS = 1500;
const ANCHORS = 8;
/** Setting one field can make a widget build another. */
const ROUNDS = 4;

function ask(card: Element, request: InspectRequest): Promise<unknown> {
  const shell = card.shadowRoot?.querySelector("iframe")?.contentWindow;
  if (!shell) return Promise.resolve(undefined);
  const { port1, port2 } = new MessageChannel();
  shell.postMessage(request, "*", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }): void => resolve(data);
    setTimeout(resolve, PATIENCE_MS);
  }).finally(() => port1.close());
}

function text(value: unknown, length = READ_FIELD_UNITS): string {
  return typeof value === "string" ? value.slice(0, length).toWellFormed() : "";
}

function list(value: unknown, length = READ_FIELDS): unknown[] {
  return Array.isArray(value) ? value.slice(0, length) : [];
}

function held(value: unknown): Entered["held"] {
  return typeof value === "boolean"
    ? value
    : Array.isArray(value)
      ? list(value).map((each) => text(each, 200))
      : text(value);
}

/** For what a frame gave, and for what storage did. */
export function asEntries(answer: unknown): Entries | undefined {
  const { entered, withheld, identities } = Object(answer);
  if (!Array.isArray(entered)) return undefined;
  const entry = ({ key, identity, label, value, held: raw }: Record<string, unknown>): Entered => ({
    key: text(key, 200),
    identity: text(identity, 400),
    label: text(label, 200),
    value: text(value),
    held: held(raw),
  });
  return {
    entered: list(entered).map(Object).map(entry),
    withheld: list(withheld).map((key) => text(key, 200)),
    identities: list(identities).map((identity) => text(identity, 400)),
  };
}

/** Nothing, if the widget could not be asked. */
export async function readEntries(card: Element): Promise<Entries | undefined> {
  return asEntries(await ask(card, { kind: "entries" }));
}

/** Returns whether a running widget took them, and so will save them. */
export async function enter(card: Element, { entered, identities }: Entries, round = 1): Promise<boolean> {
  const places = await ask(card, { kind: "place", entered, identities });
  if (!Array.isArray(places)) return false;
  const controls: Controls = [];
  const [rest, unplaced]: [Entered[], Controls] = [[], []];
  for (const [index, entry] of entered.entries()) {
    const { key, isSet, later }: Place = Object(places[index]);
    if (key) controls.push([text(key, 200), entry.held]);
    else if (!isSet) {
      rest.push(entry);
      // Under a key that no field has, text is offered back to the user.
      unplaced.push([later ? entry.key : `gone ${entry.label}`, entry.held]);
    }
  }
  const isLast = round === ROUNDS || controls.length === 0 || rest.length === 0;
  const isLive = await ask(card, { kind: "enter", controls: isLast ? [...controls, ...unplaced] : controls });
  return isLast ? isLive === true : enter(card, { entered: rest, identities, withheld: [] }, round + 1);
}

export async function pick(
  card: Element,
  request: PickRequest,
): Promise<(Picked & { part: WidgetPart }) | undefined> {
  const { index, box, part } = Object(await ask(card, request));
  if (!part) return undefined;
  const said = (key: keyof WidgetPart): string => text(part[key], PART_BYTES);
  const [x = 0, y = 0, width = 0, height = 0] = list(box, 4).map((figure) => Number(figure) || 0);
  return {
    index: Number(index) || 0,
    box: [x, y, width, height],
    part: {
      kind: said("kind"),
      text: said("text"),
      row: said("row"),
      column: said("column"),
      series: said("series"),
      value: said("value"),
      beside: said("beside"),
      anchors: list(part.anchors, ANCHORS).map((anchor) => text(anchor, PART_BYTES)),
    },
  };
}
