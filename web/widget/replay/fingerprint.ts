// Fingerprints of what a widget shows, by which a replay is judged.

import {
  document,
  Element,
  HTMLCanvasElement,
  Math,
  native,
  String,
  Text,
  Uint32Array,
  WeakSet,
} from "../builtins.ts";
import { pixelsOf, usedCanvases } from "../elements.ts";
import { isField, valueIn } from "../work/fields.ts";
import { isMarkedSecret } from "../work/secrets.ts";

export interface Fingerprint {
  /** Text, values and classes, which hold at any width and in either theme. */
  text: string;
  /** The other attributes, and the pixels of each canvas. */
  look?: string;
  /** The paths of the parts that were changing by themselves, and `text` without them. */
  moving?: string[];
  still?: string;
}

/** Attributes that show nothing, or that the runtime sets in its own time. */
const UNSEEN = /^(id|for|name|tabindex|role|on.*|_.*|aria-.*)$/;
/** Made anew by each run, and never what a user reads. */
const UNIQUE = /blob:[^\s"')]+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;
/** How scripts put a tooltip away, with the text of whatever was hovered last still in it. */
const PUT_AWAY = /display: *none|visibility: *hidden|^(?!.*animation).*(?<![\w-])opacity: *0 *(;|$)/;
const LONGEST_SIDE = 1024;

function hashWords(length: number, word: (index: number) => number): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < length; index++) {
    sum = Math.imul(sum ^ word(index), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return (sum >>> 0).toString(36);
}

export function hash(text: string): string {
  return hashWords(text.length, (index) => text.charCodeAt(index));
}

function pixels(canvas: HTMLCanvasElement): string {
  const words = new Uint32Array(pixelsOf(canvas, LONGEST_SIDE)?.data.buffer as ArrayBuffer);
  return words.length > 0 ? hashWords(words.length, (index) => words[index] as number) : "";
}

const unrecorded = new WeakSet<Element>();
let countsEmptyStyle = false;

/** For a field whose text is not in the journal, so that a replay leaves it as it began. */
export function leaveOutValue(field: Element): void {
  unrecorded.add(field);
}

/** Version 2 counted an empty `style`, which a browser extension may add. */
export function countEmptyStyle(counts: boolean): void {
  countsEmptyStyle = counts;
}

function valueFor(field: Element): unknown {
  const { files, defaultValue } = field as HTMLInputElement;
  // A chosen file cannot come back, and a password is known not to.
  if (isMarkedSecret(field)) return files?.length;
  return unrecorded.has(field) ? defaultValue : valueIn(field);
}

export function takeFingerprint(withLook: boolean, skipped?: ReadonlySet<unknown>): Fingerprint {
  const [text, look] = [[] as unknown[], [] as unknown[]];
  const visit = (parent: Node): void => {
    for (let node = native(parent).firstChild; node; node = native(node).nextSibling) {
      if (node instanceof Text) text.push(node.data);
      if (!(node instanceof Element) || skipped?.has(node)) continue;
      const element = native(node);
      const name = element.localName;
      if (name === "script" || name === "style" || PUT_AWAY.test(element.getAttribute("style") ?? ""))
        continue;
      text.push(name, ...["class", "hidden", "open"].map((key) => element.getAttribute(key) ?? "-"));
      if (element.hasAttribute("popover")) text.push(element.matches(":popover-open"));
      if (isField(node)) text.push(valueFor(node));
      // The user can drag a text area to another size.
      if (withLook && name !== "textarea") {
        for (const { name, value } of element.attributes)
          if (!UNSEEN.test(name) && (value || name !== "style" || countsEmptyStyle)) look.push(name, value);
        if (node instanceof HTMLCanvasElement && usedCanvases.has(node)) look.push(pixels(node));
      }
      if (element.shadowRoot) visit(element.shadowRoot);
      visit(node);
    }
  };
  if (!skipped?.has(document.body)) visit(document.body ?? document.documentElement);
  const fingerprint = { text: hash(text.join("\n")) };
  return withLook ? { ...fingerprint, look: hash(String(look).replace(UNIQUE, "")) } : fingerprint;
}

export function isSameFingerprint(one: Fingerprint | undefined, other: Fingerprint): boolean {
  return one?.text === other.text && one.look === other.look;
}
