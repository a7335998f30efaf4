// All that a view says to the model. The server words it, and applies the label and the rate limit.

import { ENTRIES_KEY_PREFIX } from "#generated/limits.ts";
import type { FieldValue, Report, WidgetRequest } from "#generated/wire.ts";
import type { WidgetRemote } from "../../element/types.ts";
import { keptUnder } from "../../talk/kept.ts";
import type { Whole } from "../wire.ts";
import { request } from "./bridge.ts";
import { ask } from "./server.ts";
import { widgetId } from "./storage.ts";
import { say, unsay } from "./words.ts";

function blocks(texts: string[]): object[] {
  return texts.map((text) => ({ type: "text", text }));
}

/** Views may share no storage, so entries reach a widget's next version by way of the server. */
export async function borrowEntries(resultSeq: number): Promise<void> {
  const key = ENTRIES_KEY_PREFIX + widgetId(resultSeq);
  const entries = localStorage.getItem(key) === null && (await ask("borrow", { resultSeq }));
  if (entries) localStorage.setItem(key, entries);
}

export class Voice {
  readonly #widget: Whole;
  /** Each update replaces the last, so both go every time. */
  readonly #context = { notes: [] as string[], values: [] as string[] };
  #latest: FieldValue[] | undefined;
  #queue = Promise.resolve();

  constructor(widget: Whole) {
    this.#widget = widget;
  }

  readonly remote: WidgetRemote = {
    sendPrompt: (request) => this.#send({ kind: "follow-up", request }),
    requestFix: (request) => this.#send({ kind: "fix", request } as WidgetRequest),
    ask: (request) => this.#send({ kind: "ask", request }),
  };

  report(report: Report): void {
    this.#queue = this.#queue
      .then(async () => {
        const notes = await this.#word({ kind: "report", report });
        if (notes.length > 0) await this.#update({ notes: [...this.#context.notes, ...notes] });
      })
      // The card shows the fault, and offers "Fix this".
      .catch(() => undefined);
  }

  /** Only the latest matter, when the user is quicker than the host. */
  values(values: FieldValue[], areShared: boolean): void {
    const isQueued = this.#latest !== undefined;
    this.#latest = values;
    if (isQueued) return;
    this.#queue = this.#queue
      .then(async () => {
        const values = this.#latest ?? [];
        this.#latest = undefined;
        await Promise.all([areShared && this.#share(values), this.#lend().catch(() => undefined)]);
        unsay("unshared");
      })
      .catch((error) => say("unshared", error));
  }

  /** Taking them back needs no server. */
  async #share(values: FieldValue[]): Promise<void> {
    const texts = values.length > 0 ? await this.#word({ kind: "values", values }) : [];
    if (`${texts}` !== `${this.#context.values}`) await this.#update({ values: texts });
  }

  #lend(): Promise<null> {
    const kept = keptUnder(widgetId(this.#widget.resultSeq));
    // Threat: a host may log this call, or let its model make the one that reads it back.
    const entries = JSON.stringify(kept.isPrivate ? { isPrivate: true } : kept);
    return ask("lend", { widget: this.#widget, entries });
  }

  #word(said: WidgetRequest): Promise<string[]> {
    return ask("word", { widget: this.#widget, said });
  }

  async #update(change: { notes?: string[]; values?: string[] }): Promise<void> {
    const { notes, values } = { ...this.#context, ...change };
    await request("ui/update-model-context", { content: blocks([...notes, ...values]) });
    Object.assign(this.#context, change);
  }

  async #send(said: WidgetRequest): Promise<{ queued: true }> {
    await request("ui/message", { role: "user", content: blocks(await this.#word(said)) });
    return { queued: true };
  }
}
