// The fields whose text never goes to the model.

import { ariaTextOf, labelOf } from "../labels.ts";
import { isSecret, textIn } from "../state/fields.ts";

/** A widget need not mark its secrets as a browser would want. */
const SECRET_NAME =
  /pass(word|code|phrase)|secret|\b(pwd|pin|otp|2fa|cv[vc]2?)\b|(one.?time|verification|security|sms|auth\w*|access|digit).?code|card.?(number|num\b|no\b)|(api|private).?key|(access|auth|bearer|api|session).?token|密码|密钥|口令|卡号|验证码/i;
const CARD_DIGITS = { least: 13, most: 19 };

function isCardNumber(digits: string): boolean {
  const term = (digit: string, index: number): number =>
    index % 2 ? +digit * 2 - (+digit > 4 ? 9 : 0) : +digit;
  const sum = (): number => [...digits].reverse().reduce((sum, each, index) => sum + term(each, index), 0);
  return digits.length >= CARD_DIGITS.least && sum() % 10 === 0;
}

/** A date or a code may be typed right beside it, so every run of whole groups is tried. */
function holdsCardNumber(text: string): boolean {
  return (text.normalize("NFKC").match(/\d+(?:[\s.-]{1,3}\d+)*/g) ?? []).some((figures) => {
    let runs: string[] = [];
    return figures.split(/\D+/).some((group) => {
      runs = [...runs, ""].map((run) => run + group).filter(({ length }) => length <= CARD_DIGITS.most);
      return runs.some(isCardNumber);
    });
  });
}

export function isWithheld(field: HTMLElement): boolean {
  const { name = "", id, type, localName } = field as HTMLInputElement;
  if (/^(checkbox|radio|range)$/.test(type)) return false;
  const label = labelOf(field);
  const words = [label, labelOf(field, ariaTextOf), name, id, field.getAttribute("placeholder")].join(" ");
  return (
    isSecret(field) ||
    field.matches(":autofill") ||
    SECRET_NAME.test(words.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ")) ||
    (localName === "input" && /^(enter (the |your )?)?(code|token)$/i.test(label)) ||
    holdsCardNumber(textIn(field as HTMLInputElement))
  );
}
