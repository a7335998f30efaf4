// Reads a download for as long as it keeps coming. A slow one is no failure, but a silent one is.

import { LIBRARY_STALL_MS } from "#generated/limits.ts";
import { get, within } from "./fetching.ts";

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

export function download(url: URL): Promise<Blob> {
  return withResponse(url, readBody);
}

/** For a WASM module, which compiles as it arrives. */
export async function loadModule(
  url: URL,
  init: (from: { module_or_path: Response }) => Promise<unknown>,
): Promise<void> {
  await withResponse(url, (response) =>
    Promise.all([readBody(response.clone()), init({ module_or_path: response })]),
  );
}

async function withResponse<T>(url: URL, read: (response: Response) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  try {
    return await read(await within(LIBRARY_STALL_MS, get(url, controller.signal)));
  } catch (error) {
    // The browser would queue a retry behind it.
    controller.abort();
    const { message } = error as Error;
    throw message.includes(url.pathname) ? error : new Error(`${url.pathname}: ${message}`);
  }
}
