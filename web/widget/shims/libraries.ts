// Gives scripts the shipped libraries under the names that they ask for.

import {
  Document,
  document,
  encodeURIComponent,
  HTMLLinkElement,
  HTMLScriptElement,
  JSON,
  Object,
  Reflect,
  realm,
  Set,
  String,
} from "../builtins.ts";
import { wrapMethod, wrapSetter } from "../patch.ts";
import { type Boot, IMPORTS_READY } from "../protocol.ts";
import { listen } from "../timing.ts";

type Aliases = NonNullable<Boot["live"]>["aliases"];

/** A module that exports a global, and each of its members. */
function moduleFor(global: string): string {
  const members = Object.keys(Reflect.get(realm, global) ?? {}).filter((name) =>
    /^[a-z_$][\w$]*$/i.test(name),
  );
  const names = [...new Set([...members, global])].filter((name) => name !== "default");
  const exports = names.map((name, i) => `const _${i}=G.${name}??G;export{_${i} as ${name}};`);
  return `data:text/javascript,${encodeURIComponent(`const G=window.${global};export default G;${exports.join("")}`)}`;
}

export function aliasLibraries(aliases: Aliases): void {
  if (aliases.length === 0) return;
  const resolve = (url: unknown): unknown => aliases.find(({ name }) => name === url)?.url || url;
  wrapSetter(HTMLScriptElement.prototype, "src", resolve);
  wrapSetter(HTMLLinkElement.prototype, "href", resolve);
  wrapMethod(HTMLScriptElement.prototype, "setAttribute", (_, [name, value], original) =>
    original(name, resolve(value)),
  );
  wrapMethod(Document.prototype, "write", (_, pieces, original) =>
    original(pieces.join("").replace(/(?:https?:)?\/\/[^"'\s>]+/g, (url) => String(resolve(url)))),
  );
  listen(IMPORTS_READY, () => {
    const imports = aliases.flatMap(({ name, global }) => (global ? [[name, moduleFor(global)]] : []));
    const map = document.createElement("script");
    map.type = "importmap";
    map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
    document.head.append(map);
  });
}
