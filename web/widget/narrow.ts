// Narrows the two ways out that no content security policy covers: WebRTC and preconnect.
//
// This raises the cost and is no guarantee; `docs/security.md` says what remains. A nested frame
// would have fresh globals, so its scripts are turned off. Trusted Types shows us every string
// that becomes markup, by whichever API.

import { wrapMethod, wrapSetter } from "./patch.ts";

interface TrustedTypes {
  createPolicy(
    name: string,
    rules: Record<string, (text: string, type: string, sink: string) => string>,
  ): unknown;
}

const NO_SCRIPTS = `<meta http-equiv=Content-Security-Policy content="script-src 'none'">`;
const RISKY = ["srcdoc", "preconnect", "dns-prefetch"];

// Bound now, because the widget can replace anything on a prototype.
const call = Function.prototype.call;
const lower: (text: string) => string = call.bind(String.prototype.toLowerCase);
const indexOf: (text: string, word: string, from: number) => number = call.bind(String.prototype.indexOf);
const slice: (text: string, from: number, to?: number) => string = call.bind(String.prototype.slice);

/** Breaks each risky word with a zero-width joiner, which a reader does not see. */
function defuse(text: string): string {
  let result = text;
  for (let index = 0; index < RISKY.length; index++) {
    const word = RISKY[index] as string;
    if (indexOf(lower(result), word, 0) < 0) continue;
    let out = "";
    for (let at = 0; at < result.length; at++) {
      out += lower(slice(result, at, at + word.length)) === word ? `${result[at]}\u200d` : result[at];
    }
    result = out;
  }
  return result;
}

export function narrowConnections(): void {
  for (const name of Object.getOwnPropertyNames(window)) {
    if (/^(webkit|moz)?RTC/.test(name)) Reflect.deleteProperty(window, name);
  }
  const nested = (html: unknown): string => NO_SCRIPTS + defuse(`${html}`);
  const trustedTypes: TrustedTypes | undefined = Reflect.get(window, "trustedTypes");
  trustedTypes?.createPolicy("default", {
    createHTML: (html, _, sink) => (indexOf(sink, "srcdoc", 0) < 0 ? defuse(html) : nested(html)),
    createScript: (script) => script,
    createScriptURL: (url) => url,
  });
  const defused = (value: unknown): string => defuse(`${value}`);
  wrapSetter(HTMLLinkElement.prototype, "rel", defused);
  wrapMethod(HTMLLinkElement.prototype, "setAttribute", (_, [name, value], original) =>
    original(name, defused(value)),
  );
  if (!trustedTypes) {
    wrapSetter(HTMLIFrameElement.prototype, "srcdoc", nested);
    wrapSetter(Element.prototype, "innerHTML", defused);
  }
}
