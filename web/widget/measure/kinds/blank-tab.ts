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

/** `before` and `now` are the widget's content. */
export function blankTab(pressed: Element, before: Element[], now: Element[]): Observation | undefined {
  const row = native(pressed).parentElement;
  const tabs = [...(row ? native(row).children : [])].filter((each) => each.localName === pressed.localName);
  if (tabs.length < 2 || !isVisible(pressed)) return undefined;
  const isInTabs = (element: Element): boolean => tabs.some((tab) => isInside(element, tab));
  const gone = before.filter((element) => !now.includes(element) && !isInTabs(element));
  const hasNew = now.some((element) => !before.includes(element) && !isInTabs(element));
  const { bottom } = pressed.getBoundingClientRect();
  const isEmptyUnder = (): boolean =>
    now.every((element) => isInTabs(element) || native(element).getBoundingClientRect().top < bottom);
  const panel =
    document.getElementById(pressed.getAttribute("aria-controls") ?? "") ??
    (pressed.getRootNode() as Partial<ShadowRoot>).host ??
    pressed.closest("viz-tabs");
  const isEmpty = (): boolean =>
    panel ? !now.some((each) => isInside(each, panel) && !isInTabs(each)) : isEmptyUnder();
  // A plain button is taken for a tab only if it hid what was there. A filter removes it.
  const actsAsTab = (): boolean =>
    !pressed.hasAttribute("aria-expanded") &&
    !HIDES.test(wordsIn(pressed)) &&
    gone.every((element) => document.contains(element));
  return gone.length > 0 && !hasNew && (pressed.role === "tab" || actsAsTab()) && isEmpty()
    ? { kind: "blank-tab", subject: quoted(wordsIn(pressed)) }
    : undefined;
}
