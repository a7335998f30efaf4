import { engines } from "../drivers.ts";
import { describeHostileWidgets } from "../messages.ts";

for (const engine of engines) if (engine !== "chromium") describeHostileWidgets(engine);
