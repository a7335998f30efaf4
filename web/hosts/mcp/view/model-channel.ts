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

/** What outlasts the view, and so is not the channel's to keep. */
export interface Listener {
  /** Whether the model's context has ever held values of this widget, or of an earlier version. */
  wasTold(): Promise<boolean>;
  onTold(): Promise<void>;
  /** The server has had the widget, with a request other than its values. */
  onSaid(): void;
}

export class ModelChannel {
  readonly #widget: StoredWidget;
  readonly #offers: McpUiHostCapabilities;
  /** Each update replaces the last, so both go every time. */
  readonly #context = { notes: [] as string[], values: [] as string[] };
  readonly #listener: Listener;
  #latest: { values: FieldValue[] | undefined } | undefined;
  #queue = Promise.resolve();

  constructor(widget: StoredWidget, offers: McpUiHostCapabilities, listener: Listener) {
    [this.#widget, this.#offers, this.#listener] = [widget, offers, listener];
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

  /** Only the latest matter, when the user is quicker than the host. `undefined` takes them back. */
  values(values: FieldValue[] | undefined): void {
    const isQueued = this.#latest !== undefined;
    this.#latest = { values };
    if (isQueued || !this.#offers.updateModelContext) return;
    this.#queue = this.#queue
      .then(async () => {
        const values = this.#latest?.values;
        this.#latest = undefined;
        await this.#share(values);
        unsay("unshared");
      })
      .catch((error) => say("unshared", error));
  }

  /** Taking them back needs no server. An empty list is a Reset, if the model may have had any. */
  async #share(values: FieldValue[] | undefined): Promise<void> {
    const { replaces } = this.#widget;
    const isNews = values && (values.length > 0 || (await this.#listener.wasTold()));
    const texts = isNews ? await this.#word({ kind: "values", values, replaces }) : [];
    const isTakenBack = texts.length > 0 && this.#latest && !this.#latest.values;
    if (isTakenBack || `${texts}` === `${this.#context.values}`) return;
    await this.#update({ values: texts });
    if (texts.length > 0) await this.#listener.onTold();
  }

  async #word(said: WidgetRequest): Promise<string[]> {
    const texts = await ask("word", { widget: this.#widget, said }, !/^(report|values)$/.test(said.kind));
    if (said.kind !== "values") this.#listener.onSaid();
    return texts;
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
