// Errors that a widget catches and only logs. Nobody reads a frame's console.

import { DOMException, Error, String } from "../builtins.ts";
import { isEngaged } from "../guards/engagement.ts";
import { isolated } from "../isolation.ts";
import { patchMethod } from "../patch.ts";
import { scriptError } from "./faults.ts";

/** Only a mistake in the code throws these. Once the user is at work, any other may be about their input. */
const MISTAKE = /^(Type|Reference)Error/;
/** React's advice to developers. */
const WARNING = /^Warning: /;

function note(level: string, given: unknown[]): void {
  const error = given.find((part) => part instanceof Error);
  if (!error && level !== "error") return;
  const text = given.map(String).join(" ");
  const isFailure =
    level === "error" && !isEngaged() && !WARNING.test(text) && !(error instanceof DOMException);
  // A library that logs its own error below the level of one has dealt with it.
  const isOwn = level === "error" || /.*:\d+:\d+/.exec(`${error?.stack}`)?.[0].includes("srcdoc");
  if (isFailure || (isOwn && MISTAKE.test(String(error))))
    scriptError({ kind: "logged-error", subject: text }, error ?? new Error());
}

export function watchConsole(): void {
  for (const level of ["error", "warn", "log"] as const)
    patchMethod(`console.${level}`, (_, given, original) => {
      isolated(note)(level, given);
      return original(...given);
    });
}
