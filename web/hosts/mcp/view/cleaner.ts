// Stands in for `web/element/cleaner.ts`. The server has WASM, so the cleaner runs there.

import type * as Cleaner from "../../../element/cleaner.ts";
import { ask } from "./server.ts";

/** The server's transport closes on a larger message. */
const TEXT_UNITS = 3_000_000;

export const clean: typeof Cleaner.clean = async (language, text) => {
  if (text.length > TEXT_UNITS) throw new Error(`${text.length} > ${TEXT_UNITS} characters`);
  return ask("clean", { language, text });
};
