// Turns an event into a step of the journal, and a step back into its event.

import type { Held } from "#generated/wire.ts";
import {
  DataTransfer,
  dispatchEvent,
  document,
  Element,
  Event,
  HTMLCanvasElement,
  HTMLDialogElement,
  KeyboardEvent,
  Math,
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
import { type Field, isField, setValue, valueIn } from "../work/fields.ts";
import { hash } from "./fingerprint.ts";
import type { Step } from "./journal.ts";

/** A step stores these by position, so the list only ever grows at its end. */
const DETAILS = (
  "clientX clientY buttons button detail pointerId pointerType isPrimary pressure movementX movementY " +
  "key code keyCode which charCode repeat shiftKey ctrlKey altKey metaKey deltaX deltaY deltaMode " +
  "inputType data propertyName animationName isComposing"
).split(" ");
const TOUCH_LISTS = ["touches", "targetTouches", "changedTouches"] as const;
const PLACES = ["clientX", "pageX", "offsetX", "x", "clientY", "pageY", "offsetY", "y"];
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

/** Journals store its hash, so it can never change. It is no label for anyone to read. */
function checkedTextOf(field: Field): string {
  const words = [...(field.labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(field));
  const text =
    words.map(({ textContent }) => textContent).join("") ||
    field.getAttribute("aria-label") ||
    field.getAttribute("placeholder");
  return (text ?? "")
    .replace(/\s+/g, " ")
    .replace(/^ |[:： ]+$/g, "")
    .slice(0, 60);
}

export function checksumOf(target: EventTarget): string {
  if (!(target instanceof Element)) return "";
  const { localName, childElementCount, textContent } = native(target);
  return hash(
    localName + (isField(target) ? checkedTextOf(target) : childElementCount > 0 ? "" : textContent),
  );
}

/** Pairs of a position in `DETAILS` and a value, for those that are set. */
export function detailsOf(event: Event): unknown[] {
  return DETAILS.flatMap((name, index) => {
    const value = Reflect.get(event, name);
    return value ? [index, value] : [];
  });
}

function boxOf(element: Element): number[] {
  const { x, y, width, height } = native(element).getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
}

/** At another width, a click goes to the same part of its target. */
function moved([x = 0, y = 0, width = 0, height = 0]: number[], details: unknown[], target: Element): object {
  const [newX = 0, newY = 0, newWidth = 0, newHeight = 0] = boxOf(target);
  const { clientX = 0, clientY = 0 } = named(details) as Partial<MouseEvent>;
  if (!width || !height || (x === newX && width === newWidth)) return {};
  return {
    clientX: newX + ((clientX - x) * newWidth) / width,
    clientY: newY + ((clientY - y) * newHeight) / height,
  };
}

function named(details: unknown[]): Record<string, unknown> {
  return Object.fromEntries(
    details.flatMap((value, index) => (index % 2 ? [[DETAILS[details[index - 1] as number], value]] : [])),
  );
}

export function valueOfEvent(event: Event, target: EventTarget): unknown {
  const { type } = event;
  if (/^(input|change)/.test(type) && isField(target)) return valueIn(target);
  if (type === "click" && target instanceof Element) return boxOf(target);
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
function prepare({ type, value, details = [] }: Step, target: Node): object {
  if (type === "click" && value) return moved(value as number[], details, target as Element);
  if (/^(input|change)/.test(type) && isField(target)) setValue(target, value as Held);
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
  const given = { ...named(details), ...carried };
  const event = new (kindOf(type))(type, {
    ...given,
    bubbles,
    cancelable: true,
    composed: true,
    view: realm,
  } as EventInit);
  // No constructor takes them all.
  for (const [name, value] of Object.entries(given))
    if (Reflect.get(event, name) !== value) Object.defineProperty(event, name, { value, configurable: true });
  return event;
}

/** Returns whether the widget asked where the pointer was. */
export function dispatch(step: Step, target: Node): boolean {
  const { type, details = [], caret } = step;
  const bubbles =
    type === "scroll"
      ? target === realm.document
      : !/^(focus|blur|cancel)$|(pointer|mouse)(enter|leave)/.test(type);
  const event = eventOf(type, details, prepare(step, target), bubbles);
  if (caret) (nodeAt(caret[0]) as HTMLInputElement | undefined)?.setSelectionRange?.(caret[1], caret[2]);
  let isPlaceRead = type.startsWith("touch");
  for (const name of event instanceof MouseEvent ? PLACES : []) {
    // Only these can be finer than a constructor allows. The rest follow from the layout, once it is dispatched.
    const value = name.startsWith("client") ? Reflect.get(event, name) : undefined;
    const get = (): unknown => {
      isPlaceRead = true;
      return value ?? Reflect.get(MouseEvent.prototype, name, event);
    };
    Object.defineProperty(event, name, { get });
  }
  const goesAhead = dispatchEvent.call(target, event);
  if (goesAhead && type === "cancel" && target instanceof HTMLDialogElement) target.close();
  // A chart keeps the event, and looks at it in its next frame.
  return isPlaceRead || (event instanceof MouseEvent && target instanceof HTMLCanvasElement);
}
