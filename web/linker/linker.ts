// Gets a widget the files that it names. `inlay-linker` says which they are.

import initLinker, { link, mayReadTables, mayReadText, scan } from "#built/linker.js";
import { LINKED_FILES } from "#generated/limits.ts";
import type { FileRequest, LinkedPage, LinkerRequest, OutsideFile } from "#generated/wire.ts";
import type { InlayWidget } from "../element/types.ts";
import {
  type Linkage,
  type Load,
  type Loaded,
  OUTSIDE_KEY,
  type PreviewStyles,
  withItems,
} from "../widget/protocol.ts";
import { Collector, dataFile } from "./collector.ts";
import { readImports } from "./imports.ts";
import { itemOf } from "./item.ts";
import type { Occasion } from "./outside/files.ts";
import { allow } from "./outside/store.ts";
import { PageState } from "./page-state.ts";
import { tailwindConfig } from "./tailwind-config.ts";

const pageStates = new WeakMap<InlayWidget, PageState>();
/** What each element's inert document was last styled with. */
const lastStyles = new WeakMap<InlayWidget, string>();
const precompiled = new WeakMap<InlayWidget, string[]>();

function pageStateOf(element: InlayWidget, page: string): PageState {
  const known = pageStates.get(element);
  const state = known?.page === page ? known : new PageState(element, page);
  pageStates.set(element, state);
  return state;
}

function tileHostsOf(element: InlayWidget, state: PageState): string {
  return (state.outside.mayAsk && element.getAttribute("tile-hosts")) || "";
}

async function linkPage(element: InlayWidget, state: PageState, occasion: Occasion): Promise<Linkage> {
  const read = (script: string, isModule: boolean): string =>
    JSON.stringify(readImports(script, isModule, state));
  const { page, requests }: LinkedPage = JSON.parse(link(state.page, read));
  const collector = new Collector(element, occasion, state);
  const { embedded, items } = collector;
  await collector.add(requests);
  const tileHosts = tileHostsOf(element, state);
  const outside = {
    count: state.outside.count,
    tiles: tileHosts ? state.answers.tileTemplates(tileHosts) : [],
  };
  const linkage: Linkage = {
    page: embedded.size > 0 ? state.answers.embedInPage(page, embedded) : page,
    items: withItems([], [itemOf(OUTSIDE_KEY, outside), ...items]),
  };
  const wanted = { text: mayReadText(state.page), tables: mayReadTables(state.page) };
  if (wanted.text || wanted.tables)
    await (await import("./data.js")).addData(linkage, element.accepted?.sources ?? [], wanted);
  if (occasion === "start") {
    [state.linkage, state.missing] = [linkage, state.outside.mayAsk ? collector.missing : []];
    if (state.missing.length > 0) linkage.missing = JSON.stringify(state.missing);
  }
  return linkage;
}

/** The user has agreed to what the card showed them. */
function allowMissing({ missing }: PageState): Promise<void> {
  const shown = missing.filter(({ problem }) => !problem).map(({ file }) => file);
  return allow(
    shown.map(({ address }) => address),
    [...new Set(shown.flatMap(({ hosts }) => hosts))],
  );
}

async function loadTile(element: InlayWidget, state: PageState, address: string): Promise<Loaded> {
  const tile: OutsideFile | null = JSON.parse(state.answers.tile(address, tileHostsOf(element, state)));
  const blob = tile && (await state.outside.tile(tile).catch(() => undefined));
  return { items: [], file: blob && (await dataFile(blob)) };
}

async function loadAgain(element: InlayWidget, state: PageState, name: string): Promise<Loaded> {
  const [{ askHost, outside } = {}] = state.requestsOf([name], "data");
  if (!askHost || !element.resolve) return { items: [] };
  const body = await state.outside.fromHost(askHost, outside?.address ?? askHost);
  return { items: [], file: body ? await dataFile(body.blob) : null };
}

async function load(element: InlayWidget, json: string): Promise<Loaded> {
  const state = pageStates.get(element);
  const request = requestIn(json);
  if (!state || !request) return { items: [] };
  if (request.usage === "tile") return loadTile(element, state, request.subject);
  if (request.usage === "data-again") return loadAgain(element, state, request.subject);
  const rewritten = request.usage === "script-text" ? readImports(request.subject, true, state) : undefined;
  const requests =
    request.usage === "script-text"
      ? state.requestsOf(rewritten?.imports.slice(0, LINKED_FILES) ?? [], "module")
      : state.requestsOf([request.subject], request.usage);
  const items = await new Collector(element, "script", state).add(requests);
  if (state.linkage) state.linkage.items = withItems(state.linkage.items, items);
  return { items, script: rewritten?.text };
}

/** Nonsense from a frame must not read as a failure of ours. */
function requestIn(json: string): Load | undefined {
  try {
    const request = JSON.parse(json);
    return typeof request.subject === "string" && typeof request.usage === "string" ? request : undefined;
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
  const items = await new Collector(element).add(styles);
  const config = styles.some(({ usage }) => usage === "script") ? tailwindConfig(source) : undefined;
  const signature = JSON.stringify([document, styles, config]);
  const names = requests.flatMap(({ name, file }) => (file ? [name] : []));
  if (lastStyles.get(element) === signature) return { names };
  lastStyles.set(element, signature);
  return { names, files: { items: `[${items}]`, tailwindConfig: config } };
}

async function precompile(element: InlayWidget, source: string): Promise<Loaded> {
  const items = await new Collector(element).add(JSON.parse(scan(source)));
  const before = precompiled.get(element) ?? [];
  precompiled.set(element, withItems(before, items));
  return { items: items.filter((item) => !before.includes(item)) };
}

/** Call it once, before anything else. */
export async function start(wasm: ArrayBuffer): Promise<void> {
  await initLinker({ module_or_path: wasm });
}

export async function perform(
  element: InlayWidget,
  kind: LinkerRequest,
  text: string,
  document: number,
): Promise<PreviewStyles | Linkage | Loaded> {
  if (kind === "precompile") return precompile(element, text);
  if (kind === "preview-styles" || kind === "preview-diagrams")
    return previewStyles(element, text, document, kind === "preview-diagrams");
  if (kind === "load") return load(element, text);
  const state = pageStateOf(element, text);
  if (kind === "allow") await allowMissing(state);
  return linkPage(element, state, "start");
}

/** For an exported file: what ships, and what the widget has already had. */
export async function linkageForFile(element: InlayWidget, page: string): Promise<Linkage> {
  const state = pageStateOf(element, page);
  return state.linkage ? { ...state.linkage, missing: undefined } : linkPage(element, state, "download");
}
