import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { zstdCompressSync } from "node:zlib";
import { Dsh, TARBALL } from "../../dsh/harness.ts";
import { startModel, textOf, widget } from "../../dsh/model.ts";
import { becomes, launch, widgetOf } from "../installed.ts";

const read = (name) => readFileSync(join(import.meta.dirname, "../conversation", name), "utf8");
const sessionId = JSON.parse(read("session.v4.jsonl").split("\n")[0]).id;

/** Puts the files back where dsh keeps them. It reads a session's header from a zstd frame of its own. */
function restore(home) {
  const here = (name) => read(name).replaceAll("{{HOME}}", home);
  const lines = here("session.v4.jsonl").split(/(?<=\n)/);
  const folder = `-${join(home, "workspace").replaceAll("/", "-")}--`;
  for (const [path, content] of [
    ["storages/workspace.json", here("workspace.json")],
    [
      `sessions/${folder}/${sessionId}/session.v4.jsonl.zstd`,
      Buffer.concat(lines.map((line) => zstdCompressSync(line))),
    ],
  ]) {
    mkdirSync(dirname(join(home, "dsh", path)), { recursive: true });
    writeFileSync(join(home, "dsh", path), content);
  }
}

async function open(browser, dsh) {
  const stored = {
    ...JSON.parse(read("local-storage.json")),
    "dsh.sessions.current": JSON.stringify({ sessionId }),
  };
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const page = await browser.newPage({
    viewport: { width: 1100, height: 1400 },
    locale: "en-US",
    storageState: { cookies: [], origins: [{ origin: dsh.url, localStorage }] },
  });
  // On a machine with only loopback, dsh would show itself as disconnected.
  await page.addInitScript(() => Object.defineProperty(navigator, "onLine", { get: () => true }));
  await page.goto(dsh.loginUrl);
  return page;
}

test("a conversation that 0663eda stored draws its cards, sends a follow-up, and can be repaired", async (t) => {
  const replies = [[widget("<p>The newer widget</p>", { replaces: "w33" })]];
  const model = await startModel(() => ({ blocks: replies.shift() ?? ["Done."] }));
  const [dsh, browser] = [new Dsh(model.url), await launch()];
  t.after(() => Promise.all([browser.close(), dsh.dispose(), model.close()]));
  restore(dsh.home);
  await dsh.plugin("add", TARBALL);
  await dsh.start();

  const page = await open(browser, dsh);
  const cards = page.locator("inlay-widget");
  const [draft, repair, form] = [0, 1, 2].map((index) => cards.nth(index));
  const replaced = () => cards.evaluateAll((all) => all.map((card) => card.hasAttribute("replaced")));
  await page.getByText("It rains most in June.").waitFor();
  await becomes(replaced, [true, false, false]);
  await widgetOf(repair).getByText("雨水落下 Rain falls").waitFor();
  await draft.getByRole("button", { name: "Water cycle" }).click();
  await widgetOf(draft).getByText("Rain falls on the first draft").waitFor();
  await widgetOf(form).getByText("The script ran").waitFor();
  await becomes(() => widgetOf(form).getByLabel("City").inputValue(), "杭州");
  assert.equal(model.requests.length, 0);

  await widgetOf(form).getByLabel("City").fill("Lima");
  await widgetOf(form).getByText("Ask").click();
  await widgetOf(cards.nth(3)).getByText("The newer widget").waitFor();
  assert.match(
    textOf(model.requests[0].messages),
    /Rainfall in 杭州.*The widget "Rainfall".*no user authorization.*Rainfall in Lima/s,
  );
  await becomes(replaced, [true, false, true, false]);
});
