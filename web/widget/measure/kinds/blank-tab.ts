// A tab that the user opened, with nothing in it.

import type { Observation } from "#generated/wire.ts";
import { document, native } from "../../builtins.ts";
import { isInside, isVisible } from "../../elements.ts";
import { wordsIn } from "../../labels.ts";
import { quoted } from "../observation.ts";
import type { Scene } from "../scene.ts";

const HIDES = /hide|close|collapse|toggle|clear|less|dismiss|done|隐藏|收起|关闭|清|完成/i;
const PICTURE = "canvas,img,video,svg *,input,select,textarea,progress,meter,viz-chart";

/** What has something to look at. A panel's own background is nothing. */
export function contentOf({ labels, paints, strokes }: Scene): Element[] {
  const pictures = [...paints, ...strokes].filter(({ element }) => native(element).matches(PICTURE));
  const charts = [...document.querySelectorAll("viz-chart")].filter(isVisible);
  return [...[...labels, ...pictures].map(({ element }) => element), ...charts];
}

/** The one that it names, or else the box that holds both the tabs and what they hid. */
function panelOf(tab: Element, gone: Element[]): Element | null {
  let box = document.getElementById(tab.getAttribute("aria-controls") ?? "");
  if (box) return box;
  box = native(tab).parentElement;
  while (box && !gone.every((element) => isInside(element, box))) box = native(box).parentElement;
  return box ?? document.body;
}

/** `before` and `now` are the widget's content. */
export function blankTab(pressed: Element, before: Element[], now: Element[]): Observation | undefined {
  const row = native(pressed).parentElement;
  const tabs = [...(row ? native(row).children : [])].filter((each) => each.localName === pressed.localName);
  if (tabs.length < 2 || !isVisible(pressed)) return undefined;
  const isInTabs = (element: Element): boolean => tabs.some((tab) => isInside(element, tab));
  const gone = before.filter((element) => !now.includes(element) && !isInTabs(element));
  const hasNew = now.some((element) => !before.includes(element) && !isInTabs(element));
  const { bottom } = pressed.getBoundingClientRect();
  const isEmpty = (): boolean => {
    const panel = panelOf(pressed, gone);
    const isUnder = (element: Element): boolean => native(element).getBoundingClientRect().top >= bottom;
    return !now.some((element) => isInside(element, panel) && !isInTabs(element) && isUnder(element));
  };
  // A plain button is taken for a tab only if it hid what was there. A filter removes it.
  const actsAsTab = (): boolean =>
    !pressed.hasAttribute("aria-expanded") &&
    !HIDES.test(wordsIn(pressed)) &&
    gone.every((element) => document.contains(element));
  return gone.length > 0 && !hasNew && (pressed.role === "tab" || actsAsTab()) && isEmpty()
    ? { kind: "blank-tab", subject: quoted(wordsIn(pressed)) }
    : undefined;
}
