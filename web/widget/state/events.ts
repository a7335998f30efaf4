// Turns an event into a step of the journal, and a step back into its event.

import {
  DataTransfer,
  dispatchEvent,
  document,
  Element,
  Event,
  HTMLDialogElement,
  KeyboardEvent,
  MouseEvent,
  Number,
  native,
  Object,
  PointerEvent,
  Reflect,
  realm,
  ShadowRoot,
  scrollTo,
  scrollX,
  scrollY,
  WheelEvent,
} from "../builtins.ts";
import { isField, labelOf, setValue, type Value, valueIn } from "./fields.ts";
import type { Step } from "./journal.ts";
import { hash } from "./print.ts";

/** A step stores these by position, so the list only ever grows at its end. */
const DETAILS = (
  "clientX clientY buttons button detail pointerId pointerType isPrimary pressure movementX movementY " +
  "key code keyCode which charCode repeat shiftKey ctrlKey altKey metaKey deltaX deltaY deltaMode " +
  "inputType data propertyName animationName"
).split(" ");
const TOUCH_LISTS = ["touches", "targetTouches", "changedTouches"] as const;
const SHADOW = "s";

export function pathTo(target: EventTarget): string {
  const path: unknown[] = [];
  for (let node = target; node instanceof Element || node instanceof ShadowRoot; ) {
    if (node instanceof ShadowRoot) {
      path.unshift(SHADOW);
      node = node.host;
    } else {
      const parent: ParentNode = native(node).parentNode as ParentNode;
      if (parent)
        path.unshift([...(parent === realm.document ? document : native(parent)).children].indexOf(node));
      node = parent;
    }
  }
  return path.join(".");
}

export function nodeAt(path: string): Node | undefined {
  let node: ParentNode | null | undefined = realm.document;
  for (const part of path ? path.split(".") : []) {
    const parent: ParentNode | null | undefined = node === realm.document ? document : node && native(node);
    node = part === SHADOW ? (parent as Element | undefined)?.shadowRoot : parent?.children[Number(part)];
  }
  return node ?? undefined;
}

export function signOf(target: EventTarget): string {
  if (!(target instanceof Element)) return "";
  const { localName, childElementCount, textContent } = native(target);
  return hash(localName + (isField(target) ? labelOf(target) : childElementCount > 0 ? "" : textContent));
}

/** Pairs of a position in `DETAILS` and a value, for those that are set. */
export function detailsOf(event: Event): unknown[] {
  return DETAILS.flatMap((name, index) => {
    const value = Reflect.get(event, name);
    return value ? [index, value] : [];
  });
}

export function valueOfEvent(event: Event, target: EventTarget): unknown {
  const { type } = event;
  if (/^(input|change)/.test(type) && isField(target)) return valueIn(target);
  if (type === "paste") return (event as ClipboardEvent).clipboardData?.getData("text");
  if (type === "scroll") {
    return target instanceof Element
      ? [native(target).scrollLeft, native(target).scrollTop]
      : [scrollX(), scrollY()];
  }
  if (type.startsWith("touch")) {
    const place = ({ identifier, clientX, clientY, pageX, pageY }: Touch): object => ({
      identifier,
      clientX,
      clientY,
      pageX,
      pageY,
    });
    return TOUCH_LISTS.map((list) => [...(event as TouchEvent)[list]].map(place));
  }
  const other = (event as MouseEvent).relatedTarget ?? (event as SubmitEvent).submitter;
  return other ? pathTo(other) : undefined;
}

function kindOf(type: string): new (type: string, init: EventInit) => Event {
  if (type.startsWith("pointer")) return PointerEvent;
  if (type === "wheel") return WheelEvent;
  if (/^(mouse|drag|drop|context)|click$/.test(type)) return MouseEvent;
  return type.startsWith("key") ? KeyboardEvent : Event;
}

let transfer: DataTransfer | undefined;

/** Sets what the browser had changed before the event, and returns what the event carried. */
function prepare({ type, value }: Step, target: Node): object {
  if (/^(input|change)/.test(type) && isField(target)) setValue(target, value as Value);
  else if (type === "scroll") {
    const [left, top] = value as [number, number];
    const place = { left, top, behavior: "instant" } as const;
    if (target instanceof Element) native(target).scrollTo(place);
    else scrollTo(place);
  } else if (type.startsWith("touch")) {
    return Object.fromEntries(TOUCH_LISTS.map((list, index) => [list, (value as unknown[])[index]]));
  } else if (/^(drag|drop|paste)/.test(type)) {
    if (!transfer || /start|paste/.test(type)) transfer = new DataTransfer();
    if (type === "paste") transfer.setData("text", value as string);
    return { dataTransfer: transfer, clipboardData: transfer };
  } else if (typeof value === "string")
    return { [type === "submit" ? "submitter" : "relatedTarget"]: nodeAt(value) };
  return {};
}

function eventOf(type: string, details: unknown[], carried: object, bubbles: boolean): Event {
  const given: Record<string, unknown> = { ...carried };
  for (let index = 0; index < details.length; index += 2)
    given[DETAILS[details[index] as number] as string] = details[index + 1];
  const event = new (kindOf(type))(type, {
    ...given,
    bubbles,
    cancelable: true,
    composed: true,
    view: realm,
  } as EventInit);
  // No constructor takes them all.
  for (const [name, value] of Object.entries(given))
    if (Reflect.get(event, name) !== value) Object.defineProperty(event, name, { value });
  return event;
}

export function copyOf(event: Event): Event {
  return eventOf(
    event.type,
    detailsOf(event),
    { submitter: (event as SubmitEvent).submitter },
    event.bubbles,
  );
}

export function dispatch(step: Step, target: Node): void {
  const { type, details = [] } = step;
  const bubbles =
    type === "scroll"
      ? target === realm.document
      : !/^(focus|blur|cancel)$|(pointer|mouse)(enter|leave)/.test(type);
  const goesAhead = dispatchEvent.call(target, eventOf(type, details, prepare(step, target), bubbles));
  if (goesAhead && type === "cancel" && target instanceof HTMLDialogElement) target.close();
}
