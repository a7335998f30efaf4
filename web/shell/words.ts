// What an exported interactive file says. Each file holds one language.

const en = {
  alert: "The widget says:",
  question: "The widget asks:",
  ok: "OK",
  cancel: "Cancel",
  dismiss: "Dismiss",
  run: "Run",
  save: "Save",
  restarted: "This widget could not come back as you left it, so it restarted.",
  unplaced: "You had entered:",
  movingRestarted: "This widget’s moving parts started again.",
  stillCopy:
    "This is a still copy of the widget as it was downloaded. If you run it, only its fields are kept.",
  runAfresh: "Run afresh",
  navigated: "This widget tried to leave its frame, so it was stopped.",
  link: "The widget links to {}:",
  linkRefused: "Only http and https links can be opened.",
  file: "The widget offers a file:",
  fileTooLarge: "The widget’s file is too large to save:",
  fullscreen: "This widget asks for fullscreen.",
  print: "Widgets cannot print. Use the browser’s Print command.",
  requestPointerLock: "Widgets cannot lock the pointer.",
  srcdoc: "Scripts in a nested frame do not run.",
  denied: "Widgets cannot use this:",
  noChat: "An exported widget has no chat to write to.",
};

export type Words = typeof en;

const zh: Words = {
  alert: "小组件提示：",
  question: "小组件询问：",
  ok: "确定",
  cancel: "取消",
  dismiss: "关闭",
  run: "运行",
  save: "保存",
  restarted: "此小组件无法恢复到你离开时的样子，已重新开始。",
  unplaced: "你之前输入过：",
  movingRestarted: "此小组件中自行变化的部分已重新开始。",
  stillCopy: "这是下载时小组件的静态副本。运行后只会保留填写的内容。",
  runAfresh: "重新运行",
  navigated: "此小组件试图跳转页面，已被停止。",
  link: "小组件的链接指向 {}：",
  linkRefused: "只能打开 http 和 https 链接。",
  file: "小组件提供了一个文件：",
  fileTooLarge: "小组件的文件过大，无法保存：",
  fullscreen: "此小组件请求全屏。",
  print: "小组件不能打印，请使用浏览器的打印命令。",
  requestPointerLock: "小组件不能锁定指针。",
  srcdoc: "嵌套框架的脚本不会运行。",
  denied: "小组件不能使用：",
  noChat: "导出的小组件没有可发送消息的对话。",
};

export function wordsIn(lang: string): Words {
  return lang === "zh" ? zh : en;
}
