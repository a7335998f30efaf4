// Prints the table in `docs/security.md`.

import { engines } from "../drivers.ts";
import { describeEscapes } from "../network.ts";

for (const engine of engines) describeEscapes(engine);
