// The words of what this bundle adds to a card.

import { type Language, languageOf } from "../element/language.ts";

const EN = {
  changes: (count: number): string => `What changed (${count})`,
  removed: "Before",
  added: "After",
  data: "Data:",
  shared: (count: number): string =>
    `${count === 1 ? "Your entry goes" : `Your ${count} entries go`} to the model with your next message, if new`,
  kept: "Your entries are kept from the model",
  share: "Send values to the model",
  choose: "Choose a part: click or tap it, or use the arrow keys and Enter.",
  parts: "Parts of the widget",
  question: "Your question",
  about: "About",
  send: "Send",
  cancel: "Cancel",
  sent: "Sent:",
  unsent: "Not sent:",
  unstored: "The chat has not stored this widget’s result yet.",
};
const ZH: typeof EN = {
  changes: (count) => `改动内容（${count}）`,
  removed: "改动前",
  added: "改动后",
  data: "数据：",
  shared: (count) => `你填写的 ${count} 项内容如有更新，会随下一条消息发给模型`,
  kept: "你填写的内容不会发给模型",
  share: "将填写内容发给模型",
  choose: "请选择一个部分：点击它，或使用方向键和回车键。",
  parts: "小组件的各个部分",
  question: "你的问题",
  about: "关于",
  send: "发送",
  cancel: "取消",
  sent: "已发送：",
  unsent: "未发送：",
  unstored: "对话尚未保存此小组件的结果。",
};
const WORDS: Record<Language, typeof EN> = { en: EN, zh: ZH };

export function wordsFor(card: Element): typeof EN {
  return WORDS[languageOf(card)];
}
