// Measures a widget once it has come to rest. It only reads, so the user sees no change.

import type { Observation, Tally } from "#generated/wire.ts";
import { frameWidth, JSON, Math, Number, performance, Set } from "../builtins.ts";
import { currentDocument, excerpt, send } from "../channel.ts";
import { endOf, widgetAnimations } from "../elements.ts";
import { lockdownReason } from "../guards/lockdown.ts";
import { now, wait } from "../timing.ts";
import { clipped, clips, shows, spilled, tooWide } from "./clipping.ts";
import { faint, overlaps, tiny } from "./legibility.ts";
import { MOST_LABELS, readScene } from "./scene.ts";

/** Long enough for the frame to take its height, and for a first timer or animation frame. */
const SETTLE_MS = 80;
const LONGEST_ENTRANCE_MS = 1200;
/** A script may draw late, so a blank widget is given this long. */
const BLANK_PATIENCE_MS = 1500;
const NAMED_PER_CODE = 3;

function notMeasured(reason: unknown): Observation {
  return { type: "not-measured", reason: excerpt(reason) };
}

function measure(): Observation[] {
  const start = now();
  const scene = readScene();
  const clipOf = clips();
  const still = scene.labels.filter((label) => !label.isMoving);
  const shown = still.filter((label) => shows(label, clipOf(label.element)));
  const found = [
    scene.hasInk ? undefined : ({ type: "blank" } as const),
    tooWide(scene, clipOf),
    ...still.map((label) => clipped(label, clipOf(label.element))),
    ...shown.map((label) =>
      label.box.right > clipOf(label.element).right ? undefined : spilled(label, scene),
    ),
    ...overlaps(shown, scene),
    ...shown.map(tiny),
    ...shown.map((label) => faint(label, scene)),
    scene.labels.length < MOST_LABELS ? undefined : notMeasured(`it stopped after ${MOST_LABELS} labels`),
  ];
  performance.measure("inlay-measure", { start });
  return found.filter((item) => item !== undefined);
}

function badness(item: Observation): number {
  if (item.type === "tiny-text") return -item.size;
  if (item.type === "low-contrast") return -item.ratio;
  return "pixels" in item ? item.pixels : 0;
}

/** One cause, such as a scale or a pair of colours, needs saying once. */
function causeOf(item: Observation): unknown {
  if (item.type === "tiny-text") return item.scale;
  return item.type === "low-contrast" ? item.ink + item.backdrop : item;
}

/** Names the worst few of each kind, and counts the rest. */
function summarise(all: Observation[]): Tally[] {
  return [...new Set(all.map(({ type }) => type))].flatMap((type) => {
    const alike = all.filter((item) => item.type === type).sort((a, b) => badness(b) - badness(a));
    const causes = new Set<unknown>();
    const distinct = alike.filter((item) => !causes.has(causeOf(item)) && causes.add(causeOf(item)));
    const named = distinct.slice(0, NAMED_PER_CODE);
    return named.map((observation, index) => ({
      observation,
      others: index === named.length - 1 ? alike.length - named.length : 0,
    }));
  });
}

async function observe(isLive: boolean): Promise<Observation[]> {
  const lockdown = lockdownReason();
  if (lockdown) return [notMeasured(lockdown)];
  await wait(SETTLE_MS);
  const remaining = widgetAnimations().map((animation) => endOf(animation) - Number(animation.currentTime));
  await wait(Math.max(0, ...remaining.filter((time) => time < LONGEST_ENTRANCE_MS)));
  let found = measure();
  for (
    let waited = 0;
    isLive && found[0]?.type === "blank" && waited < BLANK_PATIENCE_MS;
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

export async function measureWhenSettled(isLive: boolean): Promise<void> {
  const measured = currentDocument();
  const tallies = await observe(isLive)
    .then(summarise)
    .catch((error): Tally[] => [{ observation: notMeasured(error), others: 0 }]);
  if (measured === currentDocument()) send({ type: "measured", width: frameWidth(), tallies });
}
