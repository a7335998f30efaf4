// `inlay-widget/streams`: turns a provider's stream into events, into cards, or into a whole chat.

export type { Ending, StreamEvent } from "../../../generated/wire.ts";
export type { ReadData } from "../sources.ts";
export type { DrawnCall } from "./cards.ts";
export { createChat } from "./chat.ts";
export type { StreamSource } from "./chunks.ts";
export { drawStream, type Reply } from "./draw.ts";
export type { Bodies, Chat, ChatOptions, ChatStatus, ChatTool, DrawOptions } from "./options.ts";
export { readStream } from "./read.ts";
