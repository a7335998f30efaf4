// What a page calls in place of `import`. `web/linker/imports.ts` writes the calls.

import { JSON, Map, Object, SyntaxError, TextDecoder, TypeError } from "../builtins.ts";
import { evaluate } from "../inline-script.ts";
import { ABANDONED, blocked } from "../measure/faults.ts";
import type { SuppliedFile } from "../protocol.ts";
import { addFonts, applyOnce } from "./apply.ts";
import { askFor, use } from "./asking.ts";
import { bytesOf, fileWith, named } from "./files.ts";

type Namespace = Record<string, unknown>;

interface Module {
  exports: Namespace;
  isStarted?: boolean;
  /** For one that `isAsync`: its end, and the import that it is waiting for. */
  done?: unknown;
  awaits?: Module;
}

type Body = (module: Module, exports: Namespace, require: typeof namespaceOf) => unknown;

const modules = new Map<string, Module>();

function textOf({ text, isBase64 }: SuppliedFile): string {
  return isBase64 ? new TextDecoder().decode(bytesOf(text)) : text;
}

function moduleOf(id: string): Module {
  const module = modules.get(id) ?? { exports: {} };
  modules.set(id, module);
  return module;
}

function namespaceOf(id: string): Namespace {
  const [file, module] = [fileWith(id), moduleOf(id)];
  if (module.isStarted) return module.exports;
  module.isStarted = true;
  if (file.kind === "data") module.exports = { default: JSON.parse(textOf(file)) };
  else if (file.kind !== "module") applyOnce(id);
  else {
    const text = `function(module,exports,require){${file.text}\n}`;
    const body = evaluate(text, id.replace(/\s/g, "")) as Body | undefined;
    addFonts(id);
    module.done = body?.(module, module.exports, namespaceOf);
  }
  return module.exports;
}

function leadsTo(module: Module | undefined, other: Module): boolean {
  return module !== undefined && (module === other || leadsTo(module.awaits, other));
}

async function runInOrder(ids: string[], importer: Module): Promise<void> {
  for (const id of ids) {
    const module = moduleOf(id);
    if (leadsTo(module, importer)) continue;
    importer.awaits = module;
    namespaceOf(id);
    await module.done;
  }
  importer.awaits = undefined;
}

/** What to wait for before `link`, if any of these may `await`. */
export function ready(specifiers: string[], importer: Module = { exports: {} }): Promise<void> | undefined {
  const ids = specifiers.flatMap((specifier) => named("module", specifier)?.id ?? []);
  const mustWait = ids.length === specifiers.length && ids.some((id) => fileWith(id).isAsync);
  return mustWait ? runInOrder(ids, importer) : undefined;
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
  await ready([specifier]);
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
