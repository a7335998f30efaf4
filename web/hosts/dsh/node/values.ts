// What the user has set in each card, until their next message. It outlives the service, which dsh
// makes again whenever the configuration is saved.

import type { FieldValue } from "#generated/wire.ts";

const CARDS_KEPT = 256;
/** The model gets less than this of each. */
const VALUE_LENGTH = 2000;
const MOST_VALUES = 500;

const waiting = new Map<string, { agentId: string; callSeq: number; values: FieldValue[] }>();

export function holdValues(agentId: string, callSeq: number, values: FieldValue[]): void {
  const key = `${agentId} ${callSeq}`;
  const clipped = ({ label, value }: FieldValue): FieldValue => ({
    label: label.slice(0, VALUE_LENGTH),
    value: value.slice(0, VALUE_LENGTH),
  });
  waiting.delete(key);
  waiting.set(key, { agentId, callSeq, values: values.slice(0, MOST_VALUES).map(clipped) });
  for (const oldest of [...waiting.keys()].slice(0, -CARDS_KEPT)) waiting.delete(oldest);
}

export function heldValues(agentId: string): [callSeq: number, values: FieldValue[]][] {
  const own = [...waiting.values()].filter((card) => card.agentId === agentId);
  return own.map(({ callSeq, values }) => [callSeq, values]);
}
