// `inlay-widget/streams`: turns a provider's stream into events, into cards, or into a whole chat.

export type { Ending } from "../../../generated/wire.ts";
export type { DrawnCall } from "./cards.ts";
export { createChat } from "./chat.ts";
export type { StreamSource } from "./chunks.ts";
export { type DrawOptions, drawStream, type Reply } from "./draw.ts";
export type { Bodies, Chat, ChatOptions, ChatStatus, ChatTool } from "./options.ts";
export { readStream, type StreamEvent } from "./read.ts";
export type { ReadData } from "./sources.ts";
