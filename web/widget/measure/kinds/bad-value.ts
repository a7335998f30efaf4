// A sum gone wrong, which raises no error.

import type { Observation } from "#generated/wire.ts";
import { document, Math } from "../../builtins.ts";
import { isVisible } from "../../elements.ts";
import { about } from "../observation.ts";
import type { Label } from "../scene.ts";

const BAD_VALUE =
  /(?<![a-z])(NaN(?![A-Z])|undefined(?![a-z]))|\[object \w+\]|Invalid Date|(?<=^|[$£€¥-]|: )Infinity(?! ?[A-Z]|[a-z])/;

/** The card leaves out those that are the author's own words. */
export function badValues(labels: Label[]): Observation[] {
  const fields = [...document.querySelectorAll("input,select")] as HTMLInputElement[];
  const values = fields
    .filter(isVisible)
    .map((element) => ({ element, text: element.type === "password" ? "" : element.value }));
  return [...labels, ...values].flatMap((label) => {
    const { 0: detail, index = 0 } = BAD_VALUE.exec(label.text) ?? {};
    const text = label.text.slice(Math.max(0, index - 20));
    return detail ? [{ ...about("bad-value", { ...label, text }), detail }] : [];
  });
}
