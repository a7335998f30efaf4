// Lets a canvas use theme variables, and keeps what it drew available for a picture.

import {
  CanvasGradient,
  CanvasRenderingContext2D,
  document,
  getComputedStyle,
  HTMLCanvasElement,
  Map,
  String,
} from "../builtins.ts";
import { usedCanvases } from "../elements.ts";
import { wrapMethod, wrapSetter } from "../patch.ts";
import { THEME_CHANGED } from "../protocol.ts";
import { listen } from "../timing.ts";
import { noteBaked } from "./baked.ts";

const resolved = new Map<string, string>();

/** Models pass `var(--x)` to canvas libraries, where it would draw black. */
function withoutVariables(value: unknown, context?: CanvasRenderingContext2D): unknown {
  if (typeof value !== "string" || !value.includes("var(")) return value;
  // The adapters of Chart.js and ECharts draw theirs again. A gradient is kept as it was made.
  const canvas = context?.canvas;
  const isAdapted = canvas && ("$chartjs" in canvas || canvas.hasAttribute("data-zr-dom-id"));
  if (!isAdapted && !value.includes("var(--font")) noteBaked();
  let text = resolved.get(value);
  if (text === undefined) {
    const style = getComputedStyle(document.body ?? document.documentElement);
    text = value.replace(
      /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g,
      (_, name, fallback = "") => style.getPropertyValue(name) || fallback,
    );
    resolved.set(value, text);
  }
  return text;
}

export function adaptCanvas(): void {
  listen(THEME_CHANGED, () => resolved.clear());
  for (const name of ["fillStyle", "strokeStyle", "shadowColor", "font"] as const) {
    wrapSetter(CanvasRenderingContext2D.prototype, name, withoutVariables);
  }
  wrapMethod(CanvasGradient.prototype, "addColorStop", (_, [at, colour], original) =>
    original(at, withoutVariables(colour)),
  );
  wrapMethod(HTMLCanvasElement.prototype, "getContext", (canvas, [kind, options], original) => {
    usedCanvases.add(canvas);
    // WebGL otherwise clears its buffer after each frame, and a picture of it is blank.
    return original(
      kind,
      String(kind).includes("webgl") ? { ...(options as object), preserveDrawingBuffer: true } : options,
    );
  });
}
