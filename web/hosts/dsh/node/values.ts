// What the user has set in each card, until their next message. It outlives the service, which dsh
// makes again whenever the configuration is saved.

import { randomUUID } from "node:crypto";
import type { FieldValue } from "#generated/wire.ts";

const CARDS_KEPT = 256;
/** The model gets less than this of each. */
const VALUE_LENGTH = 2000;
/** More than any card holds. A longer list is not cut, since the rest would pass for values that were reset. */
const LIST_LENGTH = 2 << 20;

/** It lasts as long as the values do, so a page that hears another gives them again. */
export const HOLDER_ID = randomUUID();

const waiting = new Map<string, { agentId: string; callSeq: number; values: FieldValue[] }>();

/** `null` takes them back, and the model hears nothing. An empty list is a Reset. */
export function holdValues(agentId: string, callSeq: number, values: FieldValue[] | null): void {
  const key = `${agentId} ${callSeq}`;
  const clipped = ({ label, value }: FieldValue): FieldValue => ({
    label: label.slice(0, VALUE_LENGTH),
    value: value.slice(0, VALUE_LENGTH),
  });
  waiting.delete(key);
  const held = values?.map(clipped);
  if (!held || JSON.stringify(held).length > LIST_LENGTH) return;
  waiting.set(key, { agentId, callSeq, values: held });
  for (const oldest of [...waiting.keys()].slice(0, -CARDS_KEPT)) waiting.delete(oldest);
}

export function heldValues(agentId: string): [callSeq: number, values: FieldValue[]][] {
  const own = [...waiting.values()].filter((card) => card.agentId === agentId);
  return own.map(({ callSeq, values }) => [callSeq, values]);
}
