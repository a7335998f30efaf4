// The one classifier of secrets. Nothing more is promised, since a script can echo a field anywhere.

import { document, JSON, Map, MutationObserver, realm, Set, WeakMap } from "../builtins.ts";
import { ariaTextOf, FIELDS, labelOf } from "../labels.ts";
import { textIn } from "./fields.ts";
import { holdsCardNumber, isCardNumber, isSecretLabel, marksSecret } from "./secret-text.ts";

const MARKED =
  "[type=password i],[type=file i],[autocomplete*=password i],[autocomplete*=cc- i],[autocomplete*=one-time-code i]";
/** The user types nothing into these. */
const CHOSEN = "select,[type=checkbox i],[type=radio i],[type=range i],[type=color i]";
/** A shorter text would be found in state that has nothing to do with it. */
const SHORTEST = { whole: 3, within: 6 };

/** A "show password" button changes the field's type, or draws it again. It must still not be saved. */
const marked = new Set<Node | string>();
const typeChanges = new MutationObserver(notePasswords);
const named = new WeakMap<Element, boolean>();
/** What is left of a card number as the user deletes it is still a part of one. */
const cardNumbers = new WeakMap<Element, string>();
/** What each secret field holds, and what such fields held before they were emptied or changed. */
const held = new Map<Element, string>();
const earlier = new Set<string>();

function notePasswords(records: MutationRecord[]): void {
  for (const { target, oldValue } of records) if (oldValue?.toLowerCase() === "password") marked.add(target);
}

export function watchPasswords(): void {
  typeChanges.observe(realm.document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

/** Stored keys number the controls that are not marked so. */
export function isMarkedSecret(field: Element): boolean {
  notePasswords(typeChanges.takeRecords());
  const is = field.matches(MARKED) || marked.has(field) || marked.has(field.id);
  if (is && field.id) marked.add(field.id);
  return is;
}

function isNamedSecret(field: HTMLElement): boolean {
  if (!named.has(field)) {
    const label = labelOf(field);
    const attributes = ["name", "id", "placeholder"].map((name) => field.getAttribute(name) ?? "");
    const names = [label, ariaTextOf(field), ...attributes];
    named.set(field, names.some(marksSecret) || (field.localName === "input" && isSecretLabel(label)));
  }
  return named.get(field) === true;
}

function typedIn(field: Element): string {
  return (field as HTMLInputElement).value ?? field.textContent;
}

/** Never stored, and so in no file. */
export function isSecret(field: Element): boolean {
  if (isMarkedSecret(field)) return true;
  if (field.matches(CHOSEN) || !field.matches(FIELDS)) return false;
  const text = typedIn(field);
  if (text.length < 40 && isCardNumber(text)) cardNumbers.set(field, text);
  const isNumber = text !== "" && cardNumbers.get(field)?.startsWith(text);
  if (!isNumber) cardNumbers.delete(field);
  return isNumber || isNamedSecret(field as HTMLElement);
}

/** Never sent to the model. */
export function isWithheld(field: HTMLElement): boolean {
  if (isSecret(field) || field.matches(":autofill")) return true;
  return (
    !field.matches(CHOSEN) && field.matches(FIELDS) && holdsCardNumber(textIn(field as HTMLInputElement))
  );
}

export function noteSecretText(text: string): void {
  earlier.add(text);
}

/** Call it before the widget handles an input, and before a save. Returns the secret fields that hold text. */
export function noteSecretFields(): HTMLElement[] {
  const fields = [...document.querySelectorAll<HTMLElement>(FIELDS)].filter(
    (field) => typedIn(field) !== "" && isSecret(field),
  );
  for (const [field, text] of held) {
    const now = field.isConnected ? typedIn(field) : "";
    // A text that has only grown was not finished.
    if (!now.startsWith(text)) earlier.add(text);
  }
  held.clear();
  for (const field of fields) held.set(field, typedIn(field));
  return fields;
}

/** Each secret so far, also as a script would tidy it. The longest come first. */
export function secretTexts(): string[] {
  const texts = [...held.values(), ...earlier].flatMap((text) => [
    text,
    text.trim(),
    ...(isCardNumber(text) ? [text.replace(/\D/g, "")] : []),
  ]);
  return [...new Set(texts)]
    .filter(({ length }) => length >= SHORTEST.whole)
    .sort((a, b) => b.length - a.length);
}

/** `text` may be JSON, as what a widget stores often is. */
export function withoutSecrets(text: string, secrets: string[]): string {
  let rest = text;
  for (const secret of secrets) {
    if (rest === secret) return "";
    rest = rest.replaceAll(JSON.stringify(secret), '""');
    if (secret.length >= SHORTEST.within) rest = rest.replaceAll(secret, /^\d+$/.test(secret) ? "0" : "");
  }
  return rest;
}
