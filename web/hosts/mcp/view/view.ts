// The card of one call, or a still picture where no card can run.

import type { McpUiHostCapabilities, McpUiInitializeResult } from "@modelcontextprotocol/ext-apps";
import type { Report } from "#generated/wire.ts";
import { startingFrom } from "../../widget-id.ts";
import type { StoredWidget } from "../wire.ts";
import type { Follower } from "./call.ts";
import { EarlierWork, Lender, versionsBefore, watchForSuccessor } from "./carry-over.ts";
import { fetchSource } from "./data.ts";
import { tryFrames } from "./frames.ts";
import { HostContext } from "./host-context.ts";
import { type Listener, ModelChannel } from "./model-channel.ts";
import { pictureOf } from "./picture.ts";
import { type ViewStorage, widgetId } from "./storage.ts";
import { say, unsay, words } from "./words.ts";
import { TOLD_KEY_PREFIX } from "./work.ts";

/** It lets the waiting call go on to the server's own browser. */
const UNDRAWN: Report = {
  findings: [{ code: "not-measured", severity: "note", message: "The view could not draw it." }],
};

export class View implements Follower {
  readonly #card = document.createElement("inlay-widget");
  readonly #hostContext: HostContext;
  readonly #main = document.querySelector("main") as HTMLElement;
  readonly #offers: McpUiHostCapabilities;
  readonly #storage: ViewStorage;
  #lender: Lender | undefined;
  #earlier: EarlierWork | undefined;
  #widget: StoredWidget | undefined;
  #model: ModelChannel | undefined;
  #hasSource = false;
  #hasFrames = true;

  constructor({ hostContext = {}, hostCapabilities = {} }: McpUiInitializeResult, storage: ViewStorage) {
    const card = this.#card;
    // The host sees the stream end.
    card.setAttribute("stall-ms", "0");
    // A host's policy lets a view reach only the sites that its server declared.
    card.setAttribute("external", "never");
    this.#offers = hostCapabilities;
    card.toggleAttribute("shares-values", Boolean(hostCapabilities.updateModelContext));
    card.addEventListener("inlay-report", ({ detail }) => this.#hasFrames && this.#model?.report(detail));
    card.addEventListener("inlay-values", ({ detail }) => {
      this.#model?.values(detail.isShared ? detail.values : undefined);
      // The switch may have changed in another tab.
      void this.#lender?.update();
    });
    this.#storage = storage;
    const lendAfter = (writing: Promise<void>): Promise<void> =>
      writing.finally(() => void this.#lender?.update());
    card.storage = {
      get: (key) => this.#earlier?.get(key) ?? storage.get(key),
      set: (key, text) => lendAfter(storage.set(key, text)),
      remove: (key) => lendAfter(storage.remove(key)),
    };
    this.#hostContext = new HostContext(card, hostContext);
    this.#hostContext.addEventListener("theme", () => void this.#show());
    tryFrames((hasFrames) => {
      this.#hasFrames = hasFrames;
      void this.#show();
    });
  }

  update(args: object): void {
    this.#card.update(args);
    if (this.#hasSource) return;
    this.#hasSource = true;
    void this.#show();
  }

  async accept(widget: StoredWidget, summary?: string): Promise<void> {
    const [card, { resultSeq, edits, state }] = [this.#card, widget];
    [this.#widget, this.#model] = [widget, new ModelChannel(widget, this.#offers, this.#listenerFor(widget))];
    card.remote = this.#model.remote;
    [this.#lender, this.#earlier] = [
      new Lender(widget, this.#storage),
      new EarlierWork(widget, this.#storage),
    ];
    void this.#lender.update();
    card.setAttribute("widget-id", widgetId(resultSeq));
    this.update(widget.args);
    if (!this.#hasFrames) void this.#show();
    watchForSuccessor(widget, () => {
      card.setAttribute("replaced", "");
      this.#model?.values(undefined);
    });
    const versions = versionsBefore(widget).map(({ resultSeq, state }) => ({
      ids: [widgetId(resultSeq)],
      state,
    }));
    try {
      const sources = widget.sources && (await Promise.all(widget.sources.map(fetchSource)));
      card.accept({
        resultSeq,
        edits,
        summary,
        sources,
        ...startingFrom({ ids: [], state }, versions),
      });
    } catch (error) {
      card.reject(`${words().noData} ${(error as Error).message}`);
      this.#model.report(UNDRAWN);
    }
  }

  /** An edit that fails has nothing to show, and the model is about to try again. */
  reject(message: string): void {
    this.#card.reject(message);
    if (!this.#hasSource && message === words().lost) say("lost");
  }

  cut(): void {
    this.#card.cut();
  }

  #listenerFor({ resultSeq }: StoredWidget): Listener {
    const key = TOLD_KEY_PREFIX + widgetId(resultSeq);
    const isTold = async (): Promise<boolean> => (await this.#storage.latest(key)) !== undefined;
    return {
      wasTold: async () => (await isTold()) || ((await this.#earlier?.wasTold()) ?? false),
      onTold: async () => {
        if (!(await isTold())) await this.#card.storage?.set(key, "yes").catch(() => undefined);
      },
      onSaid: () => void this.#lender?.repeat(),
    };
  }

  async #show(): Promise<void> {
    if (!this.#hasSource) return;
    if (this.#hasFrames) {
      for (const name of ["noFrames", "still"] as const) unsay(name);
      if (!this.#card.isConnected) this.#main.replaceChildren(this.#card);
      return;
    }
    this.#card.remove();
    say("noFrames");
    if (!this.#widget) return;
    this.#model?.report(UNDRAWN);
    try {
      const still = await pictureOf(this.#widget, this.#hostContext.theme);
      if (this.#hasFrames) return;
      this.#main.replaceChildren(still);
      say("still");
    } catch (error) {
      if (!this.#hasFrames) say("noFrames", error);
    }
  }
}
