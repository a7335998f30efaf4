// Stands in for `linker.js`. It comes from the server on first need, since hosts limit the size of a view.

import { VIEW_BUILD } from "#built/view.ts";
import { once } from "../../../element/fetching.ts";
import type * as Linker from "../../../element/linker.ts";
import { fileText } from "./server.ts";

/** The script declares it. */
declare const inlayLinker: typeof Linker;

function loaded(): Promise<typeof Linker> {
  return once("linker.js", async () => {
    const text = await fileText(`${VIEW_BUILD}/linker.js`);
    document.body.appendChild(Object.assign(document.createElement("script"), { text })).remove();
    return inlayLinker;
  });
}

export const start: typeof Linker.start = async (...given) => (await loaded()).start(...given);
export const perform: typeof Linker.perform = async (...given) => (await loaded()).perform(...given);
export const linkageForFile: typeof Linker.linkageForFile = async (...given) =>
  (await loaded()).linkageForFile(...given);
