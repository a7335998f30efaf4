// Why a stored edit cannot be drawn, once an app has dropped earlier messages.

import { languageOf } from "../element/language.ts";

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
