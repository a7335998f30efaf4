// The main job and the guards, in Chromium with an ordinary profile. slow/ has the rest.

import { inEngine } from "./drivers.ts";
import { describeMainJob } from "./main-job.ts";
import { describeHostileWidgets } from "./messages.ts";
import { describeEscapes } from "./network.ts";

inEngine("chromium", (it) => {
  describeMainJob(it);
  describeHostileWidgets(it);
  describeEscapes(it, (state) => state === "live");
});
