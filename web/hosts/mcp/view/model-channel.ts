// All that a view says to the model. The server words it, and applies the label and the rate limit.

import type { McpUiHostCapabilities } from "@modelcontextprotocol/ext-apps";
import type { FieldValue, Report, WidgetRequest } from "#generated/wire.ts";
import type { WidgetRemote } from "../../../element/types.ts";
import type { StoredWidget } from "../wire.ts";
import { request } from "./bridge.ts";
import { ask } from "./server.ts";
import { say, unsay } from "./words.ts";

function blocks(texts: string[]): object[] {
  return texts.map((text) => ({ type: "text", text }));
}

export class ModelChannel {
  readonly #widget: StoredWidget;
  readonly #offers: McpUiHostCapabilities;
  /** Each update replaces the last, so both go every time. */
  readonly #context = { notes: [] as string[], values: [] as string[] };
  #latest: FieldValue[] | undefined;
  #queue = Promise.resolve();

  constructor(widget: StoredWidget, offers: McpUiHostCapabilities) {
    [this.#widget, this.#offers] = [widget, offers];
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
  values(values: FieldValue[]): void {
    const isQueued = this.#latest !== undefined;
    this.#latest = values;
    if (isQueued || !this.#offers.updateModelContext) return;
    this.#queue = this.#queue
      .then(async () => {
        const values = this.#latest ?? [];
        this.#latest = undefined;
        await this.#share(values);
        unsay("unshared");
      })
      .catch((error) => say("unshared", error));
  }

  /** Taking them back needs no server. */
  async #share(values: FieldValue[]): Promise<void> {
    const { replaces } = this.#widget;
    const texts = values.length > 0 ? await this.#word({ kind: "values", values, replaces }) : [];
    if (`${texts}` !== `${this.#context.values}`) await this.#update({ values: texts });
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
    // VS Code takes a message without offering to, and only fills its composer.
    if (!this.#offers.message) say("handed");
    return { queued: true };
  }
}
