// Nothing that is published may say where it was built.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { run } from "../scripts/files.ts";
import { builderPaths } from "../scripts/paths.ts";

// Home and the checkout are named here too, in case the build's own list misses one.
const PATHS = [...builderPaths().keys(), process.cwd(), homedir(), process.env.CARGO_HOME]
  .filter((path) => path && path !== "/")
  .map((path) => join(path, "/"));

/** The files under `directory` that hold any of `texts`. A tarball is read unpacked. */
function holding(directory, texts) {
  return readdirSync(directory, { recursive: true })
    .filter((name) => statSync(join(directory, name)).isFile())
    .filter((name) => {
      const bytes = readFileSync(join(directory, name));
      const content = name.endsWith(".tgz") ? gunzipSync(bytes) : bytes;
      return texts.some((text) => content.includes(text));
    })
    .sort();
}

test("no built file holds a path of this machine", () => {
  assert.deepEqual(holding("dist", PATHS), []);
});

test("control: the scan reads the places where the compiler wrote paths, in every build", () => {
  const remapped = holding("dist", ["dependencies/serde_json-", "dependencies/ammonia-"]).join("\n");
  for (const file of [
    /^element\/inlay\.wasm/m,
    /^element\/cleaner\.wasm/m,
    /^host\/host\.wasm/m,
    /^playground\/[^/]+\.wasm/m,
    /^inlay-widget\.tgz/m,
  ])
    assert.match(remapped, file);
});

test("control: each path is found when it is planted, loose or packed", (t) => {
  const directory = mkdtempSync(join(tmpdir(), "inlay-paths-"));
  t.after(() => rmSync(directory, { recursive: true }));
  mkdirSync(join(directory, "inner"));
  for (const path of PATHS) {
    writeFileSync(join(directory, "inner/a.wasm"), `\0asm${path}src/lib.rs\0`);
    run("tar", "-czf", join(directory, "a.tgz"), "-C", directory, "inner");
    assert.deepEqual(holding(directory, PATHS), ["a.tgz", "inner/a.wasm"], path);
  }
});
