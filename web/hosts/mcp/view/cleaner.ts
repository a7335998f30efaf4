// Stands in for `web/element/cleaner.ts`. The server has WASM, so the cleaner runs there.

import { MCP_CLEANED_UNITS } from "#generated/limits.ts";
import type * as Cleaner from "../../../element/cleaner.ts";
import { ask } from "./server.ts";

export const clean: typeof Cleaner.clean = async (language, text) => {
  if (text.length > MCP_CLEANED_UNITS) throw new Error(`${text.length} > ${MCP_CLEANED_UNITS} characters`);
  return ask("clean", { language, text }, true);
};
