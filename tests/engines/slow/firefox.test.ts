// Every suite of tests/engines/, in one Firefox.

import { inEngine } from "../drivers.ts";
import { describeEverySuite } from "../every-suite.ts";

inEngine("firefox", describeEverySuite);
