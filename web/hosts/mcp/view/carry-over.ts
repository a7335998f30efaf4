// Gets the user's work from a widget's view to the views of its later versions. They may share no storage.

import { recordKeys } from "../../../element/storage.ts";
import type { Stored, StoredWidget } from "../wire.ts";
import { ask } from "./server.ts";
import { type ViewStorage, widgetId } from "./storage.ts";
import { say } from "./words.ts";
import { forServer, hasRecord, TOLD_KEY_PREFIX, type Work, workOf } from "./work.ts";

const ANSWER_MS = 1500;
/** A slider saves many times a second. */
const PAUSE_MS = 250;
const NO_WORK: Work = { items: {} };

/** It reaches the other views only where the host gives them one origin. */
const channel = new BroadcastChannel("inlay:views");

/** Nearest first. */
export function versionsBefore({ earlier, replaces }: Stored): NonNullable<Stored["earlier"]> {
  return earlier ?? (replaces === undefined ? [] : [{ resultSeq: replaces }]);
}

/** Offers one widget's work to the other views, and keeps the server's copy up to date. */
export class Lender {
  readonly #widget: StoredWidget;
  readonly #storage: ViewStorage;
  #lent: string | undefined;
  #isLending = false;
  #isStale = false;

  constructor(widget: StoredWidget, storage: ViewStorage) {
    [this.#widget, this.#storage] = [widget, storage];
    channel.addEventListener("message", async ({ data }) => {
      if (data?.wants === widget.resultSeq) channel.postMessage({ of: data.wants, work: await this.#read() });
    });
  }

  /** The first call also gives a restarted server the widget, which a collapsed card would not. */
  async update(): Promise<void> {
    this.#isStale = true;
    if (this.#isLending) return;
    this.#isLending = true;
    while (this.#isStale) {
      this.#isStale = false;
      await this.#lend().catch(() => {
        this.#lent = undefined;
      });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    this.#isLending = false;
  }

  /** For when the server may have restarted, and taken the widget back without its work. */
  repeat(): Promise<void> {
    this.#lent = undefined;
    return this.update();
  }

  #read(): Promise<Work> {
    return workOf(this.#widget.resultSeq, (key) => this.#storage.latest(key));
  }

  async #lend(): Promise<void> {
    const work = forServer(await this.#read());
    if (work === this.#lent) return;
    this.#lent = work;
    await ask("lend", { widget: this.#widget, entries: work });
  }
}

function fromItsView(resultSeq: number): Promise<Work | undefined> {
  const signal = AbortSignal.timeout(ANSWER_MS);
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve(undefined));
    channel.addEventListener(
      "message",
      ({ data }) => data?.of === resultSeq && data.work && resolve(data.work),
      { signal },
    );
    channel.postMessage({ wants: resultSeq });
  });
}

async function fromServer(resultSeq: number): Promise<Work | undefined> {
  return JSON.parse((await ask("borrow", { resultSeq })) ?? "null") ?? undefined;
}

/** A view has the latest work, and all of it. The server's is next best. It rejects if neither can be asked. */
async function find(resultSeq: number, storage: ViewStorage): Promise<Work> {
  const beside = await workOf(resultSeq, (key) => storage.get(key));
  if (hasRecord(beside)) return beside;
  const answer = fromItsView(resultSeq);
  const lent = await fromServer(resultSeq).catch(() => undefined);
  if (lent && !lent.lacks) return (await Promise.race([answer, lent])) ?? lent;
  // A reopened chat may mount that view after this one.
  return (await answer) ?? lent ?? (await fromServer(resultSeq)) ?? NO_WORK;
}

/** The earlier versions' keys, as the card reads them. Nothing is fetched until it does. */
export class EarlierWork {
  readonly #seqs: number[];
  readonly #storage: ViewStorage;
  readonly #found: Promise<Work>[] = [];

  constructor(widget: Stored, storage: ViewStorage) {
    [this.#seqs, this.#storage] = [versionsBefore(widget).map(({ resultSeq }) => resultSeq), storage];
  }

  /** Nothing, if the key is no earlier version's. */
  get(key: string): Promise<string | undefined> | undefined {
    const index = this.#seqs.findIndex((seq) => recordKeys(widgetId(seq)).includes(key));
    if (index < 0) return undefined;
    return this.#usable(index).then(
      ({ items }) => items[key.slice(0, -widgetId(this.#seqs[index] ?? 0).length)],
    );
  }

  async wasTold(): Promise<boolean> {
    const all = await Promise.all(this.#seqs.map((_, index) => this.#find(index)));
    return all.some(({ items }) => items[TOLD_KEY_PREFIX] !== undefined);
  }

  #find(index: number): Promise<Work> {
    this.#found[index] ??= find(this.#seqs[index] ?? 0, this.#storage);
    return this.#found[index];
  }

  /** Older work must not take the place of what a nearer version kept from the server. */
  async #usable(index: number): Promise<Work> {
    const nearer = await Promise.all(Array.from({ length: index + 1 }, (_, each) => this.#find(each)));
    const work = nearer.pop() ?? NO_WORK;
    if (nearer.some(({ lacks }) => lacks === "all")) return NO_WORK;
    if (work.lacks && !nearer.some(hasRecord)) say("uncarried");
    return work;
  }
}

export function watchForSuccessor(widget: Stored, onReplaced: () => void): void {
  const [{ resultSeq }, replaces] = [widget, versionsBefore(widget).map(({ resultSeq }) => resultSeq)];
  const announce = (): void => channel.postMessage({ resultSeq, replaces });
  channel.addEventListener("message", ({ data }) => {
    if ([data?.replaces].flat().includes(resultSeq)) onReplaced();
    // A reopened chat may mount its views in any order.
    else if (replaces.includes(data?.resultSeq)) announce();
  });
  announce();
}
