// Fetches the packs of the shipped libraries, once for all cards.

import { PACKS, PARTS } from "#built/pack-index.ts";
import { download } from "../element/download.ts";
import { once } from "../element/fetching.ts";
import { servedAs } from "../element/served.ts";
import type { LibraryFile } from "../widget/pack.ts";
import type { CachedFile } from "./item.ts";

/** False in the build for hosts that serve the packs themselves, so that no bundler copies them. */
declare const HAS_PACKS: boolean;

function packOf(id: string): string {
  const isMatch = (pattern: string): boolean => {
    const [start = "", end] = pattern.split("*");
    return end === undefined ? id === start : id.startsWith(start) && id.endsWith(end);
  };
  return PARTS[Object.keys(PARTS).find(isMatch) ?? ""] ?? id.slice(0, id.indexOf("/"));
}

function addressOf(pack: string, directory: string | null): URL {
  if (directory) return new URL(`${directory.replace(/\/?$/, "/")}${pack}.txt`, document.baseURI);
  const bundled = servedAs(`libraries/${pack}.txt`) ?? (HAS_PACKS && PACKS[pack]?.());
  if (!bundled) throw new Error("libraries-url is not set");
  return bundled;
}

/** Each file's JSON by its id. Ids are in lower case here, as addresses are compared. */
async function fetchPack(pack: string, url: URL): Promise<Map<string, string>> {
  const text = await (await download(url)).text();
  // A server may answer with its app's page, or stop half way.
  if (!text.startsWith(pack.replace(/\..*/, "")) || !text.endsWith("}\n"))
    throw new Error(`${url.pathname}: not Inlay's file`);
  const files = text.split("\n").map((line) => line.split("\t", 2));
  return new Map(files.map(([id = "", json = ""]) => [id.toLowerCase(), json]));
}

/** Nothing, if a pattern in the manifest gave an id that no file has. */
export async function cachedFile(id: string, directory: string | null): Promise<CachedFile | undefined> {
  const pack = packOf(id);
  const url = addressOf(pack, directory);
  const json = (await once(url.href, () => fetchPack(pack, url))).get(id.toLowerCase());
  if (!json) return undefined;
  return once(`${url} ${id}`, async () => {
    const { needs = [] }: LibraryFile = JSON.parse(json);
    return { item: `[${JSON.stringify(id)},${json}]`, needs };
  });
}
