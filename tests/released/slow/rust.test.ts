import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

test("a Rust program that uses the crates builds and runs", async (t) => {
  // A project of its own, so that the workspace's features and lints do not reach it.
  const cwd = mkdtempSync(join(tmpdir(), "inlay-released-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const path = (to) => JSON.stringify(resolve(to));
  writeFileSync(
    join(cwd, "Cargo.toml"),
    `package = { name = "released", edition = "2024" }
    bin = [{ name = "released", path = ${path("tests/released/program.rs")} }]
    profile.dev.debug = false
    [dependencies]
    inlay-core.path = ${path("crates/core")}
    inlay-host.path = ${path("crates/host")}
    inlay-streams.path = ${path("crates/streams")}
    serde_json = "1"`,
  );
  copyFileSync("Cargo.lock", join(cwd, "Cargo.lock"));
  const target = resolve(process.env.CARGO_TARGET_DIR ?? "target");
  const { stdout } = await promisify(execFile)("cargo", ["run", "--quiet", "--target-dir", target], { cwd });
  assert.equal(stdout, "ran to the end\n");
});
