// Measures a widget once it can be seen and has come to rest, and again while that may be too soon.

import type { Observation } from "#generated/wire.ts";
import { document, frameWidth, Math, Number, requestAnimationFrame } from "../builtins.ts";
import { currentDocument, send } from "../channel.ts";
import { endOf, widgetAnimations } from "../elements.ts";
import { lockdownReason } from "../guards/lockdown.ts";
import { isolated } from "../isolation.ts";
import { refit } from "../layout/zoom.ts";
import { now, wait } from "../timing.ts";
import { view, wantedTheme } from "../view.ts";
import { watchChangingText } from "./changing.ts";
import { checkFixedColours } from "./fixed-colours.ts";
import { type Measurement, measure, notMeasured, probes, stillTrue, summarise } from "./measure.ts";
import { shownIn } from "./shown.ts";

/** Long enough for the frame to take its height, and for a first timer or animation frame. */
const SETTLE_MS = 80;
const LONGEST_ENTRANCE_MS = 1200;
/** For a script that draws late, a library at work or a hidden card. */
const PATIENCE_MS = 1500;
/** A widget that has copied colours gets another theme by being replayed, twice. */
const REDRAW_MS = 6000;
const AGAIN_MS = 500;
/** A browser gives a frame that nobody can see no animation frames, and a busy one few. */
const FRAMES_TO_DRAW = 5;
const HIDDEN = "the card is not on show. It will be measured when it is.";

let frames = 0;

function countFrames(): void {
  if (++frames < FRAMES_TO_DRAW) requestAnimationFrame(countFrames);
}

async function waitWhile(test: () => unknown, limitMs = PATIENCE_MS): Promise<void> {
  for (const end = now() + limitMs; test() && now() < end; ) await wait(SETTLE_MS);
}

/** What is animated is not checked, so one transition on the body would hide every label's faults. */
async function waitForEntrances(): Promise<void> {
  const remaining = (animation: Animation): number => endOf(animation) - Number(animation.currentTime);
  const entrances = widgetAnimations().filter((animation) => remaining(animation) < LONGEST_ENTRANCE_MS);
  await wait(Math.max(0, ...entrances.map(remaining)));
  // Animations start and advance with the browser's frames, so one may outlast the timer.
  await waitWhile(() => entrances.some(({ playState }) => playState === "running"));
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

async function observe(isLive: boolean, hasScripts: boolean): Promise<Measurement> {
  await waitWhile(() => !frameWidth());
  if (!frameWidth()) return unmeasured(HIDDEN);
  await wait(SETTLE_MS);
  await waitForRest();
  const { scheme } = view;
  if (checkFixedColours() || wantedTheme()) await waitWhile(() => view.scheme === scheme, REDRAW_MS);
  let found = unmeasured(HIDDEN);
  await waitWhile(() => {
    refit();
    found = measure(isLive);
    return hasScripts && isUndrawn(found);
  });
  if (!hasScripts || found.observations.length === 0) return found;
  if (found.observations.some(({ kind }) => kind === "blank") && frames < FRAMES_TO_DRAW)
    return unmeasured(HIDDEN);
  return { ...found, observations: await confirmed(found.observations, isLive) };
}

/** Gives the last measurement, unless the document has gone. */
export async function measureWhenSettled(isLive: boolean): Promise<Measurement | undefined> {
  const [measured, lockdown] = [currentDocument(), lockdownReason()];
  const hasScripts = isLive && document.scripts.length > 0;
  countFrames();
  for (;;) {
    const stopWatching = watchChangingText();
    const found = lockdown ? unmeasured(lockdown) : await observe(isLive, hasScripts).catch(unmeasured);
    const changing = stopWatching();
    if (measured !== currentDocument()) return undefined;
    const [observations, isHidden] = [
      summarise(found.observations),
      found.observations[0]?.subject === HIDDEN,
    ];
    const shown = (found.scene && isolated(shownIn)(found.scene, changing)) ?? null;
    send({
      type: "measured",
      width: frameWidth(),
      shown,
      observations,
      mayBeLate: isHidden && !document.hidden,
    });
    if (!isHidden && !(hasScripts && isUndrawn(found))) return found;
    do await wait(AGAIN_MS);
    while (view.paused || !frameWidth());
  }
}
