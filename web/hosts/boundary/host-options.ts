// The shapes of what `createHost` takes, which `withWidgets` and `createChat` take too.

import type { HostOptions } from "../conversation.ts";
import { boolean, count, type Fields, nullish, oneOf, optional, shape, string } from "./shape.ts";

export const provider = oneOf("openai", "openai-responses", "anthropic");

export const HOST_OPTIONS: Fields<HostOptions> = {
  tool: optional(string),
  softBudgetBytes: nullish(count),
  edits: nullish(boolean),
  data: nullish(boolean),
  id: nullish(string),
  wasmUrl: nullish(shape("a string or a URL", (value) => typeof value === "string" || value instanceof URL)),
};
