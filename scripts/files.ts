// Small steps that the build scripts share.

import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { type BuildOptions, buildSync, type Metafile } from "esbuild";

/** Intermediate files, imported as `#built/…`. */
export const BUILT = "target/built";

export const IS_DEBUG = process.env.PROFILE === "debug";

export function run(command: string, ...args: string[]): string {
  return execFileSync(command, args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 1 << 26,
  }).trim();
}

/** Like `run`, for programs that can run side by side. */
export async function start(command: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(command, args);
}

/** The file itself, or every file under the directory. */
export function filesUnder(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}

export function read(path: string): string {
  return readFileSync(path, "utf8");
}

/** Leaves an unchanged file alone, so that nothing that watches it rebuilds. */
export function write(path: string, content: string | Buffer): void {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

let bundled: string[] = [];

/** Every run of esbuild reports here, so that no dependency ships without its notice. */
export function noteInputs({ inputs }: Metafile): void {
  bundled.push(...Object.keys(inputs));
}

/** The paths of all that was bundled since the last call. */
export function takeInputs(): string[] {
  const taken = bundled;
  bundled = [];
  return taken;
}

export function bundle(entry: string, options: BuildOptions = {}): string {
  const defaults: BuildOptions = {
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    charset: "utf8",
  };
  const { outputFiles, metafile } = buildSync({
    ...defaults,
    ...options,
    entryPoints: [entry],
    write: false,
    metafile: true,
  });
  noteInputs(metafile);
  return outputFiles[0]?.text.trim() ?? "";
}
