// Stands in for `../builtins.ts` in the capture script, which starts long after the widget.

import type { Loan } from "../capture.ts";

/** The argument of the function that the runtime wraps this script in. */
declare const LOAN: Loan;

export const {
  CSSStyleSheet,
  deliver,
  document,
  encodeURIComponent,
  fetch,
  format,
  frameHeight,
  getComputedStyle,
  Image,
  isSecret,
  mainDrawing,
  Map,
  Math,
  matchMedia,
  native,
  Object,
  Promise,
  view,
  XMLSerializer,
} = LOAN;
