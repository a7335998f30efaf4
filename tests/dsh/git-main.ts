// Installs the committed main from a git URL, which builds it from nothing. It takes minutes, so
// it has a command of its own: `./x test-git`.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Dsh } from "./harness.ts";

test("main installs from a git URL once its build is allowed", async (t) => {
  const dsh = new Dsh();
  t.after(() => dsh.dispose());
  // The build needs the user's own toolchains and registry settings.
  const { NODE_TEST_CONTEXT: _, ...own } = process.env;
  const add = () =>
    dsh.plugin("add", `git+file://${process.cwd()}`, {
      ...own,
      DSH_HOME: dsh.env.DSH_HOME,
      DSH_TELEMETRY_DISABLED: "1",
    });
  await assert.rejects(add(), (error) => /PREPARE_NOT_ALLOWED/.test(error.stdout + error.stderr));
  appendFileSync(
    join(dsh.env.DSH_HOME, "profiles/web/pnpm-workspace.yaml"),
    "\nallowBuilds: { inlay-widget: true }\n",
  );
  await add();
  await dsh.start();
  assert.equal((await dsh.api("visualizer/settings", {})).scripts, "auto");
  assert.equal(
    (await fetch(`${dsh.url}/api/inlay/inlay.wasm`, { headers: { cookie: dsh.cookie } })).status,
    200,
  );
});
