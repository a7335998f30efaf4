// Gets a widget the files that it names. `inlay-linker` says which they are.

import initLinker, { link, mayReadTables, mayReadText, Requests, scan } from "#built/linker.js";
import { LINKED_FILES } from "#generated/limits.ts";
import type { FileRequest, LinkedPage, LinkerRequest } from "#generated/wire.ts";
import { download } from "../element/download.ts";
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
import { readImports } from "./imports.ts";
import { itemOf } from "./item.ts";
import { cachedFile } from "./library-cache.ts";
import { ResolvedFiles } from "./resolved-files.ts";
import { tailwindConfig } from "./tailwind-config.ts";

/** All that one element's page has been given. */
interface PageState {
  page: string;
  resolved: ResolvedFiles;
  /** The card keeps this object, so what is added to it reaches the widget's later documents. */
  linkage?: Linkage;
  answers?: Requests;
}

const pageStates = new WeakMap<InlayWidget, PageState>();
/** What each element's inert document was last styled with. */
const lastStyles = new WeakMap<InlayWidget, string>();
const precompiled = new WeakMap<InlayWidget, string[]>();

function pageStateOf(element: InlayWidget, page: string): PageState {
  const known = pageStates.get(element);
  const state = known?.page === page ? known : { page, resolved: new ResolvedFiles() };
  pageStates.set(element, state);
  return state;
}

/** Collects the items that answer some requests, each once. */
class ItemCollector {
  readonly items: string[] = [];
  readonly #files = new Map<string, Promise<boolean>>();
  readonly #names = new Set<string>();
  readonly #element: InlayWidget;
  readonly #state: PageState | undefined;
  readonly #resolve: InlayWidget["resolve"];

  /** Only a widget that runs may have its host asked. */
  constructor(element: InlayWidget, state?: PageState, asksHost = false) {
    [this.#element, this.#state] = [element, state];
    this.#resolve = asksHost ? element.resolve?.bind(element) : undefined;
  }

  async add(requests: FileRequest[]): Promise<string[]> {
    await Promise.all(requests.map((request) => this.#answer(request)));
    return this.items;
  }

  async #answer({ name, usage, file, substitute, askHost, isImplied }: FileRequest): Promise<void> {
    const key = keyOf(usage, name);
    if (this.#names.has(key) || this.#names.add(key).size > LINKED_FILES) return;
    if (file && (await this.#ship(file))) {
      // The browser knows an import by the address that the page's import map gives it.
      for (const known of new Set([key, keyOf(usage, askHost ?? name)]))
        this.items.push(itemOf(known, { id: file, substitute, isImplied }));
    } else if (askHost && this.#state) {
      const resolved = await this.#state.resolved.file(askHost, usage, this.#resolve);
      if (!resolved) return;
      const id = `${usage}:${askHost}`;
      this.items.push(itemOf(id, resolved.file), itemOf(key, { id, substitute: null, isImplied }));
      await this.add(requestsOf(this.#state, resolved.imports, "module"));
    }
  }

  async #ship(id: string): Promise<boolean> {
    const known = this.#files.get(id);
    if (known) return known;
    const fetching = cachedFile(id, this.#element.getAttribute("libraries-url"));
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

function requestsOf(state: PageState, names: string[], usage: string): FileRequest[] {
  state.answers ??= new Requests(state.page);
  const { answers } = state;
  return names.flatMap((name) => JSON.parse(answers.request(`${name}`, JSON.stringify(`${usage}`))) ?? []);
}

function remember(linkage: Linkage | undefined, items: string[]): void {
  if (linkage) linkage.items = withItems(linkage.items, items);
}

async function linkPage(element: InlayWidget, source: string, asksHost: boolean): Promise<Linkage> {
  const state = pageStateOf(element, source);
  const read = (script: string, isModule: boolean): string => JSON.stringify(readImports(script, isModule));
  const { page, requests }: LinkedPage = JSON.parse(link(source, read));
  const items = await new ItemCollector(element, state, asksHost).add(requests);
  state.linkage ??= { page, items: [] };
  const wanted = { text: mayReadText(source), tables: mayReadTables(source) };
  if (wanted.text || wanted.tables)
    await (await import("./data.js")).addData(state.linkage, element.accepted?.sources ?? [], wanted);
  remember(state.linkage, items);
  return state.linkage;
}

async function load(element: InlayWidget, json: string): Promise<Loaded> {
  const state = pageStates.get(element);
  const request = requestIn(json);
  if (!state || !request) return { items: [] };
  const rewritten = "script" in request ? readImports(`${request.script}`, true) : undefined;
  const requests =
    "script" in request
      ? requestsOf(state, rewritten?.imports.slice(0, LINKED_FILES) ?? [], "module")
      : requestsOf(state, [request.name], request.usage);
  const items = await new ItemCollector(element, state, true).add(requests);
  remember(state.linkage, items);
  return { items, script: rewritten?.text };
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

async function previewStyles(
  element: InlayWidget,
  source: string,
  document: number,
  withDiagrams: boolean,
): Promise<PreviewStyles> {
  const requests: FileRequest[] = JSON.parse(scan(source));
  const styles = requests.filter(
    ({ stylesPreview, drawsDiagrams }) => stylesPreview || (drawsDiagrams && withDiagrams),
  );
  const items = await new ItemCollector(element).add(styles);
  const config = styles.some(({ usage }) => usage === "script") ? tailwindConfig(source) : undefined;
  const signature = JSON.stringify([document, styles, config]);
  const names = requests.flatMap(({ name, file }) => (file ? [name] : []));
  if (lastStyles.get(element) === signature) return { names };
  lastStyles.set(element, signature);
  return { names, files: { items: `[${items}]`, tailwindConfig: config } };
}

async function precompile(element: InlayWidget, source: string): Promise<Loaded> {
  const items = await new ItemCollector(element).add(JSON.parse(scan(source)));
  const before = precompiled.get(element) ?? [];
  precompiled.set(element, withItems(before, items));
  return { items: items.filter((item) => !before.includes(item)) };
}

function loadWasm(): Promise<unknown> {
  const url = servedAs("linker.wasm") ?? new URL("./linker.wasm", import.meta.url);
  return once("linker", async () =>
    initLinker({ module_or_path: await (await download(url)).arrayBuffer() }),
  );
}

export async function perform(
  element: InlayWidget,
  kind: LinkerRequest,
  text: string,
  document: number,
): Promise<PreviewStyles | Linkage | Loaded> {
  await loadWasm();
  if (kind === "precompile") return precompile(element, text);
  if (kind === "preview-styles" || kind === "preview-diagrams")
    return previewStyles(element, text, document, kind === "preview-diagrams");
  return kind === "link" ? linkPage(element, text, true) : load(element, text);
}

/** For an exported file: what ships, and what the widget has already had. */
export async function linkageForFile(element: InlayWidget, page: string): Promise<Linkage> {
  await loadWasm();
  return linkPage(element, page, false);
}
