// The guards in Chromium, for a live widget. slow/ has the other engines, and the other states.

import { engines } from "./drivers.ts";
import { describeHostileWidgets } from "./messages.ts";
import { describeEscapes } from "./network.ts";

if (engines.includes("chromium")) {
  describeHostileWidgets("chromium");
  describeEscapes("chromium", ["live"]);
}
