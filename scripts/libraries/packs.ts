// Builds one release's packs, in the form that web/widget/pack.ts describes.

import { readFileSync } from "node:fs";
import type { LibraryFile, LibraryFont } from "../../web/widget/pack.ts";
import { read } from "../files.ts";
import { bundleScript, bundleScripted, moduleBundler } from "./code.ts";
import { filesOf, type Listed, packOf, type Release, rootOf } from "./manifest.ts";
import { styleFrom } from "./styles.ts";

type Content = Omit<LibraryFile, "kind"> & { inputs?: string[] };

function pathOf(release: Release, file: Listed): string {
  return file.entry ? `libraries/${file.entry}` : `${rootOf(release)}/${file.from}`;
}

function fontsOf(release: Release, { directory, files }: NonNullable<Listed["fonts"]>): LibraryFont[] {
  return Object.entries(files).map(([family, name]) => {
    const base64 = readFileSync(`${rootOf(release)}/${directory}/${name}`, "base64");
    return { family, descriptors: {}, base64 };
  });
}

/** No source map ships, so a browser's tools would ask for one in vain. */
function prebuilt(path: string): string {
  return read(path).replace(/^\/\/# sourceMappingURL=.*$/m, "");
}

async function scriptOf(release: Release, file: Listed): Promise<Content> {
  const path = pathOf(release, file);
  let { text, inputs } = file.entry
    ? await (file.scripted
        ? bundleScripted(path, file.scripted)
        : bundleScript(path, file.node && `libraries/${file.node}`))
    : { text: prebuilt(path), inputs: [] as string[] };
  if (file.hide) text = `(function(${file.hide}){${text}\n}).call(this)`;
  return { text, inputs, fonts: file.fonts && fontsOf(release, file.fonts) };
}

async function adapted(content: Content, file: Listed): Promise<Content> {
  if (!file.adapter) return content;
  const { text, inputs } = await bundleScript(`libraries/${file.adapter}`);
  const call = file.kind === "module" ? `(EXPORTS=>{${text}})(module.exports)` : text;
  return { ...content, text: `${content.text}\n;${call}`, inputs: [...(content.inputs ?? []), ...inputs] };
}

/**
 * A module that runs the library's script and exports its global. A package's bare address needs this, since
 * a CDN answers it with either: `import "…/d3"` sets the global, and `import * as d3 from "…/d3/+esm"` has exports.
 * So does a library with an adapter or with plug-ins, which find it by its global.
 */
function moduleOverScript(global: string, needs: string[] = []): Content {
  const required = needs.map((id) => `require("${id}");`).join("");
  const members = global.split(".").map((name) => `["${name}"]`);
  return { text: `${required}const all=window${members.join("")};module.exports={...all,default:all}` };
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
  const bundleModule = moduleBundler(release);
  const contentOf = async (file: Listed): Promise<Content> => {
    switch (file.kind) {
      case "script":
        return scriptOf(release, file);
      case "module":
        return file.global ? moduleOverScript(file.global, file.needs) : bundleModule(pathOf(release, file));
      case "style":
        return styleFrom(pathOf(release, file), file.families);
      case "data":
        return { text: read(pathOf(release, file)), type: "application/json" };
    }
  };

  const packs = new Map<string, string>();
  const bundled = new Set<string>();
  for (const file of filesOf(release)) {
    const { inputs = [], needs: imported = [], ...content } = await adapted(await contentOf(file), file);
    const needs = [...new Set([...(file.needs ?? []), ...imported])];
    const built = { kind: file.kind, ...content, ...(needs.length > 0 && { needs }) };
    const pack = packOf(release, file);
    packs.set(pack, (packs.get(pack) ?? "") + line(`${release.id}/${file.name}`, built));
    for (const input of inputs) bundled.add(input);
  }
  return [packs, [...bundled]];
}
