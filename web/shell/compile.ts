// Compiles a library while its widget streams. The engine keeps the result by the script's text, and
// the widget's frame shares this one's engine.

import { COMPILE_ONLY, runnable, type SuppliedFile } from "../widget/protocol.ts";

function add(text: string): void {
  document.body.appendChild(Object.assign(document.createElement("script"), { text })).remove();
}

function ignore(event: Event): void {
  event.preventDefault();
}

/** Each text declares a name that is taken here, so the language refuses it before any of it runs. */
export function compile(items: string[]): void {
  addEventListener("error", ignore);
  add(`let ${COMPILE_ONLY}`);
  for (const item of items) {
    const [, { kind, text }]: [string, SuppliedFile] = JSON.parse(item);
    if (kind === "script") add(runnable(text));
  }
  removeEventListener("error", ignore);
}
