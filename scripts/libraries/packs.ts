// Builds one release's packs, in the form that web/linker/pack.ts describes.

import type { LibraryFile } from "../../web/linker/pack.ts";
import { read } from "../files.ts";
import { bundleCode } from "./code.ts";
import { filesOf, type Listed, packOf, type Release, rootOf } from "./manifest.ts";
import { styleFrom } from "./styles.ts";

type Content = Omit<LibraryFile, "kind"> & { inputs?: string[] };

async function contentOf(release: Release, file: Listed): Promise<Content> {
  const path = file.entry ? `libraries/${file.entry}` : `${rootOf(release)}/${file.from}`;
  switch (file.kind) {
    case "data":
      return { text: read(path), type: "application/json" };
    case "style":
      return styleFrom(path);
    case "module": {
      if (!file.global) return bundleCode(path, "cjs", release);
      const required = (file.needs ?? []).map((id) => `require("${id}");`).join("");
      return { text: `${required}const all=window.${file.global};module.exports={...all,default:all}` };
    }
    case "script": {
      const script = file.entry
        ? await bundleCode(path, "iife", release)
        : { text: read(path).replace(/^\/\/# sourceMappingURL=.*$/m, ""), inputs: [] };
      if (!file.adapter) return script;
      const adapter = await bundleCode(`libraries/${file.adapter}`, "iife", release);
      return { text: `${script.text}\n;${adapter.text}`, inputs: [...script.inputs, ...adapter.inputs] };
    }
  }
}

function line(id: string, file: LibraryFile): string {
  const json = JSON.stringify(file).replace(
    /[\u007f-\uffff]|<(?=\/?script|!--)/gi,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `${id}\t${json}\n`;
}

/** Each pack's text by its name, and the paths of all that was bundled. */
export async function buildPacks(release: Release): Promise<[Map<string, string>, string[]]> {
  const packs = new Map<string, string>();
  const bundled = new Set<string>();
  for (const file of filesOf(release)) {
    const { inputs = [], needs: imported = [], ...content } = await contentOf(release, file);
    const needs = [...new Set([...(file.needs ?? []), ...imported])];
    const built = { kind: file.kind, ...content, ...(needs.length > 0 && { needs }) };
    const pack = packOf(release, file);
    packs.set(pack, (packs.get(pack) ?? "") + line(`${release.id}/${file.name}`, built));
    for (const input of inputs) bundled.add(input);
  }
  return [packs, [...bundled]];
}
