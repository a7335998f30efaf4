// Every suite of tests/engines/, in one WebKit.

import { inEngine } from "../drivers.ts";
import { describeEverySuite } from "../every-suite.ts";

inEngine("webkit", describeEverySuite);
