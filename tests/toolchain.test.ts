// `./x` on a machine that lacks its tools.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

/** A home with only the shell's basics on its path, and these scripts. */
function bareMachine(t, scripts = {}) {
  const home = mkdtempSync(join(tmpdir(), "inlay-bare-"));
  t.after(() => rmSync(home, { recursive: true }));
  const bin = join(home, "bin");
  mkdirSync(bin);
  for (const name of ["bash", "cat", "cmp", "dirname", "grep", "sed"])
    symlinkSync(
      execFileSync("bash", ["-c", `type -P ${name}`], { encoding: "utf8" }).trim(),
      join(bin, name),
    );
  for (const [name, text] of Object.entries(scripts))
    writeFileSync(join(bin, name), `#!${bin}/bash\n${text}`, { mode: 0o755 });
  const bash = (args, env) =>
    spawnSync(join(bin, "bash"), args, { env: { HOME: home, PATH: bin, ...env }, encoding: "utf8" });
  return {
    home,
    x: (args, env) => bash(["x", ...args], env),
    shell: (script, env) => bash(["-ec", `ROOT=$PWD; . scripts/toolchain.sh; ${script}`], env),
    /** Writes a test file that holds these words, without naming them in this one. */
    testNaming(...words) {
      writeFileSync(join(home, "a.test.ts"), words.map((parts) => `"${parts.join("")}"`).join("\n"));
      return join(home, "a.test.ts");
    },
  };
}

const [DSH, WEBKIT] = [
  ["INLAY_", "DSH"],
  ["web", "kit"],
];

test("it names all that is missing at once, each with a command, and installs nothing", (t) => {
  const machine = bareMachine(t, { python3: "exit 1" });
  const { status, stderr } = machine.x(["test", machine.testNaming(DSH)]);
  assert.equal(status, 1);
  for (const missing of [/rustup.*\n +curl /, /C compiler.*\n +\S/, /Node\.js.*\n +\S/, /venv.*\n +\S/])
    assert.match(stderr, missing);
  assert.deepEqual(readdirSync(machine.home), ["a.test.ts", "bin"]);
});

test("a test file asks only for what it names", (t) => {
  const machine = bareMachine(t);
  const { stderr } = machine.x(["test", machine.testNaming()]);
  assert.match(stderr, /Node\.js/);
  assert.doesNotMatch(stderr, /venv|Chrom|Firefox|WebKit/);
});

test("with no WebKit driver it says what is skipped, but CI demands one", (t) => {
  const machine = bareMachine(t);
  const run = (env) => machine.x(["test", machine.testNaming(WEBKIT)], env).stderr.split("install these");
  const [notes, missing] = run();
  assert.match(notes, /will be skipped.*\n.*WebKitGTK/);
  assert.doesNotMatch(missing, /WebKitGTK/);
  assert.match(run({ CI: "true" })[1], /WebKitGTK/);
});

test("it installs its own Binaryen, although another is on the path", (t) => {
  const machine = bareMachine(t, { "wasm-opt": "", wasm2js: "", npm: 'echo "npm $*"; exit 1' });
  assert.match(machine.shell("need binaryen").stderr, /^npm install .* binaryen@\d+\.0\.0$/m);
});

test("with rustup and no micromamba, it installs the pinned Rust with the WASM target", (t) => {
  const machine = bareMachine(t, { rustup: 'echo "rustup $*"' });
  assert.match(machine.shell("need rust").stderr, /^rustup toolchain install [\d.]+ .*--target wasm32/m);
});
