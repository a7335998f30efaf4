// A widget that copied the theme's colours keeps the old theme, on a backdrop of its own, while the
// shell opens it again in the new one. If that copy differs, it stays so.

import type { Saved } from "#generated/wire.ts";
import { send } from "../channel.ts";
import { takeFingerprint } from "../replay/fingerprint.ts";
import { isWork } from "../replay/journal.ts";
import { hasWholeJournal, storedJournal } from "../replay/keeping.ts";
import { onStep } from "../replay/recorder.ts";
import { serialise } from "../replay/stored.ts";
import { later } from "../timing.ts";
import { onView, wantedTheme } from "../view.ts";
import { declares } from "./declared.ts";
import { isSavingWork, workNow } from "./saving.ts";
import { noteSecretFields } from "./secrets.ts";

/** After the user's last input. */
const RETRY_MS = 1500;

/** Nothing, if some of the work would not come back: a secret, or what is past a limit. */
function savedNow(withLook: boolean): Saved | null {
  if (!isSavingWork() || noteSecretFields().length > 0 || !(declares() || hasWholeJournal())) return null;
  const { isPartial, ...work } = workNow();
  const journal = declares() ? "" : serialise(storedJournal(takeFingerprint(withLook)));
  return isPartial ? null : { ...work, journal };
}

/**
 * Call it once the widget is on show. A picture in one theme cannot be checked against one in another,
 * so a journal is first replayed in its own. That copy `isProven`, and asks for the new theme itself.
 */
export function redrawOnThemeChange(isProven: boolean): void {
  let asked: string | undefined;
  let inputs = 0;
  const ask = (): void => {
    asked = wantedTheme();
    send({ type: "redraw", saved: asked ? savedNow(!isProven || inputs > 0) : null });
  };
  const follow = (): unknown => asked !== wantedTheme() && ask();
  onView(follow);
  follow();
  onStep((step) => {
    if (!isWork(step)) return;
    const input = ++inputs;
    if (!asked) return;
    send({ type: "redraw", saved: null });
    later(() => input === inputs && ask(), RETRY_MS);
  });
}
