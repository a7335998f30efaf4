// Writes dist/element/, dist/host/ and dist/browser/, and whatever the arguments add: `playground`, `package` (the npm
// package as a directory), `tarball`, `mcpb` and `wheel`.

import { cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { buildSync, type Platform } from "esbuild";
import { forbidBareGlobals } from "./bare-globals.ts";
import { buildCommand } from "./command.ts";
import { BUILT, bundle, noteInputs, read, takeInputs, write } from "./files.ts";
import { buildLibraries } from "./libraries/main.ts";
import { packMcpb } from "./mcpb.ts";
import { writeNotices } from "./notices/bundled.ts";
import { gatherPackage, packTarball } from "./package.ts";
import { buildScripted } from "./scripted.ts";
import { buildWasm } from "./wasm.ts";
import { packWheel } from "./wheel.ts";

/** For a script that is written into HTML, where these would end it or shift the source's lines. */
function inlineScript(entry: string, inject: string[] = []): string {
  const bundled = bundle(entry, { inject, supported: { "template-literal": false } });
  const script = bundled
    .replaceAll("<script", "\\x3cscript")
    .replace(/\n?\/\*! Bundled license[\s\S]*$/, (notice) => notice.replaceAll("\n", " "));
  if (/<\/script|<!--|\n/i.test(script)) throw new Error(`${entry} cannot be written inline`);
  return script;
}

function copyWasm(name: string, path: string): void {
  write(path, readFileSync(`${BUILT}/${name}_bg.wasm`));
}

function buildElement(): void {
  forbidBareGlobals();
  for (const file of globSync("dist/element/*.*")) rmSync(file);
  write(`${BUILT}/base.css.txt`, bundle("web/widget/base.css", { target: "chrome111" }));
  write(`${BUILT}/card.css.txt`, bundle("web/element/card.css", { target: "chrome111" }));
  // A widget could hide the globals that a bundled package names.
  write(`${BUILT}/widget.txt`, inlineScript("web/widget/main.ts", ["web/widget/builtins.ts"]));
  write(`${BUILT}/csv.txt`, inlineScript("web/widget/data/csv.ts"));
  write(`${BUILT}/standalone.css.txt`, bundle("web/shell/standalone.css", { target: "chrome111" }));
  write(`${BUILT}/standalone.txt`, inlineScript("web/shell/standalone.ts"));
  const shell = read("web/shell/shell.html").replace("/*shell*/", () => inlineScript("web/shell/shell.ts"));
  write(`${BUILT}/shell.txt`, shell);

  const external = ["./diagnose.js", "./files.js", "./linker.js", "./data.js"];
  const element = bundle("web/element/inlay.ts", { format: "esm", external });
  const linker = (hasPacks: boolean): string =>
    bundle("web/element/linker.ts", { format: "esm", external, define: { HAS_PACKS: String(hasPacks) } });
  write("dist/element/inlay.js", element);
  write("dist/element/linker.js", linker(true));
  // The same but for the packs' addresses, so that a bundler does not copy them.
  write("dist/element/slim.js", element.replace('"./linker.js"', '"./slim-linker.js"'));
  write("dist/element/slim-linker.js", linker(false));
  for (const name of ["diagnose", "files", "data"])
    write(`dist/element/${name}.js`, bundle(`web/element/${name}.ts`, { format: "esm" }));
  write("dist/element/frame.html", shell);
  copyWasm("client", "dist/element/inlay.wasm");
  copyWasm("cleaner", "dist/element/cleaner.wasm");
  copyWasm("linker", "dist/element/linker.wasm");
  copyWasm("reader", "dist/element/tables.wasm");
}

/** Entries in one directory share a chunk, and so one instance of their WASM. */
function buildEntries(outdir: string, entryPoints: string[], platform: Platform): void {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = buildSync({
    metafile: true,
    entryPoints,
    outdir,
    platform,
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    entryNames: "[name]",
    loader: { ".bin": "binary" },
    external: ["ai", "react", "../element/inlay.js"],
  });
  noteInputs(metafile);
}

/** dist/host/ runs anywhere, and holds its WASM. dist/browser/ is the same code, and fetches it. */
function buildHost(): void {
  const inPages = ["chat/host", "chat/streams", "ai-sdk/react"].map((entry) => `web/hosts/${entry}.ts`);
  copyWasm("bindings", `${BUILT}/host.bin`);
  copyWasm("reader", `${BUILT}/tables.bin`);
  buildEntries("dist/host", [...inPages, "web/hosts/ai-sdk/ai-sdk.ts"], "neutral");
  buildEntries("dist/browser", inPages, "browser");
  for (const path of ["dist/host/react.js", "dist/browser/react.js"])
    write(path, `"use client";\n${read(path)}`);
  copyWasm("bindings", "dist/host/host.wasm");
  const inputs = takeInputs();
  for (const directory of ["dist/host", "dist/browser"]) writeNotices(directory, inputs);
}

async function buildPackage(inElement: string[]): Promise<void> {
  await buildCommand();
  // The view holds the scripts that were bundled for the element.
  writeNotices("dist/cli", [...takeInputs(), ...inElement]);
  buildEntries("dist/dsh", ["web/hosts/dsh/node/index.ts", "web/hosts/dsh/node/model.ts"], "node");
  write("dist/dsh/client.js", bundle("web/hosts/dsh/browser/client.ts"));
  cpSync("web/hosts/dsh/package", "dist/dsh", { recursive: true });
  writeNotices("dist/dsh", takeInputs());
  await gatherPackage();
}

function buildPlayground(): void {
  rmSync("dist/playground", { recursive: true, force: true });
  for (const name of ["element", "browser", "host/host.wasm"])
    cpSync(`dist/${name}`, `dist/playground/${name}`, { recursive: true });
  for (const name of ["index.html", "style.css"])
    cpSync(`crates/playground/${name}`, `dist/playground/${name}`);
  cpSync("web/hosts/dsh/package/icon.svg", "dist/playground/icon.svg");
  cpSync(`${BUILT}/playground.js`, "dist/playground/playground.js");
  copyWasm("playground", "dist/playground/playground.wasm");
  write("dist/playground/files.js", bundle("web/playground/files.ts", { format: "esm" }));
  writeNotices("dist/playground", [`${BUILT}/playground.js`, ...takeInputs()]);
}

const TARGETS = new Set(process.argv.slice(2));

await buildWasm();
await buildScripted("rows");
await buildLibraries();
buildElement();
const inElement = takeInputs();
writeNotices("dist/element", inElement);
buildHost();
if (TARGETS.has("playground")) buildPlayground();
if (["package", "tarball", "mcpb"].some((name) => TARGETS.has(name))) await buildPackage(inElement);
if (TARGETS.has("wheel")) await packWheel();
await Promise.all([TARGETS.has("tarball") && packTarball(), TARGETS.has("mcpb") && packMcpb()]);
