// Writes the packs of every release whose inputs have changed, their index and their licences.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { BUILT, read, write } from "../files.ts";
import { packageAt, packagesOf, withDependencies } from "../notices/packages.ts";
import { notices } from "../notices/text.ts";
import { checkInstalled, MANIFEST, packOf, type Release } from "./manifest.ts";
import { buildPacks } from "./packs.ts";

const STEPS = ["code", "manifest", "packs", "styles"].map((name) => `scripts/libraries/${name}.ts`);
const LICENCES = "LICENSES.txt";
const DIRECTORY = "dist/element/libraries";

function packsOf(release: Release): string[] {
  return [...new Set(release.files.map((file) => packOf(release, file)))];
}

/** A package's manifest, which holds its version, stands for its files. */
function digestOf(release: Release, inputs: string[]): string {
  const hash = createHash("sha256").update(JSON.stringify(release));
  const own = inputs.filter((path) => !path.includes("node_modules/"));
  const installed = ["esbuild", release.installed ?? release.package, ...packagesOf(inputs)];
  const manifests = installed.map((name) => `node_modules/${name}/package.json`);
  for (const path of [...STEPS, ...own, ...manifests]) if (existsSync(path)) hash.update(read(path));
  return hash.digest("hex");
}

/** Gives the paths of what was bundled into the release's packs. */
async function refresh(release: Release): Promise<string[]> {
  const stamp = `${BUILT}/libraries/${release.id}.json`;
  if (existsSync(stamp) && packsOf(release).every((pack) => existsSync(`${DIRECTORY}/${pack}.txt`))) {
    const { digest, inputs } = JSON.parse(read(stamp));
    if (digest === digestOf(release, inputs)) return inputs;
  }
  checkInstalled(release);
  const [packs, inputs] = await buildPacks(release);
  for (const [pack, text] of packs) write(`${DIRECTORY}/${pack}.txt`, text);
  write(stamp, JSON.stringify({ digest: digestOf(release, inputs), inputs }));
  return inputs;
}

/** Each URL is spelt out, so that a host's bundler finds the file and copies it. */
function index(): string {
  const packs = MANIFEST.flatMap(packsOf).map(
    (pack) => `  "${pack}": () => new URL("./libraries/${pack}.txt", import.meta.url),\n`,
  );
  const parts = MANIFEST.flatMap((release) =>
    release.files
      .filter((file) => file.part)
      .map((file) => `  "${release.id}/${file.name}": "${packOf(release, file)}",\n`),
  );
  return (
    `export const PACKS: Record<string, () => URL> = {\n${packs.join("")}};\n` +
    `export const PARTS: Record<string, string> = {\n${parts.join("")}};\n`
  );
}

export async function buildLibraries(): Promise<void> {
  const packages = new Set<string>();
  for (const release of MANIFEST) {
    const own = release.installed ?? release.package;
    const isPrebuilt = release.files.some(({ kind, from }) => kind === "script" && from);
    const held = isPrebuilt ? withDependencies(release.builtFrom ?? own) : [];
    for (const name of [own, ...held, ...packagesOf(await refresh(release))]) packages.add(name);
  }
  const others = MANIFEST.flatMap(({ id, notices = [] }) =>
    notices.map((path) => `===== ${id}: ${path} =====\n\n${read(`node_modules/${path}`)}`),
  );
  write(`${DIRECTORY}/${LICENCES}`, [...others, notices([...packages].map(packageAt))].join("\n\n"));
  write(`${BUILT}/pack-index.ts`, index());

  const wanted = new Set([LICENCES, ...MANIFEST.flatMap(packsOf).map((pack) => `${pack}.txt`)]);
  for (const file of readdirSync(DIRECTORY)) if (!wanted.has(file)) rmSync(`${DIRECTORY}/${file}`);
}
