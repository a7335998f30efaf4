// The view's way to its server, which is always through the host.

import { type Answer, type Asked, type Asks, FILES_URI, type Piece, VIEW_TOOL } from "../wire.ts";
import { request, textOf } from "./bridge.ts";

let hasReads = true;

export async function ask<K extends keyof Asks>(kind: K, asked: Asked<K>): Promise<Answer<K>> {
  return JSON.parse(textOf(await request("tools/call", { name: VIEW_TOOL, arguments: { kind, ...asked } })));
}

async function read(name: string, from: number): Promise<Piece> {
  const uri = `${FILES_URI}${name}?${from}`;
  const { contents } = await request<{ contents: [{ text: string }] }>("resources/read", { uri });
  return JSON.parse(contents[0].text);
}

/** A read carries more at once, but not every host offers it. */
async function pieceOf(name: string, from: number): Promise<Piece> {
  const whole = hasReads && (await read(name, from).catch(() => undefined));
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
