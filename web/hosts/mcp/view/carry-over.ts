// Gets the user's entries from a widget's view to the view of its next version. The two may share no storage.

import { ENTRIES_KEY_PREFIX } from "#generated/limits.ts";
import { cardStorage } from "../../../element/storage.ts";
import { savedFieldsById } from "../../../talk/saved-fields.ts";
import type { Stored, StoredWidget } from "../wire.ts";
import { ask } from "./server.ts";
import { widgetId } from "./storage.ts";
import { say } from "./words.ts";

/** Threat: a host may log a call, or let its model make one. So private entries never go by the server. */
const WITHHELD = JSON.stringify({ isPrivate: true });
const ANSWER_MS = 1500;

/** It reaches the other views only where the host gives them one origin. */
const channel = new BroadcastChannel("inlay");
let offered = "";

function keyOf(resultSeq: number): string {
  return ENTRIES_KEY_PREFIX + widgetId(resultSeq);
}

export function offerEntries(widget: StoredWidget): void {
  const saved = savedFieldsById(widgetId(widget.resultSeq));
  const entries = saved.isPrivate ? WITHHELD : JSON.stringify(saved);
  if (entries === offered) return;
  offered = entries;
  ask("lend", { widget, entries }).catch(() => {
    offered = "";
  });
}

function fromItsView(resultSeq: number): Promise<string | undefined> {
  return new Promise((resolve) => {
    setTimeout(resolve, ANSWER_MS);
    channel.addEventListener("message", ({ data }) => data?.of === resultSeq && resolve(`${data.entries}`));
    channel.postMessage({ wants: resultSeq });
  });
}

export async function fetchEarlierEntries({ resultSeq, replaces }: Stored): Promise<void> {
  if (replaces === undefined || savedFieldsById(widgetId(resultSeq)).hasInherited) return;
  if (cardStorage().get(keyOf(replaces)) !== undefined) return;
  const borrowed = await ask("borrow", { resultSeq: replaces });
  const entries = (borrowed === WITHHELD && (await fromItsView(replaces))) || borrowed;
  if (entries === WITHHELD) say("uncarried");
  if (entries) cardStorage().set(keyOf(replaces), entries);
}

export function watchForSuccessor({ resultSeq, replaces }: Stored, onReplaced: () => void): void {
  const announce = (): void => channel.postMessage({ resultSeq, replaces });
  channel.addEventListener("message", ({ data }) => {
    if (data?.replaces === resultSeq) onReplaced();
    else if (data?.wants === resultSeq)
      channel.postMessage({ of: resultSeq, entries: JSON.stringify(savedFieldsById(widgetId(resultSeq))) });
    // A reopened chat may mount its views in any order.
    else if (replaces !== undefined && data?.resultSeq === replaces) announce();
  });
  announce();
}
