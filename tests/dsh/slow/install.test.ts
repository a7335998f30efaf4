import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { useDsh } from "../fixture.ts";
import { widget } from "../model.ts";

const repository = mkdtempSync(join(tmpdir(), "inlay-repository-"));
after(() => rmSync(repository, { recursive: true }));

const it = useDsh({
  install(dsh) {
    execFileSync("git", ["init", "--quiet", "--bare", repository]);
    for (const [key, value] of [
      ["user.name", "Inlay tests"],
      ["user.email", "tests@inlay.invalid"],
    ])
      execFileSync("git", ["-C", repository, "config", key, value]);
    for (let release = 0; release < 2; release++) execFileSync("node", ["scripts/release.ts", repository]);
    return dsh.plugin("add", `git+file://${repository}#dist`);
  },
});

test("the dist branch installs with no build, and removing it leaves the conversation readable", async () => {
  const { id, page } = await it.chat();
  it.script(
    [widget(`<button onclick="sendPrompt('More')">Ask</button>`)],
    ["First answer."],
    ["Second answer."],
  );
  await it.dsh.turn(id);
  await page.card().widget.getByText("Ask").click();
  await it.dsh.turnsEnded(id, 2);

  await it.dsh.stop();
  await it.dsh.plugin("remove", "inlay-widget");
  await it.dsh.start();
  const bare = await it.open(id);
  for (const text of ["First answer.", "Second answer."]) await bare.getByText(text).waitFor();
  await it.dsh.turn(id);
  assert.equal(await bare.locator("inlay-widget").count(), 0);
  assert.match(it.heard(), /no user authorization/);
});
