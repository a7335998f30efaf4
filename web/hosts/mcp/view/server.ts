// The view's way to its server, which is always through the host.

import {
  type Answer,
  ASKS_URI,
  type Asked,
  type Asks,
  FILES_URI,
  type Piece,
  READ_ASKS,
  VIEW_TOOL,
} from "../wire.ts";
import { request, textOf } from "./bridge.ts";
import { words } from "./words.ts";

/** These ask the user to confirm each tool call that a view makes. No capability says so. */
const CONFIRMING_HOSTS = /open.?webui|librechat/i;

let hasReads = true;
let isConfirming = false;

/** Returns whether the host confirms each call. */
export function meetHost(name = ""): boolean {
  isConfirming = CONFIRMING_HOSTS.test(name);
  return isConfirming;
}

async function read<T>(uri: string): Promise<T> {
  const { contents } = await request<{ contents: [{ text: string }] }>("resources/read", { uri });
  return JSON.parse(contents[0].text);
}

/** `isUsers` says that the user has just asked for what this does. No other call may put a question to them. */
export async function ask<K extends keyof Asks>(
  kind: K,
  asked: Asked<K>,
  isUsers = false,
): Promise<Answer<K>> {
  const whole = { kind, ...asked };
  if (!isConfirming || isUsers)
    return JSON.parse(textOf(await request("tools/call", { name: VIEW_TOOL, arguments: whole })));
  if (!READ_ASKS.includes(kind)) throw new Error(words().unoffered);
  return read(ASKS_URI + encodeURIComponent(JSON.stringify(whole)));
}

/** A read carries more at once, but not every host offers it. */
async function pieceOf(name: string, from: number): Promise<Piece> {
  const whole = hasReads && (await read<Piece>(`${FILES_URI}${name}?${from}`).catch(() => undefined));
  if (whole) return whole;
  const piece = await ask("file", { name, from });
  hasReads = false;
  return piece;
}

async function streamOf(name: string): Promise<ReadableStream<Uint8Array>> {
  let piece = await pieceOf(name, 0);
  return new ReadableStream({
    async pull(stream): Promise<void> {
      stream.enqueue(new TextEncoder().encode(piece.text));
      if (piece.next === undefined) stream.close();
      else piece = await pieceOf(name, piece.next);
    },
  });
}

/** As `fetch`, for the files that the element finds beside itself. Its WASM is built in, as script. */
export async function fetchFile(address: URL | RequestInfo): Promise<Response> {
  const name = new URL(`${address}`).pathname.slice(1);
  return new Response(name.endsWith(".wasm") ? "" : await streamOf(name));
}

export async function fileText(name: string): Promise<string> {
  const bytes = await new Response(await streamOf(name)).arrayBuffer();
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}
