// Bundles a library's code, leaving each import of another shipped module to be required at run time.

import { resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { BUILT } from "../files.ts";
import { filesOf, type Release, rootOf } from "./manifest.ts";

export interface Bundled {
  text: string;
  needs: string[];
  /** The paths of what went into it. */
  inputs: string[];
}

const NODE_MODULES = ["crypto", "fs", "path", "url"];

async function bundleWith(path: string, options: BuildOptions): Promise<Bundled> {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [path],
    bundle: true,
    minify: true,
    target: "es2022",
    loader: { ".png": "dataurl", ".css": "text" },
    preserveSymlinks: true,
    metafile: true,
    write: false,
    logLevel: "error",
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  return {
    text: outputFiles[0]?.text.trim() ?? "",
    needs: [...new Set(imports.map((each) => each.path))],
    inputs: Object.keys(metafile.inputs),
  };
}

/** `node` is the path of a stand-in for Node's modules and globals. */
export function bundleScript(path: string, node?: string): Promise<Bundled> {
  if (!node) return bundleWith(path, { format: "iife" });
  const alias = Object.fromEntries(NODE_MODULES.map((name) => [name, `./${node}`]));
  return bundleWith(path, { format: "iife", alias, inject: [node] });
}

/** `module` is a WASM module that the script uses, which goes in as a script too. */
export function bundleScripted(path: string, module: string): Promise<Bundled> {
  const alias = { "#scripted": `./${BUILT}/${module}_scripted.js` };
  return bundleWith(path, { format: "iife", alias, inject: ["web/element/scripted.ts"] });
}

/** Gives a function that bundles one of the release's modules. */
export function moduleBundler(release: Release): (path: string) => Promise<Bundled> {
  const modules = filesOf(release).filter(({ kind, from }) => kind === "module" && from);
  const names = new Map(modules.map(({ name, from = "" }) => [resolve(rootOf(release), from), name]));
  const shipped: Plugin = {
    name: "shipped-imports",
    setup({ onResolve }): void {
      onResolve({ filter: /./ }, ({ path, resolveDir, kind }) => {
        const sibling = kind !== "entry-point" && names.get(resolve(resolveDir, path));
        const id = sibling ? `${release.id}/${sibling}` : release.imports?.[path];
        return id ? { path: id, external: true } : undefined;
      });
    },
  };
  return (path) => bundleWith(path, { format: "cjs", plugins: [shipped] });
}
