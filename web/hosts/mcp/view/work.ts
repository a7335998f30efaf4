// A widget's stored work as it passes between views, and the part of it that the server may hold.

import { ENTRIES_KEY_PREFIX, RECORD_KEY_PREFIX, SHARING_KEY_PREFIX } from "#generated/limits.ts";
import { WORK_LENGTH } from "../wire.ts";
import { widgetId } from "./storage.ts";

/** Present once the model's context has held values of this widget, so that a Reset is news. */
export const TOLD_KEY_PREFIX = "inlay:told:";
const RECORD_VERSION = 3;

export interface Work {
  /** The widget's keys in storage, by their prefixes. */
  items: Record<string, string | undefined>;
  /** Some of it was left out, or all of it. */
  lacks?: "some" | "all";
}

export async function workOf(
  resultSeq: number,
  get: (key: string) => Promise<string | undefined>,
): Promise<Work> {
  // The switch comes last, so that it is no older than the work that it guards.
  const items: Work["items"] = {};
  for (const prefix of [TOLD_KEY_PREFIX, ENTRIES_KEY_PREFIX, RECORD_KEY_PREFIX, SHARING_KEY_PREFIX])
    items[prefix] = await get(prefix + widgetId(resultSeq));
  return { items };
}

export function hasRecord({ items }: Work): boolean {
  return (items[RECORD_KEY_PREFIX] ?? items[ENTRIES_KEY_PREFIX]) !== undefined;
}

function isPrivate({ items }: Work): boolean {
  const [setting, entries] = [items[SHARING_KEY_PREFIX], items[ENTRIES_KEY_PREFIX]];
  return setting === undefined ? JSON.parse(entries ?? "{}").isPrivate === true : setting !== "on";
}

/**
 * Threat: a host may log a call, or let its model make one. So the server gets no journal, nothing that
 * is never sent to the model, and no work at all once the user keeps it from the model.
 */
export function forServer(work: Work): string {
  const { [RECORD_KEY_PREFIX]: stored, [ENTRIES_KEY_PREFIX]: entries, ...flags } = work.items;
  const withoutWork = (items: Work["items"]): string =>
    JSON.stringify({ items, lacks: hasRecord(work) ? "all" : undefined } satisfies Work);
  if (isPrivate(work)) return withoutWork({ ...flags, [SHARING_KEY_PREFIX]: "off" });
  const record = JSON.parse(stored ?? "{}");
  if (record.version > RECORD_VERSION) return withoutWork(flags);
  // An earlier release's record is all journal, and has its fields beside it.
  const lent: Work = { items: { ...flags, [ENTRIES_KEY_PREFIX]: entries } };
  if (record.version === RECORD_VERSION) {
    if (record.journal) record.journal.value.json = "";
    lent.items[RECORD_KEY_PREFIX] = JSON.stringify(record, (_, item) => {
      if (!item?.value?.isWithheld) return item;
      lent.lacks = "some";
      return undefined;
    });
  }
  const json = JSON.stringify(lent);
  return json.length <= WORK_LENGTH ? json : withoutWork(flags);
}
