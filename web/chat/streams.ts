// `inlay-widget/streams`: turns a provider's stream into events, or straight into cards.

export type { Ending, StreamEvent } from "../../generated/wire.ts";
export { type Chat, type ChatOptions, createChat } from "./chat.ts";
export { type DrawnCall, type DrawOptions, drawStream, type Reply } from "./draw.ts";
export { readStream, type StreamSource } from "./read.ts";
