// What a page calls in place of `import`. `web/linker/imports.ts` writes the calls.

import { JSON, Map, Object, SyntaxError, TextDecoder, TypeError } from "../builtins.ts";
import { evaluate } from "../inline-script.ts";
import { ABANDONED, blocked } from "../measure/faults.ts";
import type { SuppliedFile } from "../protocol.ts";
import { addFonts, applyOnce } from "./apply.ts";
import { askFor, use } from "./asking.ts";
import { bytesOf, fileWith } from "./files.ts";

type Namespace = Record<string, unknown>;
type Body = (module: { exports: Namespace }, exports: Namespace, require: typeof namespaceOf) => void;

const modules = new Map<string, { exports: Namespace }>();

function textOf({ text, isBase64 }: SuppliedFile): string {
  return isBase64 ? new TextDecoder().decode(bytesOf(text)) : text;
}

function namespaceOf(id: string): Namespace {
  const known = modules.get(id);
  if (known) return known.exports;
  const [file, module] = [fileWith(id), { exports: {} }];
  modules.set(id, module);
  if (file.kind === "data") module.exports = { default: JSON.parse(textOf(file)) };
  else if (file.kind !== "module") applyOnce(id);
  else {
    const text = `function(module,exports,require){${file.text}\n}`;
    const body = evaluate(text, id.replace(/\s/g, "")) as Body | undefined;
    addFonts(id);
    body?.(module, module.exports, namespaceOf);
  }
  return module.exports;
}

/** As in a browser, a script runs none of its imports unless it can have them all. */
export function link(imports: [specifier: string, names: string[]][]): Namespace[] {
  const missing = imports.filter(([specifier]) => !use("module", specifier));
  for (const [specifier] of missing) blocked(specifier);
  if (missing.length > 0) throw ABANDONED;
  return imports.map(([specifier, names]) => {
    const namespace = namespaceOf(use("module", specifier)?.id ?? "");
    const absent = names.find((name) => !(name in namespace));
    if (absent === undefined) return namespace;
    throw new SyntaxError(`The requested module '${specifier}' does not provide an export named '${absent}'`);
  });
}

export async function importModule(given: unknown): Promise<unknown> {
  const specifier = `${given}`;
  if (/^(data|blob):/.test(specifier)) return import(specifier);
  await askFor("module", specifier);
  const found = use("module", specifier);
  if (found) return namespaceOf(found.id);
  blocked(specifier);
  throw new TypeError(`Failed to fetch dynamically imported module: ${specifier}`);
}

export function expose(namespace: Namespace, getters: Record<string, () => unknown>): void {
  for (const [name, get] of Object.entries(getters))
    Object.defineProperty(namespace, name, { get, enumerable: true });
}

export function exposeAll(namespace: Namespace, other: Namespace): void {
  for (const name of Object.keys(other))
    if (name !== "default" && !(name in namespace)) expose(namespace, { [name]: () => other[name] });
}
