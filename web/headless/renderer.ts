// Draws widgets in turn in a headless browser, which stays open between them. Those behind a slow
// one go on in another browser.

import { STALLED } from "#generated/limits.ts";
import type { Framing, Report } from "#generated/wire.ts";
import { within } from "../element/fetching.ts";
import { Ended } from "./browser.ts";
import type { Job } from "./page.ts";
import { Tab } from "./tab.ts";

export type { Job };

export interface Wanted {
  picture?: boolean;
  file?: boolean;
  /** A job that is still waiting for its turn is dropped. */
  signal?: AbortSignal;
}

export interface Rendered {
  report: Report;
  /** A PNG, in base64. */
  picture?: string;
  framing: Framing;
  /** An HTML file that runs by itself. */
  file?: string;
}

export class Stalled extends Error {
  constructor() {
    super(STALLED);
  }
}

export const DEFAULT_WIDTH = 720;
export const WIDTHS = { least: 200, most: 4000 };
const WINDOW_HEIGHT = 900;
const RENDER_MS = 30_000;
const FILE_MS = 5000;
const IDLE_MS = 5 * 60_000;
/** A widget that takes longer than this may be looping. */
const TURN_MS = 5000;
const BROWSERS = 4;
/** An entrance is over by then, and what still moves always will. */
const STILL_MS = 1500;

/** A chart that is still growing would show wrong figures. */
async function stillPicture(tab: Tab, width: number): Promise<string> {
  let last: string | undefined;
  for (const end = performance.now() + STILL_MS; ; ) {
    const [height, isLast] = [await tab.run("pose"), performance.now() > end];
    if (height > WINDOW_HEIGHT) await tab.resize(width, height);
    const picture = await tab.screenshot(width, height);
    if (picture === last || isLast) return picture;
    last = picture;
  }
}

async function draw(tab: Tab, job: Job, wanted: Wanted): Promise<Rendered> {
  await tab.resize(job.width, WINDOW_HEIGHT);
  if (!(await tab.run("draw", job))) throw new Stalled();
  // The report and the picture are worth having without it.
  const file = wanted.file ? await within(FILE_MS, tab.run("file")).catch(() => undefined) : undefined;
  const isFitted = wanted.picture === true && (await tab.run("isFitted"));
  const picture = wanted.picture ? await stillPicture(tab, job.width) : undefined;
  const framing = { isFitted, isCut: picture !== undefined && (await tab.run("isCut")) };
  return { report: await tab.run("report"), picture, framing, file };
}

export class Renderer {
  /** Each settles when its browser is free again, or closed. */
  readonly #busy = new Map<Tab, Promise<void>>();
  #warm: Tab | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;

  render(job: Job, wanted: Wanted): Promise<Rendered> {
    return new Promise((resolve, reject) => {
      this.#queue = this.#queue.then(() => this.#takeTurn(job, wanted, resolve, reject)).catch(reject);
    });
  }

  readonly close = (): void => {
    for (const tab of this.#busy.keys()) tab.close();
    this.#closeWarm();
  };

  readonly #closeWarm = (): void => {
    clearTimeout(this.#idle);
    this.#warm?.close();
    this.#warm = undefined;
  };

  /** Resolves when the next job may start. */
  async #takeTurn(
    job: Job,
    wanted: Wanted,
    resolve: (rendered: Rendered) => void,
    reject: (error: unknown) => void,
  ): Promise<void> {
    if (this.#busy.size >= BROWSERS) await Promise.race(this.#busy.values());
    wanted.signal?.throwIfAborted();
    const [isWarm, tab] = [this.#warm !== undefined, this.#warm ?? new Tab()];
    clearTimeout(this.#idle);
    this.#warm = undefined;
    const drawing = within(RENDER_MS, draw(tab, job, wanted), "The widget was not drawn");
    // A browser that was kept may have ended meanwhile, and this widget must not take the blame.
    const isWorthRetrying = (error: unknown): boolean => isWarm && error instanceof Ended;
    drawing.then(resolve, (error) =>
      isWorthRetrying(error) ? this.render(job, wanted).then(resolve, reject) : reject(error),
    );
    const done = drawing
      .then(() => tab.clear())
      .then(() => this.#keep(tab), tab.close)
      .finally(() => this.#busy.delete(tab));
    this.#busy.set(tab, done);
    await within(TURN_MS, done).catch(() => undefined);
  }

  #keep(tab: Tab): void {
    this.#closeWarm();
    this.#warm = tab;
    this.#idle = setTimeout(this.#closeWarm, IDLE_MS).unref();
  }
}
