// Gathers the npm package in dist/package/, and packs it.

import { cpSync, existsSync, globSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { BUILT, read, run, start, write } from "./files.ts";
import { whenChanged } from "./steps.ts";

const ROOT = "dist/package";
const TARBALL = "dist/inlay-widget.tgz";
const TYPES_PROJECT = "scripts/tsconfig.types.json";

function buildTypes(): Promise<void> {
  const glue = ["client", "cleaner", "linker", "bindings"].map((name) => `${BUILT}/${name}.d.ts`);
  const inputs = [TYPES_PROJECT, "tsconfig.json", "web", "generated", ...glue];
  return whenChanged({ name: "types", inputs, outputs: ["dist/types"] }, () => {
    rmSync("dist/types", { recursive: true, force: true });
    run("tsc", "--project", TYPES_PROJECT);
  });
}

/** The source is not in the package, so a link to it becomes its path in the repository. */
function unlinkSource(page: string): void {
  const text = read(`${ROOT}/${page}`).replace(
    /\[([^\]]+)\]\((\.\.\/[^)#]+)[^)]*\)/g,
    (link, words, target) => {
      const path = join(dirname(page), target);
      if (existsSync(`${ROOT}/${path}`)) return link;
      return words.includes(path) ? `${words} in the repository` : `${words} (\`${path}\` in the repository)`;
    },
  );
  write(`${ROOT}/${page}`, text);
}

export async function gatherPackage(): Promise<void> {
  await buildTypes();
  // With no `prepare` script, nothing is built on the user's machine.
  const {
    scripts: _scripts,
    devDependencies: _dev,
    imports: _imports,
    ...manifest
  } = JSON.parse(read("package.json"));
  rmSync(ROOT, { recursive: true, force: true });
  write(`${ROOT}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
  for (const path of [...manifest.files, "README.md", "LICENSE"])
    cpSync(path, `${ROOT}/${path}`, { recursive: true });
  for (const page of globSync("docs/*.md")) unlinkSource(page);
}

export function packTarball(): Promise<void> {
  return whenChanged({ name: "tarball", inputs: [ROOT], outputs: [TARBALL] }, async () => {
    const { name, version } = JSON.parse(read("package.json"));
    await start("npm", "pack", `./${ROOT}`, "--pack-destination=dist", "--loglevel=error");
    renameSync(`dist/${name}-${version}.tgz`, TARBALL);
  });
}
