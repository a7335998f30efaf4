// Files that the host supplies through the element's `resolve`.

import { LIBRARY_STALL_MS, RESOLVED_BYTES } from "#generated/limits.ts";
import type { Usage } from "#generated/wire.ts";
import { base64Of } from "../element/base64.ts";
import { readBody } from "../element/download.ts";
import { within } from "../element/fetching.ts";
import type { InlayWidget } from "../element/types.ts";
import type { SuppliedFile } from "../widget/protocol.ts";
import { readImports } from "./imports.ts";

export interface Resolved {
  file: SuppliedFile;
  imports: string[];
}

/** What one widget has had from its host. Each address is asked for once. */
export class ResolvedFiles {
  readonly #answers = new Map<string, Promise<Blob | undefined>>();
  #room = RESOLVED_BYTES;

  /** With no `resolve`, only what has been asked for already. */
  async file(url: string, usage: Usage, resolve: InlayWidget["resolve"]): Promise<Resolved | undefined> {
    // A host that fails has supplied nothing, and the widget is then told as with no `resolve`.
    if (resolve && !this.#answers.has(url))
      this.#answers.set(
        url,
        this.#ask(url, resolve).catch(() => undefined),
      );
    const body = await this.#answers.get(url);
    if (!body) return undefined;
    if (usage === "data" || (usage === "module" && body.type.includes("json"))) {
      const text = await base64Of(body);
      return { file: { kind: "data", type: body.type, text, isBase64: true }, imports: [] };
    }
    const text = await body.text();
    if (usage !== "module") return { file: { kind: usage, text }, imports: [] };
    const rewritten = readImports(text, true, url);
    return rewritten && { file: { kind: usage, text: rewritten.text }, imports: rewritten.imports };
  }

  async #ask(url: string, resolve: NonNullable<InlayWidget["resolve"]>): Promise<Blob | undefined> {
    const response = await within(LIBRARY_STALL_MS, resolve(url));
    if (!response?.ok) return undefined;
    return readBody(response, (bytes) => {
      this.#room -= bytes;
      if (this.#room < 0) throw new Error("too large");
    });
  }
}
