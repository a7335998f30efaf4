// Narrows the two ways out that no content security policy covers: WebRTC and preconnect.
//
// This raises the cost and is no guarantee; `docs/security.md` says what remains. A nested frame
// would have fresh globals, so its scripts are turned off. Trusted Types shows us every string
// that becomes markup, by whichever API.

import { Function, Reflect, realm, String } from "../builtins.ts";
import { patchMethod, patchSetter, removeGlobals } from "../patch.ts";
import { showStill } from "../shims/sandbox/nested.ts";
import { NO_SCRIPTS_POLICY } from "./lockdown.ts";
import { isRiskyRel, withoutRiskyAttributes } from "./markup.ts";

interface TrustedTypes {
  createPolicy(
    name: string,
    rules: Record<string, (text: string, type: string, sink: string) => string>,
  ): unknown;
}

const NO_SCRIPTS = `<meta http-equiv=Content-Security-Policy content="${NO_SCRIPTS_POLICY}">`;

// Bound now, because the widget can replace anything on a prototype.
const call = Function.prototype.call;
const lower: (text: string) => string = call.bind(String.prototype.toLowerCase);
const endsWith: (text: string, end: string) => boolean = call.bind(String.prototype.endsWith);

// Each value becomes a string once, since an object could give another the second time.
const markup = (html: unknown): string => withoutRiskyAttributes(`${html}`);
const nested = (html: unknown): string => NO_SCRIPTS + markup(html);

function harmlessRel(value: unknown): string {
  const rel = `${value}`;
  return isRiskyRel(rel) ? "" : rel;
}

export function narrowConnections(): void {
  removeGlobals();
  const trustedTypes: TrustedTypes | undefined = Reflect.get(realm, "trustedTypes");
  trustedTypes?.createPolicy("default", {
    createHTML: (html, _, sink) => (endsWith(sink, "srcdoc") ? nested(html) : markup(html)),
    createScript: (script) => script,
    createScriptURL: (url) => url,
  });
  patchSetter("HTMLLinkElement.prototype.rel", (_, rel, set) => set(harmlessRel(rel)));
  patchMethod("HTMLLinkElement.prototype.setAttribute", (_, [given, value], original) => {
    const name = `${given}`;
    return original(name, lower(name) === "rel" ? harmlessRel(value) : value);
  });
  patchSetter("HTMLIFrameElement.prototype.srcdoc", (frame, given, set) =>
    showStill(frame, given, (html) => set(trustedTypes ? html : nested(html))),
  );
  if (!trustedTypes) patchSetter("Element.prototype.innerHTML", (_, html, set) => set(markup(html)));
}
