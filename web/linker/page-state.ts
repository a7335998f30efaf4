// All that one element's page has been given.

import { Requests } from "#built/linker.js";
import type { FileRequest, MissingFile, Usage } from "#generated/wire.ts";
import type { InlayWidget } from "../element/types.ts";
import type { Linkage } from "../widget/protocol.ts";
import { OutsideFiles } from "./outside/files.ts";

export class PageState {
  readonly page: string;
  readonly outside: OutsideFiles;
  /** The card keeps this object, so what is added to it reaches the widget's later documents. */
  linkage?: Linkage;
  /** What the card was last given to show the user. */
  missing: MissingFile[] = [];
  #answers?: Requests;

  constructor(element: InlayWidget, page: string) {
    [this.page, this.outside] = [page, new OutsideFiles(element, page)];
  }

  readonly ships = (specifier: string): boolean =>
    this.requestsOf([specifier], "module").some(({ file }) => file);

  get answers(): Requests {
    this.#answers ??= new Requests(this.page);
    return this.#answers;
  }

  requestsOf(names: string[], usage: Usage): FileRequest[] {
    return names.flatMap((name) => JSON.parse(this.answers.request(name, JSON.stringify(usage))) ?? []);
  }
}
