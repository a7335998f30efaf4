// Notices a widget that has fixed its colours for the other scheme. The card then gives it that one.

import { MIN_CONTRAST } from "#generated/limits.ts";
import type { Scheme } from "#generated/wire.ts";
import { CSSTransition } from "../builtins.ts";
import { send } from "../channel.ts";
import { chartLibrary, FORCED_COLOURS, pixelsOf, usedCanvases, widgetAnimations } from "../elements.ts";
import { readsThemeColours } from "../shims/copied-colours.ts";
import { view, wantedTheme } from "../view.ts";
import { backdropOf } from "./backdrop.ts";
import { clips } from "./clips.ts";
import { type Colour, contrast, hex, over } from "./colour.ts";
import { isRecoloured } from "./exemptions.ts";
import { READABLE } from "./observation.ts";
import { type Mark, readScene } from "./scene.ts";

/** The page and the ink that a widget would get in place of its own. */
const OTHER: Record<Scheme, { scheme: Scheme; page: Colour; ink: Colour }> = {
  dark: { scheme: "light", page: [255, 255, 255, 1], ink: [0, 0, 0, 1] },
  light: { scheme: "dark", page: [23, 24, 27, 1], ink: [236, 238, 241, 1] },
};
/** A line can be seen at less contrast than text can be read. */
const LINE_CONTRAST = 1.6;

/** A library takes a moment to draw again after a switch, and its old ink was the theme's too. */
const variablesIn: Partial<Record<Scheme, string>> = {};

function isThemed(colour: Colour, earlier = ""): boolean {
  return (view.variables + earlier).includes(hex(colour));
}

/** Black, if a canvas that ignores the theme is mostly clear, and the rest of it mostly dark. */
function mainColourOf(canvas: HTMLCanvasElement): Colour | undefined {
  const data =
    usedCanvases.has(canvas) && !chartLibrary(canvas) && !readsThemeColours()
      ? pixelsOf(canvas, 128)?.data
      : undefined;
  let [painted, dark] = [0, 0];
  data?.forEach((alpha, at) => {
    if (at % 4 < 3 || alpha < 24) return;
    painted++;
    if (data.subarray(at - 3, at).every((channel) => channel < 70)) dark++;
  });
  return data && dark > painted / 2 && painted < data.length / 8 ? [0, 0, 0, 1] : undefined;
}

/**
 * Returns whether it has asked for the other scheme. A plain page is light, so pale text there is the
 * widget's own fault, unless the user has seen it in the dark.
 */
export function checkFixedColours(): boolean {
  const other = OTHER[view.scheme];
  variablesIn[view.scheme] = view.variables;
  const isFading = (): boolean => widgetAnimations().some((each) => each instanceof CSSTransition);
  if (!variablesIn.dark || FORCED_COLOURS.matches || wantedTheme() || isFading()) return false;
  const [scene, clipOf] = [readScene(), clips()];
  /** One for what only the other scheme shows, and minus one for what only this one does. */
  const vote = (mark: Mark, least: number): number => {
    const [ground, base] = (mark.colour?.[3] && backdropOf(mark, scene, clipOf)) || [];
    if (
      !mark.colour ||
      !ground ||
      !base ||
      isThemed(mark.colour, variablesIn[other.scheme]) === isThemed(base)
    )
      return 0;
    const isLost = contrast(over(mark.colour, ground), ground) < least;
    // Only the theme's part turns round.
    const inOther = isThemed(base)
      ? contrast(over(mark.colour, other.page), other.page)
      : contrast(other.ink, ground);
    if (isLost === inOther < least) return 0;
    return isRecoloured(mark) ? 0 : isLost ? 1 : -1;
  };
  const canvases = scene.paints.filter(({ element }) => element.localName === "canvas");
  const drawn = canvases.map((paint) => ({
    ...paint,
    colour: mainColourOf(paint.element as HTMLCanvasElement),
  }));
  const votes = [
    ...scene.labels.map((label) => (READABLE.test(label.text) ? vote(label, MIN_CONTRAST) : 0)),
    ...[...scene.strokes, ...drawn].map((mark) => (vote(mark, LINE_CONTRAST) > 0 ? 0.25 : 0)),
  ];
  const isNeeded = votes.reduce((sum, each) => sum + each, 0) > 0;
  if (isNeeded) send({ type: "needs-scheme", scheme: other.scheme });
  return isNeeded;
}
