// Runs the script that copies the widget for a download. It comes with the card's request, so that
// a first card does not pay for it.

import type { Picture } from "#generated/wire.ts";
import {
  CSSStyleSheet,
  document,
  encodeURIComponent,
  fetch,
  frameHeight,
  getComputedStyle,
  Image,
  Map,
  Math,
  matchMedia,
  native,
  Object,
  Promise,
  XMLSerializer,
} from "./builtins.ts";
import { runWithLoan } from "./inline-script.ts";
import { mainDrawing, unfitted } from "./layout/fit.ts";
import { refit } from "./layout/zoom.ts";
import { isSecret } from "./state/fields.ts";
import { view } from "./view.ts";

/** The script arrives after the widget may have hidden these. The widget can see them, so none speaks to the card. */
export const builtinsOnLoan = {
  CSSStyleSheet,
  document,
  encodeURIComponent,
  fetch,
  frameHeight,
  getComputedStyle,
  Image,
  isSecret,
  Map,
  Math,
  matchMedia,
  native,
  Object,
  Promise,
  XMLSerializer,
};

export type Loan = typeof builtinsOnLoan & {
  view: typeof view;
  format: Picture;
  mainDrawing: SVGSVGElement | undefined;
  deliver(content: Promise<Blob | string | null>): void;
};

/** Resolves to nothing if the script could not run. */
export function capture(format: Picture, text: string): Promise<unknown> {
  return new Promise((deliver) => {
    unfitted(() => runWithLoan(text, { ...builtinsOnLoan, view: { ...view }, format, mainDrawing, deliver }));
    refit();
    deliver(null);
  });
}
