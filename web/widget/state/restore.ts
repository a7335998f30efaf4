// Follows what the user enters, and enters it again after a remount.

import { later, listen, now, onMutation } from "../timing.ts";
import { readControls, watchPasswords, writeControls } from "./controls.ts";
import { noteRestored, saveControls, unrestored } from "./record.ts";

/** A widget may build its controls a little after loading. */
const RESTORE_WINDOW_MS = 2000;

let restoreUntil = 0;
let restoring = false;

export function isRestoring(): boolean {
  return restoring;
}

export function watchControls(): void {
  watchPasswords();
  // A click counts too: a preset button sets values without an `input` event.
  for (const type of ["input", "change", "click"] as const) {
    listen(type, () => {
      if (!restoring) later(() => saveControls(readControls()));
    });
  }
}

function restore(): void {
  if (unrestored.size === 0 || now() > restoreUntil) return;
  restoring = true;
  try {
    writeControls(unrestored);
  } finally {
    restoring = false;
  }
}

export function restoreControls(): void {
  restoreUntil = now() + RESTORE_WINDOW_MS;
  noteRestored();
  restore();
}

export function restoreLateControls(): void {
  onMutation(restore);
}
