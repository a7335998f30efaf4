// Lets a canvas use theme variables, and keeps what it drew available for a picture.

import { Map, String } from "../builtins.ts";
import { chartLibrary, usedCanvases } from "../elements.ts";
import { patchMethod, patchSetter } from "../patch.ts";
import { THEME_CHANGED } from "../protocol.ts";
import { listen } from "../timing.ts";
import { noteColourCopied } from "./copied-colours.ts";
import { resolved } from "./variables.ts";

const known = new Map<string, string>();

/** Models pass `var(--x)` to canvas libraries, where it would draw black. */
function withoutVariables(value: unknown, context?: CanvasRenderingContext2D): unknown {
  if (typeof value !== "string" || !value.includes("var(")) return value;
  // The adapters of Chart.js and ECharts draw theirs again. A gradient is kept as it was made.
  const isAdapted = context && chartLibrary(context.canvas);
  if (!isAdapted && !value.includes("var(--font")) noteColourCopied();
  if (!known.has(value)) known.set(value, resolved(value));
  return known.get(value);
}

export function adaptCanvas(): void {
  listen(THEME_CHANGED, () => known.clear());
  for (const name of ["fillStyle", "strokeStyle", "shadowColor", "font"] as const) {
    patchSetter(`CanvasRenderingContext2D.prototype.${name}`, (context, value, set) =>
      set(withoutVariables(value, context)),
    );
  }
  patchMethod("CanvasGradient.prototype.addColorStop", (_, [at, colour], original) =>
    original(at, withoutVariables(colour)),
  );
  patchMethod("HTMLCanvasElement.prototype.getContext", (canvas, [kind, options], original) => {
    usedCanvases.add(canvas);
    // WebGL otherwise clears its buffer after each frame, and a picture of it is blank.
    return original(
      kind,
      String(kind).includes("webgl") ? { ...(options as object), preserveDrawingBuffer: true } : options,
    );
  });
}
