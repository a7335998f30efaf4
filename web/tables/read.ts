// Runs the tables module, which decides how a file is read. A host and a card each load it in their own way.

import * as glue from "#built/reader.js";

export interface FileRead {
  text: string;
  shape: { bytes: number };
  /** The JSON of `Tables`. */
  tables: string;
}

export const initTables: typeof glue.default = glue.default;

/** WASM memory never shrinks, so after a larger file than this the module starts again. */
const KEPT_BYTES = 64 << 10;

const { __wbg_reset_state: restart } = glue as unknown as { __wbg_reset_state(): void };

/** The error's text is for the model. */
export function readFile(content: string | Uint8Array): FileRead {
  let isSpent = content.length > KEPT_BYTES;
  try {
    const isText = typeof content === "string";
    const read = isText
      ? [...glue.readText(new TextEncoder().encode(content)), content]
      : glue.readBytes(content);
    const [shape = "", tables = "", text = ""] = read;
    return { text, shape: { ...JSON.parse(shape), ...(!isText && { bytes: content.length }) }, tables };
  } catch (cause) {
    isSpent = true;
    // A library has panicked on it, or the module's memory has run out.
    const isTrap = cause instanceof WebAssembly.RuntimeError;
    throw isTrap ? new Error("it is corrupt, or has too many cells to be read", { cause }) : cause;
  } finally {
    if (isSpent) restart();
  }
}
