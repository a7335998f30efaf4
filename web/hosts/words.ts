// The few words that a host shows outside a card.

import type { Shown } from "../../generated/wire.ts";
import { languageOf } from "../element/language.ts";

/** Why a stored widget cannot be drawn, once an app has dropped earlier messages. */
const MISSING = {
  original: {
    en: "This version cannot be drawn: the version that it changed is no longer in the chat.",
    zh: "无法绘制此版本：它所修改的版本已不在对话中。",
  },
  data: {
    en: "This version cannot run: its data is no longer in the chat.",
    zh: "无法运行此版本：它的数据已不在对话中。",
  },
};

export function missing(what: keyof typeof MISSING, card: Element): string {
  return MISSING[what][languageOf(card)];
}

/** A message in the user's role, as the user is to read it. */
export function bubbleOf({ text, widget }: Shown, near: Element | undefined): string {
  if (widget === null) return text;
  return near && languageOf(near) === "zh"
    ? `来自小组件“${widget}”：${text}`
    : `From the widget “${widget}”: ${text}`;
}
