// Measures a widget once it can be seen and has come to rest, and again while that may be too soon.

import type { Observation } from "#generated/wire.ts";
import { document, frameWidth, Math, requestAnimationFrame } from "../builtins.ts";
import { currentDocument, send } from "../channel.ts";
import { lockdownReason } from "../guards/lockdown.ts";
import { isolated } from "../isolation.ts";
import { refit } from "../layout/zoom.ts";
import { tasks } from "../replay/tasks.ts";
import { now, wait } from "../timing.ts";
import { view, wantedTheme } from "../view.ts";
import { watchChangingText } from "./changing.ts";
import { afterEntrances, entrances, isFollowed, remainingMs } from "./entrances.ts";
import { checkFixedColours } from "./fixed-colours.ts";
import { type Measurement, measure, notMeasured, probes, stillTrue, summarise } from "./measure.ts";
import { shownIn } from "./shown.ts";

/** Long enough for the frame to take its height, and for a first timer or animation frame. */
const SETTLE_MS = 80;
/** For a script that draws late, a library at work or a hidden card. */
const PATIENCE_MS = 1500;
/** A widget that has copied colours gets another theme by being replayed, twice. */
const REDRAW_MS = 6000;
const AGAIN_MS = 500;
/** A browser gives a frame that nobody can see no animation frames, and a busy one few. */
const FRAMES_TO_DRAW = 5;
const HIDDEN = "the card is not on show. It will be measured when it is.";

interface Reading extends Measurement {
  shown?: ReturnType<typeof shownIn>;
}

let frames = 0;

function countFrames(): void {
  if (++frames < FRAMES_TO_DRAW) requestAnimationFrame(countFrames);
}

async function waitWhile(test: () => unknown, limitMs = PATIENCE_MS): Promise<void> {
  for (const end = now() + limitMs; test() && now() < end; ) await wait(SETTLE_MS);
}

async function waitForEntrances(): Promise<void> {
  const running = entrances();
  await wait(Math.max(0, ...running.map(remainingMs)));
  // Animations start and advance with the browser's frames, so one may outlast the timer.
  await waitWhile(() => running.some(({ playState }) => playState === "running"));
  if (!running.some(isFollowed)) return;
  // The widget hears of the end only in the next frame.
  let hasHeard = false;
  requestAnimationFrame(() => {
    hasHeard = true;
  });
  await waitWhile(() => !hasHeard);
}

function unmeasured(reason: unknown): Measurement {
  return { observations: [notMeasured(reason)] };
}

function isUndrawn({ observations }: Measurement): boolean {
  return observations.some(({ kind }) => kind === "blank" || kind === "empty-chart");
}

export async function waitForRest(): Promise<void> {
  await waitForEntrances();
  await waitWhile(() => probes.some((probe) => probe.isBusy?.()));
}

export async function confirmed(found: Observation[], isLive: boolean): Promise<Observation[]> {
  await wait(2 * SETTLE_MS);
  return stillTrue(found, isLive);
}

/**
 * The measurement of a widget that is still coming in, if it will have nothing wrong. A fault is only told once
 * it has been seen on screen, and a text that is changing has no last value yet.
 */
function foresee(isLive: boolean, changing: Set<Element>): Reading | undefined {
  const busy = probes.filter((probe) => probe.isBusy?.());
  // A script that is still at work may be a part of the entrance.
  const running = entrances();
  const isKnown = running.length > 0 ? tasks.size === 0 && !running.some(isFollowed) : busy.length > 0;
  if (!isKnown || changing.size > 0 || !busy.every((probe) => probe.canSkip?.())) return undefined;
  refit();
  return afterEntrances(() => {
    if (checkFixedColours() || wantedTheme()) return undefined;
    const found = measure(isLive);
    return found.observations.length === 0 ? withShown(found, changing) : undefined;
  });
}

function withShown(found: Measurement, changing: Set<Element>): Reading {
  return { ...found, shown: found.scene && isolated(shownIn)(found.scene, changing) };
}

async function observe(isLive: boolean, hasScripts: boolean, changing: Set<Element>): Promise<Reading> {
  await waitWhile(() => !frameWidth());
  if (!frameWidth()) return unmeasured(HIDDEN);
  await wait(SETTLE_MS);
  const foreseen = foresee(isLive, changing);
  if (foreseen) return foreseen;
  await waitForRest();
  const { scheme } = view;
  if (checkFixedColours() || wantedTheme()) await waitWhile(() => view.scheme === scheme, REDRAW_MS);
  let found = unmeasured(HIDDEN);
  await waitWhile(() => {
    refit();
    found = measure(isLive);
    return hasScripts && isUndrawn(found);
  });
  if (!hasScripts || found.observations.length === 0) return withShown(found, changing);
  if (found.observations.some(({ kind }) => kind === "blank") && frames < FRAMES_TO_DRAW)
    return unmeasured(HIDDEN);
  return withShown({ ...found, observations: await confirmed(found.observations, isLive) }, changing);
}

/** Gives the last measurement, unless the document has gone. */
export async function measureWhenSettled(isLive: boolean): Promise<Measurement | undefined> {
  const [measured, lockdown] = [currentDocument(), lockdownReason()];
  const hasScripts = isLive && document.scripts.length > 0;
  countFrames();
  for (;;) {
    const { changing, stopWatching } = watchChangingText();
    const found: Reading = lockdown
      ? unmeasured(lockdown)
      : await observe(isLive, hasScripts, changing).catch(unmeasured);
    stopWatching();
    if (measured !== currentDocument()) return undefined;
    const [observations, isHidden] = [
      summarise(found.observations),
      found.observations[0]?.subject === HIDDEN,
    ];
    send({
      type: "measured",
      width: frameWidth(),
      shown: found.shown ?? null,
      observations,
      mayBeLate: isHidden && !document.hidden,
    });
    if (!isHidden && !(hasScripts && isUndrawn(found))) return found;
    do await wait(AGAIN_MS);
    while (view.paused || !frameWidth());
  }
}
