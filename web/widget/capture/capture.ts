// Copies the widget as it is now, for a download.

import type { Picture } from "#generated/wire.ts";
import { unfitted } from "../layout/fit.ts";
import { refit } from "../layout/zoom.ts";
import { html } from "./html.ts";
import { png } from "./png.ts";
import { svg } from "./svg.ts";

export function capture(format: Picture): Promise<Blob | string | null> {
  const content = unfitted<Promise<Blob | string | null>>({ html, png, svg }[format]);
  refit();
  return content;
}
