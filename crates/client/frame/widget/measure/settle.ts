// Measures a widget once it has come to rest. It only reads, so the user sees no change.

import type { Code, Observation } from "#generated/wire.ts";
import { send } from "../channel.ts";
import { endOf, widgetAnimations } from "../elements.ts";
import { wait } from "../timing.ts";
import { clipped, clips, shows, spilled, tooWide } from "./clipping.ts";
import { faint, overlaps, tiny } from "./legibility.ts";
import { observation } from "./observation.ts";
import { readScene } from "./scene.ts";

/** Long enough for the frame to take its height, and for a first timer or animation frame. */
const SETTLE_MS = 80;
const LONGEST_ENTRANCE_MS = 1200;
/** A script may draw late, so a blank widget is given this long. */
const BLANK_PATIENCE_MS = 1500;
const NAMED_PER_CODE = 3;

function measure(): Observation[] {
  const start = performance.now();
  const scene = readScene();
  const clipOf = clips();
  const still = scene.labels.filter((label) => !label.isMoving);
  const shown = still.filter((label) => shows(label, clipOf(label.element)));
  const found = [
    scene.hasInk ? undefined : observation("blank"),
    tooWide(scene, clipOf),
    ...still.map((label) => clipped(label, clipOf(label.element))),
    ...shown.map((label) =>
      label.box.right > clipOf(label.element).right ? undefined : spilled(label, scene),
    ),
    ...overlaps(shown, scene),
    ...shown.map(tiny),
    ...shown.map((label) => faint(label, scene)),
  ];
  performance.measure("inlay-measure", { start });
  return found.filter((item) => item !== undefined);
}

/** Names the worst few of each kind, and counts the rest. */
function summarise(all: Observation[]): Observation[] {
  return [...new Set(all.map(({ code }) => code))].flatMap((code: Code) => {
    const isLowerWorse = code === "tiny-text" || code === "low-contrast";
    const alike = all
      .filter((item) => item.code === code)
      .sort((a, b) => (isLowerWorse ? a.amount - b.amount : b.amount - a.amount));
    // One cause, such as a scale or a pair of colours, needs saying once.
    const distinct = alike.filter(
      (item, index) => !isLowerWorse || alike.findIndex(({ detail }) => detail === item.detail) === index,
    );
    const named = distinct.slice(0, NAMED_PER_CODE);
    return named.map((item, index) =>
      index === named.length - 1 ? { ...item, others: alike.length - named.length } : item,
    );
  });
}

async function observe(isLive: boolean): Promise<Observation[]> {
  await wait(SETTLE_MS);
  const remaining = widgetAnimations().map((animation) => endOf(animation) - Number(animation.currentTime));
  await wait(Math.max(0, ...remaining.filter((time) => time < LONGEST_ENTRANCE_MS)));
  let found = measure();
  for (
    let waited = 0;
    isLive && found[0]?.code === "blank" && waited < BLANK_PATIENCE_MS;
    waited += 2 * SETTLE_MS
  ) {
    await wait(2 * SETTLE_MS);
    found = measure();
  }
  if (!isLive || found.length === 0) return found;
  // What a script is moving gives other numbers a moment later.
  await wait(2 * SETTLE_MS);
  const again = new Set(measure().map((item) => JSON.stringify(item)));
  return found.filter((item) => again.has(JSON.stringify(item)));
}

export async function measureWhenSettled(
  document: number,
  current: () => number,
  isLive: boolean,
): Promise<void> {
  // A widget that has broken the DOM's methods still gets its report.
  const found = await observe(isLive).catch(() => []);
  if (document === current()) send({ measured: summarise(found) });
}
