// Errors that a library draws in place of its picture, and that only its own markup tells of.

import type { Observation } from "#generated/wire.ts";
import { document, Object } from "../builtins.ts";
import { excerpt } from "../channel.ts";
import { isVisible } from "../elements.ts";
import { isEngaged } from "../guards/engagement.ts";
import { scriptError } from "../measure/faults.ts";
import { probes } from "../measure/measure.ts";

/** For each library: the mark of an error, and its message. */
const MARKS: Record<string, [string, (mark: HTMLElement) => string]> = {
  KaTeX: [
    // It draws a command that it does not know in its colour for errors.
    '.katex-error,.katex-html .text[style*="204, 0, 0"],.katex-html .text[style*="#cc0000"]',
    ({ title, textContent }) => title || `Undefined control sequence: ${textContent}`,
  ],
  MathJax: ["[data-mjx-error]", ({ dataset }) => `${dataset.mjxError}`],
};

function drawnErrors(): Observation[] {
  return Object.entries(MARKS).flatMap(([library, [selector, messageOf]]) =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter(isVisible).map((mark) => ({
      kind: "library-error" as const,
      library,
      subject: excerpt(messageOf(mark), 300),
      detail: excerpt(mark.textContent.trim(), 60),
    })),
  );
}

function emptyPlots(): Observation[] {
  const plots = document.querySelectorAll<HTMLElement & { _fullData?: { visible: unknown }[] }>(
    ".js-plotly-plot",
  );
  return [...plots]
    .filter(({ _fullData: traces }) => traces?.length && traces.every(({ visible }) => visible === false))
    .filter(isVisible)
    .map(({ id }) => ({
      kind: "empty-chart",
      library: "Plotly",
      subject: `#${id}`,
      detail: "no trace has values",
    }));
}

/** For adapters. `cause` is the text in the source that the error is about. */
export function libraryFailed(library: string, error: unknown, cause = ""): void {
  const subject = `${(error as Error | undefined)?.message ?? error}`.replace(/\s+/g, " ");
  // From then on, it may be the user's own text that the library was given.
  if (!isEngaged())
    scriptError({ kind: "library-error", library, subject, detail: excerpt(cause, 60) }, error);
}

export function watchLibraryErrors(): void {
  probes.push({ read: drawnErrors }, { read: emptyPlots });
}
