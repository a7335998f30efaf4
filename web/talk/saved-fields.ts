// The last reading of each widget's entries, for when it has no frame to ask. docs/talking.md has the format.

import { ENTRIES_KEY_PREFIX, SAVED_KEY_PREFIX, WIDGET_STORAGE_UNITS } from "#generated/limits.ts";
import { cardStorage } from "../element/storage.ts";
import type { Entries } from "../widget/protocol.ts";
import { asEntries } from "./frame.ts";

export interface SavedFields extends Entries {
  /** The user keeps them from the model. */
  isPrivate: boolean;
  /** It has had the entries of the widget that it replaces. */
  hasInherited: boolean;
}

/** Storage may be blocked, and a card may have no id. */
const inMemory = new WeakMap<Element, { id: string | null; saved: SavedFields }>();
let isSwept = false;

function readStored(id: string): Partial<SavedFields> | undefined {
  try {
    return JSON.parse(cardStorage().get(ENTRIES_KEY_PREFIX + id) ?? "");
  } catch {
    return undefined;
  }
}

export function savedFieldsById(id: string | null): SavedFields {
  if (!isSwept) sweep();
  const stored = id ? readStored(id) : undefined;
  const entries = asEntries(stored) ?? { entered: [], withheld: [], identities: [] };
  return { ...entries, isPrivate: stored?.isPrivate === true, hasInherited: stored?.hasInherited === true };
}

export function savedFieldsOf(card: Element): SavedFields {
  const [id, known] = [card.getAttribute("widget-id"), inMemory.get(card)];
  return known && (known.id === id || known.id === null) ? known.saved : savedFieldsById(id);
}

/** These last only as long as their widgets' records, whose total has a limit. */
function sweep(): void {
  isSwept = true;
  const storage = cardStorage();
  for (const key of storage.keys().filter((key) => key.startsWith(ENTRIES_KEY_PREFIX)))
    if (storage.get(key.replace(ENTRIES_KEY_PREFIX, SAVED_KEY_PREFIX)) === undefined) storage.remove(key);
}

export function saveFields(card: Element, change: Partial<SavedFields>): void {
  const [id, saved] = [card.getAttribute("widget-id"), { ...savedFieldsOf(card), ...change }];
  inMemory.set(card, { id, saved });
  if (!id) return;
  const json = JSON.stringify(saved);
  const fitting =
    json.length <= WIDGET_STORAGE_UNITS ? json : JSON.stringify({ ...saved, entered: [], identities: [] });
  cardStorage().set(ENTRIES_KEY_PREFIX + id, fitting);
}
