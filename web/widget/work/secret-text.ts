// What marks a secret in a name or in a text.

const TERMS =
  /pass(word|code|phrase)|\b(pwd|pin|otp|2fa|cv[vc]2?)\b|(one.?time|verification|security|sms|auth\w*|access|digit).?code|card.?(number|num\b|no\b)|(api|private|secret|access|licen[cs]e|ssh|encryption|open.?ai|anthropic|gemini).?key|^sk-|(access|auth|bearer|api|session).?token|\bsecret(?=\s*($|[(:*?]|answer|code|phrase|token|value))|密码|密钥|口令|卡号|验证码/gi;
/** "Password length" asks about a secret, and holds none. */
const ABOUT_IT =
  /^s?[\s-]*(length|strength|count|size|colou?r|label|name|location|policy|lifetime|expiry|duration|ttl|code\W+(postal|zip)|长度|强度|数量)/i;
const ALONE = /^(enter (the |your )?)?(code|token)$/i;

/** Sixteen to nineteen digits in fours, or as American Express and Diners group theirs. */
const CARD =
  /(?<!\d)(?=([2-8]\d{15,18}|3[47]\d{13}|3[0689]\d{12}|4\d{12}|[2-8]\d{3}(?:[\s.-]{1,3}\d{4}){3}|3\d{3}[\s.-]{1,3}\d{6}[\s.-]{1,3}\d{4,5})(?!\d)([\s.-]{1,3}\d{3}(?!\d))?)/g;

/** `name` is a label, a placeholder, an id or a question. */
export function marksSecret(name: string): boolean {
  const words = name.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").trim();
  return [...words.matchAll(TERMS)].some((term) => !ABOUT_IT.test(words.slice(term.index + term[0].length)));
}

/** For a field of one line, where the word is the whole of its label. */
export function isSecretLabel(label: string): boolean {
  return ALONE.test(label);
}

function passesLuhn(number: string): boolean {
  const term = (digit: string, index: number): number =>
    index % 2 ? +digit * 2 - (+digit > 4 ? 9 : 0) : +digit;
  return (
    [...number.replace(/\D/g, "")].reverse().reduce((sum, each, at) => sum + term(each, at), 0) % 10 === 0
  );
}

/** A date or a code may be typed right beside one, so each run of digits is tried as a start. */
function cardNumbersIn(text: string): string[] {
  const isDecimals = (at: number): boolean => at > 1 && /^\d\.\d{5}/.test(text.slice(at - 2, at + 5));
  return [...text.matchAll(CARD)]
    .filter(({ index }) => !isDecimals(index))
    .flatMap(([, number = "", more = ""]) => [number, number + more].filter(passesLuhn));
}

export function holdsCardNumber(text: string): boolean {
  return cardNumbersIn(text.normalize("NFKC")).length > 0;
}

export function isCardNumber(text: string): boolean {
  const whole = text.normalize("NFKC").trim();
  return whole.length < 40 && cardNumbersIn(whole).includes(whole);
}
