// Runs in the headless browser's page, and drives the real element there.

import { FRAME_HEIGHT_MAX } from "#generated/limits.ts";
import type { Report, Scheme, Source } from "#generated/wire.ts";
import type { Acceptance, InlayWidget } from "../element/types.ts";

export interface Job {
  tool: string;
  /** The call's argument JSON. */
  json: string;
  sources: Source[];
  /** What the model's edits set. This browser has none of the user's work. */
  state?: Acceptance["state"];
  theme: Scheme;
  width: number;
}

/** A heavy scene can be silent for a few seconds, and then draw. */
const STALL_MS = 8000;

let card: InlayWidget;
let latest: Report;

function find(selector: string, text = ""): HTMLElement | undefined {
  const all = card.shadowRoot?.querySelectorAll<HTMLElement>(selector) ?? [];
  return [...all].find(({ textContent }) => textContent.includes(text));
}

function nextFrame(): Promise<unknown> {
  return new Promise(requestAnimationFrame);
}

const page = {
  /** Resolves to nothing if the widget stops responding. */
  async draw({ tool, json, sources, state, theme }: Job): Promise<Report | undefined> {
    await import(`${location.origin}/inlay.js`);
    document.documentElement.className = theme;
    card = document.createElement("inlay-widget");
    for (const [name, value] of Object.entries({ tool, theme, frameless: "", external: "never" }))
      card.setAttribute(name, value);
    document.body.append(card);
    card.push(json);
    card.accept({ sources, state });
    let watch: ReturnType<typeof setInterval> | undefined;
    return new Promise<Report | undefined>((resolve, reject) => {
      card.addEventListener("inlay-report", ({ detail }) => {
        latest = detail;
        resolve(detail);
      });
      let answeredAt = performance.now();
      watch = setInterval(() => {
        if (card.dataset.state === "failed") reject(new Error(find(".notices,.unloaded")?.textContent));
        else if (!find(".notice", "not responding")) answeredAt = performance.now();
        else if (performance.now() - answeredAt > STALL_MS) resolve(undefined);
      }, 250);
    }).finally(() => clearInterval(watch));
  },

  /** Whether a drawing's text is small because it was fitted. */
  isFitted: (): boolean => find(".panning button") !== undefined,

  isCut: (): boolean => (find(".stage")?.offsetHeight ?? 0) >= FRAME_HEIGHT_MAX,

  /** Leaves only the widget on show, and gives the height that holds it. */
  pose(): number {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".card :is(.header,.body>:not(.stage)){display:none!important}");
    card.shadowRoot?.adoptedStyleSheets.push(sheet);
    const { top, bottom } = find(".stage")?.getBoundingClientRect() ?? new DOMRect();
    return Math.ceil(bottom + top);
  },

  report: (): Report => latest,

  /** What the card's own "Download HTML" gives. */
  async file(): Promise<string> {
    const saving = new Promise<Blob>((resolve) => {
      URL.createObjectURL = (blob): string => {
        resolve(blob as Blob);
        return "javascript:";
      };
    });
    find("[aria-label='More actions']")?.click();
    await nextFrame();
    find(".menu button", "Download HTML")?.click();
    return (await saving).text();
  },

  clear: (): void => card.remove(),
};

export type Page = typeof page;

Object.assign(window, { page });
