// Collects the items that answer some requests, each once, with all that those files need in turn.

import { LINKED_FILES } from "#generated/limits.ts";
import type { FileRequest, MissingFile, OutsideFile, Problem, Usage } from "#generated/wire.ts";
import { base64Of } from "../element/base64.ts";
import type { InlayWidget } from "../element/types.ts";
import { addressOf, keyOf, type Named, type SuppliedFile } from "../widget/protocol.ts";
import { readImports } from "./imports.ts";
import { itemOf } from "./item.ts";
import { cachedFile } from "./library-cache.ts";
import { Failure, problemOf } from "./outside/failure.ts";
import type { Body, Occasion } from "./outside/files.ts";
import type { PageState } from "./page-state.ts";

/** What a file inherits from the one that names it. */
interface Parent {
  hosts: string[];
  isNeeded: boolean;
}

const SOURCE: Parent = { hosts: [], isNeeded: true };

export async function dataFile(blob: Blob): Promise<SuppliedFile> {
  // It goes into `data:` addresses, and so into CSS.
  const type = /^[\w.+-]+\/[\w.+-]+/.exec(blob.type)?.[0] ?? "";
  return { kind: "data", type, text: await base64Of(blob), isBase64: true };
}

export class Collector {
  readonly items: string[] = [];
  /** The `data:` address of each file that CSS names. */
  readonly embedded = new Map<string, string>();
  readonly #missing = new Map<string, MissingFile>();
  readonly #shipped = new Map<string, Promise<boolean>>();
  readonly #answers = new Map<string, Promise<void>>();
  /** The id of the file that answers each request. */
  readonly #ids = new Map<string, string>();
  readonly #element: InlayWidget;
  readonly #occasion: Occasion;
  readonly #state: PageState | undefined;

  constructor(element: InlayWidget, occasion: Occasion = "preview", state?: PageState) {
    [this.#element, this.#occasion, this.#state] = [element, occasion, state];
  }

  get missing(): MissingFile[] {
    return [...this.#missing.values()];
  }

  async add(requests: FileRequest[], parent = SOURCE): Promise<string[]> {
    await Promise.all(requests.map((request) => this.#answerOnce(request, parent)));
    return this.items;
  }

  #answerOnce(request: FileRequest, parent: Parent): Promise<void> | undefined {
    const key = `${request.isInStyle} ${keyOf(request.usage, request.name)}`;
    // Files may import each other, so only one that names no others is waited for twice.
    if (this.#answers.has(key)) return request.isInStyle ? this.#answers.get(key) : undefined;
    if (this.#answers.size >= LINKED_FILES) return void this.#lack(request.outside, parent, "too-many");
    this.#answers.set(key, this.#answer(request, parent));
    return this.#answers.get(key);
  }

  async #answer(request: FileRequest, parent: Parent): Promise<void> {
    const { name, usage, file, substitute, askHost, outside, isImplied } = request;
    const isShipped = file !== null && (await this.#ship(file));
    const named = isShipped
      ? { id: file, substitute }
      : this.#state && (await this.#supply(this.#state, request, parent));
    if (!named) return;
    this.#ids.set(keyOf(usage, name), named.id);
    // The browser knows an import by the address that the page's import map gives it, and escapes any address.
    for (const known of new Set([name, askHost ?? name, outside?.address ?? name]))
      this.items.push(itemOf(keyOf(usage, known), { ...named, isImplied }));
  }

  async #supply(
    state: PageState,
    request: FileRequest,
    parent: Parent,
  ): Promise<Omit<Named, "isImplied"> | undefined> {
    const { name, usage, askHost, outside, isInStyle } = request;
    let problem: Problem | undefined;
    const result = await state.outside
      .get(request, this.#occasion, parent.hosts)
      .then((body) => body && read(state, usage, body))
      .catch((error) => {
        problem = problemOf(error);
      });
    if (!result) return void this.#lack(outside, parent, problem);
    const { body, file, imports = [], lazy = [] } = result;
    if (isInStyle) return void this.embedded.set(name, addressOf(file));
    const self = { hosts: body.hosts, isNeeded: parent.isNeeded && outside?.isNeeded !== false };
    await Promise.all([this.add(imports, self), this.add(lazy, { ...self, isNeeded: false })]);
    if (file.kind === "style") {
      file.text = state.answers.embedInStyle(file.text, body.url, this.embedded);
      file.isFontSheet = outside?.purpose === "font";
      file.needs = imports.flatMap((each) => this.#ids.get(keyOf("style", each.name)) ?? []);
    }
    const id = `${usage}:${outside?.address ?? askHost}`;
    this.items.push(itemOf(id, file));
    return { id, substitute: null, isHosted: body.isHosted };
  }

  #lack(outside: OutsideFile | null, parent: Parent, problem?: Problem): void {
    if (!outside || this.#missing.get(outside.address)?.file.isNeeded) return;
    const file = { ...outside, isNeeded: outside.isNeeded && parent.isNeeded };
    this.#missing.set(file.address, { file, problem });
  }

  async #ship(id: string): Promise<boolean> {
    const known = this.#shipped.get(id);
    if (known) return known;
    const fetching = cachedFile(id, this.#element.getAttribute("libraries-url"));
    this.#shipped.set(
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

/** A body as a frame takes it, and the requests that it makes: at once, and perhaps later. */
async function read(
  state: PageState,
  kind: Usage,
  body: Body,
): Promise<{ body: Body; file: SuppliedFile; imports?: FileRequest[]; lazy?: FileRequest[] }> {
  const { blob, url } = body;
  if (kind === "data" || (kind === "module" && blob.type.includes("json")))
    return { body, file: await dataFile(blob) };
  const text = await blob.text();
  if (kind === "script") return { body, file: { kind, text } };
  if (kind === "style")
    return { body, file: { kind, text }, imports: JSON.parse(state.answers.inStyle(text, url)) };
  const module = readImports(text, true, { url });
  if (!module) throw new Failure("not-a-module");
  const imports = module.imports.filter((name) => !module.lazy.includes(name));
  return {
    body,
    file: { kind, text: module.text, isAsync: true },
    imports: state.requestsOf(imports, kind),
    lazy: state.requestsOf(module.lazy, kind),
  };
}
