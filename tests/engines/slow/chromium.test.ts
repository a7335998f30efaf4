// What ../chromium.test.ts leaves out.

import { inEngine } from "../drivers.ts";
import { describeFiles } from "../files.ts";
import { describeEscapes } from "../network.ts";
import { describeRestoring } from "../restoring.ts";

inEngine("chromium", (it) => {
  describeFiles(it);
  describeRestoring(it);
  describeEscapes(it, (state) => state !== "live");
});
