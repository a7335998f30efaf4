// Builds dist/cli/: the package's command, and the view that its MCP server gives to hosts.

import { createHash } from "node:crypto";
import { chmodSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, build, buildSync, type Plugin } from "esbuild";
import { BUILT, bundle, noteInputs, read, write } from "./files.ts";
import { buildScripted } from "./scripted.ts";

const VIEW = "web/hosts/mcp/view";
const { version: VERSION } = JSON.parse(read("package.json"));
/** The view holds its own hash, so it is bundled with this in that place. */
const UNKNOWN_BUILD = "unknown-view-build";

function standIns(files: Record<string, string>): Plugin {
  return {
    name: "stand-ins",
    setup: ({ onResolve }) =>
      onResolve({ filter: /./ }, ({ path }) => (files[path] ? { path: resolve(files[path]) } : undefined)),
  };
}

/** The element's own code, with `module` as a script in place of its WASM. */
async function forView(
  entry: string,
  module: string,
  files: Record<string, string>,
  more?: BuildOptions,
): Promise<string> {
  const { outputFiles, metafile } = await build({
    ...more,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    metafile: true,
    inject: ["web/element/scripted.ts"],
    define: { "import.meta.url": '"https://inlay.invalid/"', HAS_PACKS: "true" },
    plugins: [standIns({ "#scripted": await buildScripted(module), ...files })],
  });
  noteInputs(metafile);
  return outputFiles[0]?.text ?? "";
}

function writeBuild(id: string): void {
  write(`${BUILT}/view.ts`, `export const VERSION = "${VERSION}";\nexport const VIEW_BUILD = "${id}";\n`);
}

async function buildView(): Promise<void> {
  writeBuild(UNKNOWN_BUILD);
  const linker = await forView(
    "web/element/linker.ts",
    "linker",
    { "./data.js": "web/element/data.ts" },
    { globalName: "inlayLinker" },
  );
  const view = await forView(`${VIEW}/main.ts`, "client", {
    "./linker.js": `${VIEW}/linker.ts`,
    "./cleaner.ts": `${VIEW}/cleaner.ts`,
  });
  const page = read(`${VIEW}/view.html`);
  const id = createHash("sha256")
    .update(page + linker + view)
    .digest("hex")
    .slice(0, 12);
  writeBuild(id);
  // In a script element these would change how it is parsed, and hosts look for the last two in the text.
  const script = view.replaceAll(UNKNOWN_BUILD, id).replace(/<(?=!--|\/?(script|head|body)\b)/gi, "\\x3c");
  write(
    "dist/cli/view.html",
    page.replace("/*view*/", () => script),
  );
  write("dist/cli/linker.js", linker);
}

export async function buildCommand(): Promise<void> {
  await Promise.all(["client", "linker"].map(buildScripted));
  rmSync("dist/cli", { recursive: true, force: true });
  await buildView();
  write(
    `${BUILT}/headless.txt`,
    read("web/headless/page.html").replace("/*page*/", () => bundle("web/headless/page.ts")),
  );
  const { metafile } = buildSync({
    entryPoints: ["web/cli/cli.ts"],
    outdir: "dist/cli",
    platform: "node",
    target: "node20",
    format: "esm",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    legalComments: "none",
    loader: { ".bin": "binary" },
  });
  chmodSync("dist/cli/cli.js", 0o755);
  noteInputs(metafile);
}
