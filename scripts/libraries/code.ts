// Bundles a library's code, leaving each import of another shipped file to be required at run time.

import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { filesOf, type Release, rootOf } from "./manifest.ts";

export interface Bundled {
  text: string;
  needs: string[];
  /** The paths of what went into it. */
  inputs: string[];
}

function shippedImports(release: Release): Plugin {
  const modules = filesOf(release).filter(({ kind, from }) => kind === "module" && from);
  const ids = new Map(modules.map(({ name, from = "" }) => [resolve(rootOf(release), from), name]));
  return {
    name: "shipped-imports",
    setup({ onResolve }): void {
      onResolve({ filter: /./ }, ({ path, resolveDir, kind }) => {
        const sibling = kind !== "entry-point" && ids.get(resolve(resolveDir, path));
        const id = sibling ? `${release.id}/${sibling}` : release.imports?.[path];
        return id ? { path: id, external: true } : undefined;
      });
    },
  };
}

export async function bundleCode(path: string, format: "iife" | "cjs", release: Release): Promise<Bundled> {
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    format,
    bundle: true,
    minify: true,
    target: "es2022",
    preserveSymlinks: true,
    metafile: true,
    write: false,
    logLevel: "error",
    plugins: format === "cjs" ? [shippedImports(release)] : [],
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  return {
    text: outputFiles[0]?.text.trim() ?? "",
    needs: [...new Set(imports.map((each) => each.path))],
    inputs: Object.keys(metafile.inputs),
  };
}
