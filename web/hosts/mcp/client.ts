// One client's widgets. `inlay-mcp` decides; this holds the calls that are open, and what views need.

import { randomBytes, randomInt } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { McpBinding, resultSeqIn, resultSeqOfId } from "#built/bindings.js";
import { MCP_OPEN_CALLS, MCP_WIDGETS } from "#generated/limits.ts";
import type { Drawn, EditedArguments, Outcome, WidgetRequest } from "#generated/wire.ts";
import type { Renderer } from "../../headless/renderer.ts";
import { toJson } from "../boundary/json.ts";
import { readSources } from "../sources.ts";
import { fileText } from "./files.ts";
import { readUnder } from "./folders.ts";
import { measure } from "./measure.ts";
import { OpenCall } from "./open-call.ts";
import { keepShown, readShown, type Shown } from "./shown.ts";
import { storeSources } from "./sources.ts";
import { sourceOf } from "./stored.ts";
import { type CachedSource, META_KEY, type Stored, type StoredWidget } from "./wire.ts";

/** Eight digits: short enough to copy, and unlikely to meet an id from an earlier run. */
const FIRST_SEQS = [10_000_000, 90_000_000] as const;

interface Remembered {
  stored: Stored;
  /** Widgets with the same one have the same data. */
  dataFrom: Outcome["dataFrom"];
  work?: string;
}

export function textResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], ...(isError && { isError }) };
}

export class Client {
  readonly session: McpBinding;
  readonly renderer: Renderer;
  readonly #folders: string[];
  readonly #isOnlyClient: boolean;
  readonly #dataKey = randomBytes(16).toString("hex");
  readonly #open = new Set<OpenCall>();
  readonly #kept = new Map<number, Remembered>();
  #running = 0;
  #isClosed = false;

  /** `isOnlyClient` lets it keep widgets in the cache, where another client could name them. */
  constructor(folders: string[], renderer: Renderer, { isOnlyClient }: { isOnlyClient: boolean }) {
    [this.#folders, this.renderer, this.#isOnlyClient] = [folders, renderer, isOnlyClient];
    this.session = new McpBinding(randomInt(...FIRST_SEQS), toJson(folders));
  }

  async draw(name: string, args: object): Promise<CallToolResult> {
    if (this.#running >= MCP_OPEN_CALLS)
      return textResult(
        `${MCP_OPEN_CALLS} widgets are being drawn, which is the limit. Call again later.`,
        true,
      );
    this.#running++;
    return this.#draw(name, args).finally(() => {
      this.#running--;
      if (this.#isClosed) this.close();
    });
  }

  /** Frees the session's WASM memory, once no call needs it. */
  close(): void {
    this.#isClosed = true;
    if (this.#running === 0) this.session.free();
  }

  async #draw(name: string, args: object): Promise<CallToolResult> {
    const json = toJson(args);
    const { id, replaces: replacedId } = args as Record<string, unknown>;
    await this.#recover(resultSeqOfId(toJson(id ?? replacedId ?? "")));
    const read = await readSources(JSON.parse(this.session.references(name, json)), (path) =>
      readUnder(this.#folders, path),
    );
    const outcome: Outcome = JSON.parse(this.session.call(name, json, toJson(read.readings)));
    if (outcome.isError) return textResult(outcome.text, true);
    const { resultSeq, edits, state, earlier, replaces, dataFrom } = outcome;
    const sharing = [...this.#kept.values()].find((earlier) => dataFrom && earlier.dataFrom === dataFrom);
    const sources = sharing?.stored.sources ?? (await storeSources(read.sources, this.#dataKey));
    const stored: Stored = {
      version: 1,
      resultSeq,
      replaces: replaces ?? undefined,
      args: outcome.args,
      edits,
      state,
      earlier,
      sources,
    };
    this.#keep({ stored, dataFrom });
    const call = new OpenCall(args, stored);
    this.#open.add(call);
    const widget = { ...stored, args: outcome.args ?? (args as EditedArguments) };
    const { measurement, picture } = await measure(call, widget, this.session, this.renderer).finally(() =>
      this.#open.delete(call),
    );
    const { content } = textResult(this.session.receipt(resultSeq, toJson(measurement)) ?? outcome.text);
    if (picture) content.push({ type: "image", mimeType: "image/png", data: picture });
    return { content, _meta: { [META_KEY]: stored } };
  }

  #keep(widget: Remembered): void {
    this.#kept.set(widget.stored.resultSeq, widget);
    const [oldest = 0] = this.#kept.keys();
    if (this.#kept.size > MCP_WIDGETS) this.#kept.delete(oldest);
  }

  async tablesOf(source: CachedSource): Promise<CachedSource> {
    const { tables } = await (await import("../tables.ts")).read((await sourceOf(source, fileText)).text);
    const [stored] = await storeSources([{ ...source, text: tables }], this.#dataKey);
    return stored as CachedSource;
  }

  /** Hosts give a view nothing else by which the server could know its call. */
  join(args: object | undefined): Stored | null {
    const call = [...this.#open].find((call) => !call.isJoined && isDeepStrictEqual(call.args, args));
    if (call || !args) this.session.noteWait(true);
    return call?.join() ?? null;
  }

  recall(receipt: string): Stored | null {
    const resultSeq = resultSeqIn(receipt);
    return resultSeq === undefined ? null : (this.#kept.get(resultSeq)?.stored ?? { version: 1, resultSeq });
  }

  #adopt(widget: StoredWidget): Remembered | undefined {
    const { resultSeq, replaces, args, state, earlier, sources = [] } = widget;
    if (!this.#kept.has(resultSeq)) {
      const drawn: Drawn = {
        resultSeq,
        replaces,
        state,
        earlier,
        args: { title: args.title, widget_code: args.widget_code },
      };
      const outcome: Outcome | null = JSON.parse(this.session.adopt(toJson(drawn), sources.length > 0));
      if (outcome) this.#keep({ stored: widget, dataFrom: outcome.dataFrom });
    }
    return this.#kept.get(resultSeq);
  }

  word(widget: StoredWidget, said: WidgetRequest): string[] {
    this.#adopt(widget);
    const call = [...this.#open].find(({ stored }) => stored.resultSeq === widget.resultSeq);
    if (said.kind !== "report" || !call)
      return JSON.parse(this.session.word(widget.resultSeq, toJson(said), performance.now()));
    call.hear(said.report);
    return [];
  }

  async lend(widget: StoredWidget, work: string): Promise<void> {
    Object.assign(this.#adopt(widget) ?? {}, { work });
    if (this.#isOnlyClient) await keepShown({ widget, work });
  }

  async borrow(resultSeq: number): Promise<string | null> {
    return this.#kept.get(resultSeq)?.work ?? (await this.#shown(resultSeq))?.work ?? null;
  }

  async #shown(resultSeq: number): Promise<Shown | undefined> {
    return this.#isOnlyClient ? readShown(resultSeq) : undefined;
  }

  /** Takes back a widget from before a restart. */
  async #recover(resultSeq: number | undefined): Promise<void> {
    const shown =
      resultSeq === undefined || this.#kept.has(resultSeq) ? undefined : await this.#shown(resultSeq);
    if (shown) this.#adopt(shown.widget);
  }
}
