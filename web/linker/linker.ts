// Gets a widget the files that it names. `inlay-linker` says which they are.

import initLinker, { link, Requests, survey } from "#built/linker.js";
import { LINKED_FILES } from "#generated/limits.ts";
import { DATA_GLOBAL } from "#generated/markers.ts";
import type { Errand, Linked, Want } from "#generated/wire.ts";
import { once } from "../element/fetching.ts";
import { servedAs } from "../element/served.ts";
import type { InlayWidget } from "../element/types.ts";
import {
  keyOf,
  type Linkage,
  type Load,
  type Loaded,
  type PreviewStyles,
  withItems,
} from "../widget/protocol.ts";
import { Host } from "./host.ts";
import { readImports } from "./imports.ts";
import { itemOf } from "./item.ts";
import { readSteadily } from "./reading.ts";
import { shelved } from "./shelf.ts";
import { tailwindConfig } from "./tailwind-config.ts";

/** All that one element's page has been given. */
interface Account {
  page: string;
  host: Host;
  /** The card keeps this object, so what is added to it reaches the widget's later documents. */
  linkage?: Linkage;
  requests?: Requests;
}

const accounts = new WeakMap<InlayWidget, Account>();
/** What each element's inert document was last dressed in. */
const worn = new WeakMap<InlayWidget, string>();
const prepared = new WeakMap<InlayWidget, string[]>();

function accountOf(element: InlayWidget, page: string): Account {
  const known = accounts.get(element);
  const account = known?.page === page ? known : { page, host: new Host() };
  accounts.set(element, account);
  return account;
}

/** Collects the items that answer some wants, each once. */
class Delivery {
  readonly items: string[] = [];
  readonly #files = new Map<string, Promise<boolean>>();
  readonly #names = new Set<string>();
  readonly #element: InlayWidget;
  readonly #account: Account | undefined;
  readonly #resolve: InlayWidget["resolve"];

  /** Only a widget that runs may have its host asked. */
  constructor(element: InlayWidget, account?: Account, asksHost = false) {
    [this.#element, this.#account] = [element, account];
    this.#resolve = asksHost ? element.resolve?.bind(element) : undefined;
  }

  async add(wants: Want[]): Promise<string[]> {
    await Promise.all(wants.map((want) => this.#answer(want)));
    return this.items;
  }

  async #answer({ name, usage, file, substitute, askHost, isImplied }: Want): Promise<void> {
    const key = keyOf(usage, name);
    if (this.#names.has(key) || this.#names.add(key).size > LINKED_FILES) return;
    if (file && (await this.#ship(file))) {
      // The browser knows an import by the address that the page's import map gives it.
      for (const known of new Set([key, keyOf(usage, askHost ?? name)]))
        this.items.push(itemOf(known, { id: file, substitute, isImplied }));
    } else if (askHost && this.#account) {
      const resolved = await this.#account.host.file(askHost, usage, this.#resolve);
      if (!resolved) return;
      const id = `${usage}:${askHost}`;
      this.items.push(itemOf(id, resolved.file), itemOf(key, { id, substitute: null, isImplied }));
      await this.add(wantsOf(this.#account, resolved.imports, "module"));
    }
  }

  async #ship(id: string): Promise<boolean> {
    const known = this.#files.get(id);
    if (known) return known;
    const fetching = shelved(id, this.#element.getAttribute("libraries-url"));
    this.#files.set(
      id,
      fetching.then(Boolean, () => false),
    );
    const file = await fetching;
    if (!file) return false;
    this.items.push(file.item);
    await Promise.all(file.needs.map((need) => this.#ship(need)));
    return true;
  }
}

function wantsOf(account: Account, names: string[], usage: string): Want[] {
  account.requests ??= new Requests(account.page);
  const { requests } = account;
  return names.flatMap((name) => JSON.parse(requests.want(`${name}`, JSON.stringify(`${usage}`))) ?? []);
}

function remember(linkage: Linkage | undefined, items: string[]): void {
  if (linkage) linkage.items = withItems(linkage.items, items);
}

async function linkPage(element: InlayWidget, source: string, asksHost: boolean): Promise<Linkage> {
  const account = accountOf(element, source);
  const read = (script: string, isModule: boolean): string => JSON.stringify(readImports(script, isModule));
  const { page, wants }: Linked = JSON.parse(link(source, read));
  const items = await new Delivery(element, account, asksHost).add(wants);
  account.linkage ??= { page, items: [] };
  if (source.includes(DATA_GLOBAL))
    account.linkage.dataScript = (await import("./talk.js")).dataScript(element, source);
  remember(account.linkage, items);
  return account.linkage;
}

async function load(element: InlayWidget, json: string): Promise<Loaded> {
  const account = accounts.get(element);
  const request = requestIn(json);
  if (!account || !request) return { items: [] };
  const reading = "script" in request ? readImports(`${request.script}`, true) : undefined;
  const wants =
    "script" in request
      ? wantsOf(account, reading?.imports.slice(0, LINKED_FILES) ?? [], "module")
      : wantsOf(account, [request.name], request.usage);
  const items = await new Delivery(element, account, true).add(wants);
  remember(account.linkage, items);
  return { items, script: reading?.text };
}

/** Nonsense from a frame must not read as a failure of ours. */
function requestIn(json: string): Load | undefined {
  try {
    const request = JSON.parse(json);
    const isText = (key: string): boolean => typeof request[key] === "string";
    return ("script" in request ? isText("script") : isText("name") && isText("usage")) ? request : undefined;
  } catch {
    return undefined;
  }
}

async function dress(element: InlayWidget, source: string, document: number): Promise<PreviewStyles> {
  const wants: Want[] = JSON.parse(survey(source));
  const styles = wants.filter(({ dresses }) => dresses);
  const items = await new Delivery(element).add(styles);
  const config = styles.some(({ usage }) => usage === "script") ? tailwindConfig(source) : undefined;
  const outfit = JSON.stringify([document, styles, config]);
  const names = wants.flatMap(({ name, file }) => (file ? [name] : []));
  if (worn.get(element) === outfit) return { names };
  worn.set(element, outfit);
  return { names, files: { items: `[${items}]`, tailwindConfig: config } };
}

async function prepare(element: InlayWidget, source: string): Promise<Loaded> {
  const items = await new Delivery(element).add(JSON.parse(survey(source)));
  const before = prepared.get(element) ?? [];
  prepared.set(element, withItems(before, items));
  return { items: items.filter((item) => !before.includes(item)) };
}

function loadWasm(): Promise<unknown> {
  const url = servedAs("linker.wasm") ?? new URL("./linker.wasm", import.meta.url);
  return once("linker", async () =>
    initLinker({ module_or_path: await (await readSteadily(url)).arrayBuffer() }),
  );
}

export async function perform(
  element: InlayWidget,
  errand: Errand,
  text: string,
  document: number,
): Promise<PreviewStyles | Linkage | Loaded> {
  await loadWasm();
  if (errand === "prepare") return prepare(element, text);
  if (errand === "dress") return dress(element, text, document);
  return errand === "link" ? linkPage(element, text, true) : load(element, text);
}

/** For an exported file: what ships, and what the widget has already had. */
export async function linkageForFile(element: InlayWidget, page: string): Promise<Linkage> {
  await loadWasm();
  return linkPage(element, page, false);
}
