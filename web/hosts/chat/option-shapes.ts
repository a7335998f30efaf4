// The shapes of what `inlay-widget/streams` is given.

import { HOST_OPTIONS, provider } from "../boundary/host-options.ts";
import {
  arrayOf,
  boolean,
  callable,
  type Fields,
  nullish,
  number,
  objectOf,
  optional,
  shape,
  string,
} from "../boundary/shape.ts";
import { CONVERSATION } from "../conversation.ts";
import type { ChatOptions, ChatTool, DrawOptions } from "./options.ts";

function hasAny(...keys: PropertyKey[]): (value: unknown) => boolean {
  return (value) => typeof value === "object" && value !== null && keys.some((key) => key in value);
}

export const streamSource = shape(
  "a Response, a ReadableStream or an iterable of events",
  hasAny("headers", "getReader", Symbol.asyncIterator, Symbol.iterator),
);

const DRAWING: Fields<Omit<DrawOptions, "onFollowUp" | "onQuestion" | "onNote" | "signal">> = {
  into: shape("an element", hasAny("append")),
  host: nullish(shape("what createHost resolves to", hasAny(CONVERSATION))),
  id: nullish(string),
  storage: nullish(objectOf({ get: callable, set: callable, remove: callable })),
  readData: nullish(callable),
  onText: optional(callable),
  renderText: optional(callable),
  onCard: nullish(callable),
  reportWaitMs: optional(number),
};

export const drawOptions = objectOf<DrawOptions>({
  ...DRAWING,
  onFollowUp: nullish(callable),
  onQuestion: nullish(callable),
  onNote: nullish(callable),
  signal: optional(shape("an AbortSignal", (value) => value instanceof AbortSignal)),
});

const tool = objectOf<ChatTool>({
  name: string,
  description: nullish(string),
  parameters: nullish(objectOf({})),
  run: callable,
});

export const chatOptions = objectOf<ChatOptions>({
  ...DRAWING,
  request: callable,
  provider: optional(provider),
  system: nullish(string),
  tools: nullish(arrayOf(tool)),
  messages: nullish(arrayOf(objectOf({}))),
  fences: nullish(boolean),
  values: nullish(boolean),
  wasmUrl: HOST_OPTIONS.wasmUrl,
  onMessage: optional(callable),
  onStatus: nullish(callable),
  onChange: nullish(callable),
});
