// Every suite of tests/engines/, in one Firefox.

import { inEngine } from "../drivers.ts";
import { describeFiles } from "../files.ts";
import { describeLibraries } from "../libraries.ts";
import { describeMainJob } from "../main-job.ts";
import { describeHostileWidgets } from "../messages.ts";
import { describeEscapes } from "../network.ts";
import { describeRestoring } from "../restoring.ts";

inEngine("firefox", (it) => {
  describeMainJob(it);
  describeFiles(it);
  describeLibraries(it);
  describeRestoring(it);
  describeHostileWidgets(it);
  describeEscapes(it);
});
