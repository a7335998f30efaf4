// Stands in for `../builtins.ts` in the inspecting script, which starts long after the widget.

import type { InspectLoan } from "../inspect.ts";

/** The argument of the function that the runtime wraps this script in. */
declare const LOAN: InspectLoan;

export const {
  document,
  getComputedStyle,
  isLive,
  isSecret,
  journal,
  keyed,
  Map,
  Math,
  native,
  Object,
  pathTo,
  plainValue,
  reply,
  request,
  textIn,
} = LOAN;
