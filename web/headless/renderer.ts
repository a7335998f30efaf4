// Draws one widget at a time in a headless browser, which stays open between them.

import { STALLED } from "#generated/limits.ts";
import type { Framing, Report } from "#generated/wire.ts";
import { within } from "../element/fetching.ts";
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
  const isFitted = wanted.picture === true && (await tab.run("fit"));
  const picture = wanted.picture ? await stillPicture(tab, job.width) : undefined;
  const framing = { isFitted, isCut: picture !== undefined && (await tab.run("isCut")) };
  const report = await tab.run("report");
  await tab.run("clear");
  return { report, picture, framing, file };
}

export class Renderer {
  #tab: Tab | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;

  render(job: Job, wanted: Wanted): Promise<Rendered> {
    const rendering = this.#queue.then(() => this.#attempt(job, wanted));
    this.#queue = rendering.catch(() => undefined);
    return rendering;
  }

  readonly close = (): void => {
    clearTimeout(this.#idle);
    this.#tab?.close();
    this.#tab = undefined;
  };

  async #attempt(job: Job, wanted: Wanted): Promise<Rendered> {
    wanted.signal?.throwIfAborted();
    clearTimeout(this.#idle);
    const isWarm = this.#tab !== undefined;
    this.#tab ??= new Tab();
    try {
      const rendered = await within(RENDER_MS, draw(this.#tab, job, wanted), "The widget was not drawn");
      this.#idle = setTimeout(this.close, IDLE_MS).unref();
      return rendered;
    } catch (error) {
      this.close();
      // An earlier widget may have left a loop behind, and this one must not take the blame.
      if (isWarm) return this.#attempt(job, wanted);
      throw error;
    }
  }
}
