// The work as it was before the latest gesture, for a widget with no whole journal.
//
// A question that the card asks ends its handler half way. The widget is then opened from here, and
// the steps since are repeated with the answer.

import type { Saved } from "#generated/wire.ts";
import { journal, type Step } from "../replay/journal.ts";
import { hasWholeJournal } from "../replay/keeping.ts";
import { now } from "../timing.ts";

/** A handler may wait this long for something before it asks. */
const GESTURE_MS = 2000;

let [checkpoint, lastSaved]: (Saved | undefined)[] = [];
let lastStepAt = -GESTURE_MS;

function advance(...steps: Step[]): void {
  checkpoint = lastSaved;
  journal.steps = [journal.steps[0] as Step, ...steps];
}

export function noteCheckpoint(saved: Saved): void {
  lastSaved = saved;
  if (!hasWholeJournal() && (!checkpoint || now() - lastStepAt > GESTURE_MS)) advance();
}

/** `isSaved` says that nothing has happened between the last save and this step. */
export function noteWorkStep(step: Step, isSaved: boolean): void {
  lastStepAt = now();
  if (!hasWholeJournal() && isSaved && lastSaved) advance(step);
}

/** What the journal's steps start from. Nothing has been saved if it is absent. */
export function checkpointWork(): Saved | undefined {
  return hasWholeJournal() ? lastSaved : checkpoint;
}
