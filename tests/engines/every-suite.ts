// Every suite of tests/engines/, for an engine that runs them all in one browser.

import { describeFiles } from "./files.ts";
import { describeLibraries } from "./libraries.ts";
import { describeMainJob } from "./main-job.ts";
import { describeHostileWidgets } from "./messages.ts";
import { describeEscapes } from "./network.ts";
import { describeRestoring } from "./restoring.ts";

export function describeEverySuite(it) {
  describeMainJob(it);
  describeFiles(it);
  describeLibraries(it);
  describeRestoring(it);
  describeHostileWidgets(it);
  describeEscapes(it);
}
