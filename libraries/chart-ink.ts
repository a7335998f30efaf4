// Keeps a chart's axes, title and legend readable. Models fix them at `#333`, or put the chart on a
// white panel, and the render report cannot see text on a canvas.

import type { Plugin } from "chart.js";
import { MIN_CONTRAST } from "#generated/limits.ts";
import { CanvasRenderingContext2D, native, Reflect } from "../web/widget/builtins.ts";
import { type Colour, contrast, inkOn, over, parseColour } from "../web/widget/measure/colour.ts";
import { styleOf, variable } from "./theme.ts";

/** Undefined on a picture or a gradient. */
function behind(element: Element | null): Colour | undefined {
  if (!element) return parseColour(variable("--color-background-primary"));
  const { backgroundColor, backgroundImage } = styleOf(element);
  const colour = parseColour(backgroundColor);
  const under = colour[3] === 1 ? colour : behind(native(element).parentElement);
  return under && backgroundImage === "none" ? over(colour, under) : undefined;
}

export const readableInk: Plugin = {
  id: "inlay-ink",
  beforeDraw({ ctx, canvas }): void {
    const backdrop = behind(canvas);
    if (!backdrop) return;
    ctx.fillText = (...given): void => {
      const ink = ctx.fillStyle;
      const colour = typeof ink === "string" ? parseColour(ink) : undefined;
      if (colour?.[3] && contrast(over(colour, backdrop), backdrop) < MIN_CONTRAST)
        ctx.fillStyle = inkOn(backdrop);
      CanvasRenderingContext2D.prototype.fillText.apply(ctx, given);
      ctx.fillStyle = ink;
    };
  },
  // What is drawn from here on has its own background: data labels and tooltips.
  beforeDatasetsDraw({ ctx }): void {
    Reflect.deleteProperty(ctx, "fillText");
  },
};
