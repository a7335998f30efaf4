// What a view says beside its card.

import { languageOf } from "../../../element/language.ts";

const EN = {
  unoffered: "This chat does not offer that.",
  refused: "The chat refused.",
  unopened: "The link was not opened.",
  handed: "If the message is waiting in the chat’s input box, send it from there.",
  uncarried:
    "The entries that are kept from the model could not be carried over. They are still in the earlier card.",
  unshared: "Your entries did not reach the model.",
  lost: "This widget cannot be drawn again: the chat did not keep all of its result.",
  noData: "This widget’s data could not be read.",
  noFrames: "This chat does not let the widget’s sandbox start, so the widget cannot run here.",
  still: "This is a still picture of it.",
};
const ZH: typeof EN = {
  unoffered: "此对话不支持该操作。",
  refused: "对话拒绝了该操作。",
  unopened: "链接未打开。",
  handed: "如果消息停留在对话的输入框中，请在那里发送。",
  uncarried: "你不发给模型的内容未能带入此版本，它们仍在之前的卡片中。",
  unshared: "你填写的内容未能发给模型。",
  lost: "无法重新绘制此小组件：对话没有完整保存其结果。",
  noData: "无法读取此小组件的数据。",
  noFrames: "此对话不允许启动小组件的沙盒，因此小组件无法在这里运行。",
  still: "这是它的静态图片。",
};

const said = new Map<keyof typeof EN, string>();

export function words(): typeof EN {
  return languageOf(document.documentElement) === "zh" ? ZH : EN;
}

function show(): void {
  document.querySelector("[role=status]")?.replaceChildren([...said.values()].join(" "));
}

export function say(name: keyof typeof EN, cause?: unknown): void {
  said.set(name, `${words()[name]} ${cause instanceof Error ? cause.message : ""}`.trim());
  show();
}

export function unsay(name: keyof typeof EN): void {
  if (said.delete(name)) show();
}
