// What a `blob:` or `data:` address holds. An MCP host's policy forbids fetching either.

import { atob, Blob, Map, String, Uint8Array, URL } from "../builtins.ts";
import { patchMethod } from "../patch.ts";

const blobs = new Map<unknown, unknown>();

export function rememberBlobs(): void {
  patchMethod("URL.createObjectURL", (_, [blob], original) => {
    const address = original(blob);
    blobs.set(address, blob);
    return address;
  });
  patchMethod("URL.revokeObjectURL", (_, [address], original) => {
    blobs.delete(address);
    return original(address);
  });
}

export function blobAt(address: string): unknown {
  return blobs.get(address);
}

export function contentAt(address: string): unknown {
  try {
    // As an address, its text is UTF-8 with each byte escaped.
    const [whole = ""] = new URL(address).href.split("#");
    const [, type, isBase64, body] = /^data:(.*?)(;base64)?,(.*)/i.exec(whole) ?? [];
    if (body === undefined) return blobAt(whole);
    const bytes = body.replace(/%[\da-f]{2}/gi, (code) => String.fromCharCode(+`0x${code.slice(1)}`));
    return new Blob([Uint8Array.from(isBase64 ? atob(bytes) : bytes, (byte) => byte.charCodeAt(0))], {
      type,
    });
  } catch {
    return undefined;
  }
}
