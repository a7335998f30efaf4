// Reads a download for as long as it keeps coming. A slow one is no failure, but a silent one is.

import { LIBRARY_STALL_MS } from "#generated/limits.ts";
import { get, within } from "../element/fetching.ts";

/** `count` is told each piece's size, and may throw to stop. */
export async function readBody(response: Response, count?: (bytes: number) => void): Promise<Blob> {
  const reader = response.body?.getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (;;) {
      const piece = reader && (await within(LIBRARY_STALL_MS, reader.read())).value;
      if (!piece) return new Blob(pieces, { type: response.headers.get("content-type") ?? "" });
      count?.(piece.length);
      pieces.push(piece);
    }
  } finally {
    reader?.cancel().catch(() => undefined);
  }
}

export async function download(url: URL): Promise<Blob> {
  const controller = new AbortController();
  try {
    return await readBody(await within(LIBRARY_STALL_MS, get(url, controller.signal)));
  } catch (error) {
    // The browser would queue a retry behind it.
    controller.abort();
    const { message } = error as Error;
    throw message.includes(url.pathname) ? error : new Error(`${url.pathname}: ${message}`);
  }
}
