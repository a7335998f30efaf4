// A widget that copied the theme's colours keeps the old theme, on a backdrop of its own, while the
// shell replays it in the new one. If the replay differs, it stays so.

import { document } from "../builtins.ts";
import { send } from "../channel.ts";
import { later } from "../timing.ts";
import { onView, wantedTheme } from "../view.ts";
import { isSecret } from "./fields.ts";
import { takeFingerprint } from "./fingerprint.ts";
import { isWork } from "./journal.ts";
import { onStep } from "./recorder.ts";
import { stateNow } from "./saving.ts";

/** After the user's last input. */
const RETRY_MS = 1500;

/**
 * Call it once the widget is on show. A picture in one theme cannot be checked against one in another,
 * so it is first replayed in its own. That copy `isProven`, and asks for the new theme itself.
 */
export function redrawOnThemeChange(isProven: boolean): void {
  let asked: string | undefined;
  let inputs = 0;
  const ask = (): void => {
    asked = wantedTheme();
    // No replay would bring a secret back.
    const hasSecret = [...document.querySelectorAll("input")].some((field) => isSecret(field) && field.value);
    send({
      type: "redraw",
      state: asked && !hasSecret ? stateNow(takeFingerprint(!isProven || inputs > 0)) : null,
    });
  };
  const follow = (): unknown => asked !== wantedTheme() && ask();
  onView(follow);
  follow();
  onStep((step) => {
    if (!isWork(step)) return;
    const input = ++inputs;
    if (!asked) return;
    send({ type: "redraw", state: null });
    later(() => input === inputs && ask(), RETRY_MS);
  });
}
