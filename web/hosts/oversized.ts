// Refuses a call by its size, before it is copied into the WASM memory that every conversation shares.

import { refusalBySize } from "#built/bindings.js";
import type { Sizes } from "../../generated/wire.ts";

function bytesOf(value: unknown): number {
  return new TextEncoder().encode(typeof value === "string" ? value : JSON.stringify(value)).length;
}

/** `args` is the argument JSON, or the decoded object. The reason is in words for the model. */
export function oversized(name: string, args: string | object): string | undefined {
  const { data, state } = Object(args);
  const sizes: Sizes = { arguments: bytesOf(args), data: bytesOf(data), state: bytesOf(state) };
  return refusalBySize(name, JSON.stringify(sizes));
}
