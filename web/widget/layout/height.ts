// Tells the card how tall the content is.

import { FRAME_HEIGHT_MAX } from "#generated/limits.ts";
import { document, frameHeight, Math, native, ResizeObserver, visualViewport } from "../builtins.ts";
import { send } from "../channel.ts";
import { isolated } from "../isolation.ts";
import { later, listen, onMutation, throttled } from "../timing.ts";
import { onView, setTooTall, view, zoomFactor } from "../view.ts";
import { extent } from "./extent.ts";
import { withoutLoop } from "./height-loop.ts";
import { pinInlineStyles, pinSheets, pinStyles, VIEWPORT_UNIT } from "./viewport.ts";

let reported = 0;
let isWhole = false;
/** What the last scan found outside the flow, or zero. */
let reach = 0;
let lastWritten = "";

function flowHeight(): number {
  return document.documentElement.getBoundingClientRect().height;
}

function report(flow: number): void {
  if (view.fixed) return;
  const root = document.documentElement;
  const scrollbar =
    isWhole && root.scrollWidth > root.clientWidth ? frameHeight() - (visualViewport?.height ?? 0) : 0;
  const needed = Math.ceil(Math.max(flow, reach) + scrollbar - 0.01);
  const pixels = Math.min(isWhole ? withoutLoop(needed, measureSoon) : needed, FRAME_HEIGHT_MAX);
  setTooTall(needed > pixels);
  if (pixels === reported) return;
  reported = pixels;
  send({ type: "height", pixels });
}

function measure(): void {
  if (!isWhole || view.fixed || zoomFactor() > 1) return;
  const flow = flowHeight();
  const total = isolated(extent)(flow) ?? flow;
  reach = total > flow ? total : 0;
  report(flow);
}

const measureSoon = throttled(measure, 50);
const afterEvent = (): void => later(measureSoon);
/** An observer is silent while the frame is off screen, so writing also measures now and then. */
const measureWritten = throttled(() => later(() => report(flowHeight()), 250), 500);

/** The document is whole, so what lies outside its flow counts from now on. */
export function measureWhole(): void {
  isWhole = true;
  reported = 0;
  observer.observe(document.documentElement);
  measure();
}

export function noteWritten(text: string): void {
  const recent = lastWritten + text;
  if (/<\/style/i.test(recent)) pinSheets();
  if (VIEWPORT_UNIT.test(recent)) pinInlineStyles();
  // The tag that is still open has not been parsed yet, so it is looked at again.
  lastWritten = recent.slice(recent.lastIndexOf(">") + 1).slice(-1000);
  measureWritten();
}

const observer = new ResizeObserver(
  isolated(([entry]: ResizeObserverEntry[]) => {
    report(entry?.borderBoxSize[0]?.blockSize ?? 0);
    if (isWhole) measureSoon();
  }),
);

/**
 * A live document is observed only once it is whole. WebKit may run a waiting module as the observer
 * returns, and then reports the change of size as a script error.
 */
export function followContent(isLive: boolean): void {
  isWhole = false;
  reach = 0;
  observer.disconnect();
  if (!isLive) observer.observe(document.documentElement);
  for (const type of [
    "resize",
    "click",
    "toggle",
    "pointerover",
    "pointerout",
    "focusin",
    "focusout",
    "transitionend",
    "animationend",
  ] as const) {
    listen(type, afterEvent);
  }
}

export function followView(): void {
  onView(afterEvent);
}

const pinSoon = throttled(pinStyles, 50);

export function followScripts(): void {
  const restyled = ({ target, attributeName }: MutationRecord): boolean =>
    attributeName === "style"
      ? /v(h|min|max)\b/.test(native(target as Element).getAttribute("style") ?? "")
      : !attributeName;
  onMutation((records) => {
    if (records.some(restyled)) pinSoon();
    afterEvent();
  });
}
