// Asks the card for a file that did not come with the document.

import { ADDRESS_UNITS } from "#generated/limits.ts";
import type { Usage } from "#generated/wire.ts";
import { JSON, Map, Promise, Set } from "../builtins.ts";
import { excerpt, sendWithinBudget } from "../channel.ts";
import { fault } from "../measure/faults.ts";
import { keyOf, type Load, type Loaded, type Named } from "../protocol.ts";
import { wait } from "../timing.ts";
import { named, takeItems } from "./files.ts";
import { releaseParser } from "./parser-hold.ts";

const BUDGET_MS = 250;

const answers = new Map<number, (loaded: Loaded) => void>();
const asked = new Map<string, Promise<unknown>>();
const pending = new Set<Promise<unknown>>();
let lastRequest = 0;
let lastAnswers = Promise.resolve();

/** The widget is not shown or measured until this has settled. */
export function awaited<T>(task: Promise<T>): Promise<T> {
  const done = (): unknown => pending.delete(task);
  pending.add(task);
  task.then(done, done);
  return task;
}

export async function allArrived(): Promise<void> {
  while (pending.size > 0) {
    await Promise.allSettled(pending);
    // What has just run may ask for more.
    await wait(0);
  }
}

export function loadOf(usage: Load["usage"], address: string): Load {
  return { usage, subject: excerpt(address.trim(), ADDRESS_UNITS) };
}

export async function ask(load: Load): Promise<Loaded> {
  const request = ++lastRequest;
  const answer = new Promise<Loaded>((resolve) => answers.set(request, resolve));
  lastAnswers = Promise.all([lastAnswers, answer]).then(() => undefined);
  while (!sendWithinBudget({ type: "load", request, text: JSON.stringify(load) })) await wait(BUDGET_MS);
  return answer;
}

export function answerLoad(request: number, loaded: Loaded): void {
  takeItems(`[${loaded.items}]`);
  releaseParser();
  answers.get(request)?.(loaded);
  answers.delete(request);
}

/** A file that is at hand and is now being used, which is when the model should hear of its version. */
export function use(usage: Usage, name: string): Named | undefined {
  const found = named(usage, name);
  const [library, version, got] = found?.substitute ?? [];
  if (library && version && got)
    fault({ kind: "library-version", subject: `${library} ${version}`, detail: got });
  return found;
}

/** Resolves when the card has said whether there is such a file. */
export function askFor(usage: Usage, name: string): Promise<unknown> {
  const key = keyOf(usage, name);
  if (named(usage, name)) return Promise.resolve();
  const asking = asked.get(key) ?? awaited(ask(loadOf(usage, name)));
  asked.set(key, asking);
  return asking;
}

/** Settles once the card has answered all that it has been asked so far. */
export function allAnswered(): Promise<unknown> {
  return lastAnswers;
}
