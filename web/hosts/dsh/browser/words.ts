// The few words that the browser half shows outside a card. dsh keeps `<html lang>` current.

import { type Language, languageOf } from "../../../element/language.ts";

const EN = {
  widget: "Widget",
  edit: "Widget edit",
  inspect: "Inspect",
  failed: "failed",
  unloaded: "This widget cannot be shown:",
  markdown: {
    code: {
      copyLabel: "Copy",
      copiedLabel: "Copied",
      toolbarLabels: { codeLabel: "Code", wrapLabel: "Wrap lines", unwrapLabel: "Do not wrap lines" },
    },
    footnotes: "Footnotes",
  },
};
const ZH: typeof EN = {
  widget: "小组件",
  edit: "修改小组件",
  inspect: "检查",
  failed: "失败",
  unloaded: "无法显示小组件：",
  markdown: {
    code: {
      copyLabel: "复制",
      copiedLabel: "已复制",
      toolbarLabels: { codeLabel: "代码", wrapLabel: "自动换行", unwrapLabel: "取消换行" },
    },
    footnotes: "脚注",
  },
};
const WORDS: Record<Language, typeof EN> = { en: EN, zh: ZH };

export function words(): typeof EN {
  return WORDS[languageOf(document.documentElement)];
}

export function onLanguageChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ["lang"] });
  return () => observer.disconnect();
}
