// Measures again once the user has done something, and the widget is at rest. It presses nothing itself.

import type { Observation, UserStep } from "#generated/wire.ts";
import { document, Element, type HTMLElement, JSON, Math, native, Set } from "../builtins.ts";
import { send } from "../channel.ts";
import { caption, FIELDS, labelOf } from "../labels.ts";
import { later, listen, now } from "../timing.ts";
import { view } from "../view.ts";
import { isUsers } from "../work/gestures.ts";
import { blankTab, contentOf } from "./kinds/blank-tab.ts";
import { type Measurement, measure, summarise } from "./measure.ts";
import { quoted } from "./observation.ts";
import { confirmed, waitForRest } from "./settle.ts";

const REST_MS = 500;
/** A number that is half typed gives `NaN` for a moment. */
const TYPING_REST_MS = 1500;
const DRAG_PIXELS = 8;
const PRESSABLE = "button,a,summary,label,[role=tab],[role=button],[onclick],[data-tab]";
const PLACED = /^(overlapping|clipped|crossed|spilled)-text$|^too-wide$|^low-contrast$/;

interface Done {
  element: Element;
  step: UserStep;
  /** The user moved something, and may have put it over something else. */
  isDrag: boolean;
}

let last: Done | undefined;
let [dueAt, isWaiting] = [0, false];
let pressedAt: PointerEvent | undefined;
/** As the last measurement found them. */
let before: { content: Element[]; told: string } | undefined;
/** What was there from the start, and what the user arranged. */
const known = new Set<string>();

function nameOf({ kind, subject }: Observation): string {
  return `${kind} ${subject}`;
}

/** The label is read now, since the widget may be about to replace it. */
function doneTo(target: Element, isDrag: boolean): Done {
  const isField = native(target).matches(FIELDS);
  const element = isField ? target : (native(target).closest(PRESSABLE) ?? target);
  const words = isField ? labelOf(target as HTMLElement) : element === document.body ? "" : caption(element);
  const label = quoted(words || (native(element).getAttribute("aria-label") ?? ""));
  return { element, step: { label, isEntry: isField }, isDrag: isDrag && !isField };
}

async function measureStep({ element, step, isDrag }: Done, isCurrent: () => boolean): Promise<void> {
  await waitForRest();
  if (!before || !isCurrent() || view.paused) return;
  const { scene, observations } = measure(true);
  const placed = observations.filter(({ kind }) => PLACED.test(kind));
  // A chart's own tooltip lies over its labels while the pointer rests there.
  for (const item of placed) if (isDrag || item.library) known.add(nameOf(item));
  const fresh = observations.filter((item) => !known.has(nameOf(item)));
  const found = fresh.length > 0 ? await confirmed(fresh, true) : [];
  if (!scene || !isCurrent()) return;
  const content = contentOf(scene);
  const tab = step.isEntry ? undefined : blankTab(element, before.content, content);
  const all = summarise(tab ? [...found, tab] : found);
  const told = JSON.stringify(all);
  if (told !== before.told) send({ type: "stepped", step, observations: all });
  before = { content, told };
}

/** One timer serves any number of events. */
function measureWhenDue(): void {
  const [done, waitMs] = [last, dueAt - now()];
  isWaiting = waitMs > 0;
  if (isWaiting) later(measureWhenDue, waitMs);
  // It is no fault of the widget's if this reading fails.
  else if (done && !pressedAt) measureStep(done, () => done === last && !pressedAt).catch(() => undefined);
}

function note(event: Event, restMs: number, isDrag = false): void {
  const [target] = event.composedPath();
  if (!(target instanceof Element) || !isUsers(event)) return;
  const isSame = last !== undefined && last.element === target && now() < dueAt;
  [last, dueAt] = [isSame && last?.step.isEntry ? { ...last } : doneTo(target, isDrag), now() + restMs];
  if (!isWaiting) measureWhenDue();
}

export function watchSteps(): void {
  listen("pointerdown", (event) => {
    pressedAt = event.isTrusted ? event : pressedAt;
  });
  for (const type of ["pointerup", "pointercancel"] as const)
    listen(type, (event) => {
      const { x, y } = pressedAt ?? event;
      pressedAt = undefined;
      if (type === "pointerup") note(event, REST_MS, Math.hypot(event.x - x, event.y - y) > DRAG_PIXELS);
    });
  // The pointer's own events have told of the rest.
  listen("click", (event) => (event.detail === 0 || !event.isTrusted) && note(event, REST_MS));
  listen("drop", (event) => note(event, REST_MS, true));
  listen("keyup", (event) => /^(Enter|Arrow)/.test(event.key) && note(event, REST_MS));
  listen("input", (event) => note(event, "inputType" in event ? TYPING_REST_MS : REST_MS));
}

/** What the report has had is no step's doing. */
export function measureStepsAfter(first: Measurement | undefined): void {
  if (!first?.scene) return;
  for (const item of first.observations) known.add(nameOf(item));
  before = { content: contentOf(first.scene), told: "[]" };
}
