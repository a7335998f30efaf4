// Narrows the two ways out that no content security policy covers: WebRTC and preconnect.
//
// This raises the cost and is no guarantee; `docs/security.md` says what remains. A nested frame
// would have fresh globals, so its scripts are turned off. Trusted Types shows us every string
// that becomes markup. In an engine without them, each way of making markup is wrapped.

import { Document, Function, Object, Reflect, realm, String, XMLSerializer } from "../builtins.ts";
import { patchMethod, patchReading, patchSetter, removeGlobals } from "../patch.ts";
import { showStill } from "../shims/sandbox/nested.ts";
import { guardAttributes } from "./attributes.ts";
import { NO_SCRIPTS_POLICY } from "./lockdown.ts";
import { withoutRiskyAttributes } from "./markup.ts";

interface TrustedTypes {
  createPolicy(
    name: string,
    rules: Record<string, (text: string, type: string, sink: string) => string>,
  ): unknown;
}

const NO_SCRIPTS = `<meta http-equiv=Content-Security-Policy content="${NO_SCRIPTS_POLICY}">`;
const MARKUP_SETTERS = [
  "Element.prototype.innerHTML",
  "Element.prototype.outerHTML",
  "ShadowRoot.prototype.innerHTML",
] as const;
/** Each takes the markup first. */
const MARKUP_METHODS = [
  "Element.prototype.setHTMLUnsafe",
  "ShadowRoot.prototype.setHTMLUnsafe",
  "Document.parseHTMLUnsafe",
  "DOMParser.prototype.parseFromString",
  "Range.prototype.createContextualFragment",
] as const;

// Bound now, because the widget can replace anything on a prototype.
const call = Function.prototype.call;
const endsWith: (text: string, end: string) => boolean = call.bind(String.prototype.endsWith);
const serializer = new XMLSerializer();
const serialize = serializer.serializeToString.bind(serializer);
const isDocument: (value: unknown) => value is Document = call.bind(
  Object.prototype.isPrototypeOf,
  Document.prototype,
) as never;
const trustedTypes: TrustedTypes | undefined = Reflect.get(realm, "trustedTypes");

// Each value becomes a string once, since an object could give another the second time.
const markup = (html: unknown): string => withoutRiskyAttributes(`${html}`);
const nested = (html: unknown): string => NO_SCRIPTS + markup(html);

/** For a wrapper elsewhere of something that takes markup. */
export function guardedMarkup(html: unknown): unknown {
  return trustedTypes ? html : markup(html);
}

let rewrite = (html: string): string => html;

/** Changes what `document.write` is given, before it is guarded. */
export function rewriteWritten(change: typeof rewrite): void {
  rewrite = change;
}

function wrapMarkupSinks(): void {
  for (const member of MARKUP_SETTERS)
    patchSetter(member, (_, html, set) => set(markup(html === null ? "" : html)));
  for (const member of MARKUP_METHODS)
    patchMethod(member, (_, given, original) => original(markup(given[0]), given[1]));
  patchMethod("Element.prototype.insertAdjacentHTML", (_, given, original) =>
    original(given[0], markup(given[1])),
  );
}

/** A request for one of the widget's own blobs can parse it as a document, unseen by Trusted Types. */
function guardParsedResponses(): void {
  for (const member of ["XMLHttpRequest.prototype.response", "XMLHttpRequest.prototype.responseXML"] as const)
    patchReading(member, (request, original) => {
      const response = original(request);
      const text = isDocument(response) ? serialize(response) : "";
      return markup(text) === text ? response : null;
    });
}

export function narrowConnections(): void {
  removeGlobals();
  trustedTypes?.createPolicy("default", {
    createHTML: (html, _, sink) => (endsWith(sink, "srcdoc") ? nested(html) : markup(html)),
    createScript: (script) => script,
    createScriptURL: (url) => url,
  });
  // The frame allows no other policy, so a library's gives plain strings, which ours then sees.
  patchMethod("TrustedTypePolicyFactory.prototype.createPolicy", (_, [name, rules]) => ({
    name,
    ...Object(rules),
  }));
  const asSrcdoc = (html: unknown): unknown => (trustedTypes ? html : nested(html));
  guardAttributes(asSrcdoc);
  patchSetter("HTMLIFrameElement.prototype.srcdoc", (frame, given, set) =>
    showStill(frame, given, (html) => set(asSrcdoc(html))),
  );
  for (const method of ["write", "writeln"] as const)
    patchMethod(`Document.prototype.${method}`, (_, pieces, original) =>
      original(guardedMarkup(rewrite(pieces.join("")))),
    );
  guardParsedResponses();
  if (!trustedTypes) wrapMarkupSinks();
}
