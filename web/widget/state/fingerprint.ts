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
} from "../builtins.ts";
import { pixelsOf, usedCanvases } from "../elements.ts";
import { isField, isSecret, valueIn } from "./fields.ts";

export interface Fingerprint {
  /** Text, values and classes, which hold at any width and in either theme. */
  text: string;
  /** The other attributes, and the pixels of each canvas. */
  look?: string;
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

export function takeFingerprint(withLook: boolean): Fingerprint {
  const [text, look] = [[] as unknown[], [] as unknown[]];
  const visit = (parent: Node): void => {
    for (let node = native(parent).firstChild; node; node = native(node).nextSibling) {
      if (node instanceof Text) text.push(node.data);
      if (!(node instanceof Element)) continue;
      const element = native(node);
      const name = element.localName;
      if (name === "script" || name === "style" || PUT_AWAY.test(element.getAttribute("style") ?? ""))
        continue;
      text.push(name, ...["class", "hidden", "open"].map((key) => element.getAttribute(key) ?? "-"));
      if (element.hasAttribute("popover")) text.push(element.matches(":popover-open"));
      // A chosen file cannot come back, and a password is known not to.
      if (isField(node)) text.push(isSecret(node) ? (node as HTMLInputElement).files?.length : valueIn(node));
      // The user can drag a text area to another size.
      if (withLook && name !== "textarea") {
        for (const { name, value } of element.attributes) if (!UNSEEN.test(name)) look.push(name, value);
        if (node instanceof HTMLCanvasElement && usedCanvases.has(node)) look.push(pixels(node));
      }
      if (element.shadowRoot) visit(element.shadowRoot);
      visit(node);
    }
  };
  visit(document.body ?? document.documentElement);
  const fingerprint = { text: hash(text.join("\n")) };
  return withLook ? { ...fingerprint, look: hash(String(look).replace(UNIQUE, "")) } : fingerprint;
}

export function isSameFingerprint(one: Fingerprint | undefined, other: Fingerprint): boolean {
  return one?.text === other.text && one.look === other.look;
}
