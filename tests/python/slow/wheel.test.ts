// The wheel, installed outside the checkout.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { createHost } from "../../../dist/host/host.js";
import { Card, useChat } from "../../support/browser.ts";
import { call, scriptedModel } from "../../support/completions.ts";
import { freeAddress, listen, until } from "../../support/server.ts";
import { installWheel, run } from "../installed.ts";

const open = useChat();
let wheel: Awaited<ReturnType<typeof installWheel>>;
before(async () => {
  wheel = await installWheel();
});
after(() => wheel.remove());

const python = (...args) => run(process.env.INLAY_PYTHON, args, { cwd: wheel.folder, env: wheel.env });

test("its own tests pass", async () => {
  cpSync("tests/python/test_host.py", join(wheel.folder, "test_host.py"));
  const { stdout } = await python("-m", "pytest", "--quiet").catch(({ stdout }) => assert.fail(stdout));
  assert.match(stdout, /\d+ passed/);
});

test("it has each member of the JavaScript host, and the same prompt and tools", async () => {
  const host = await createHost({ edits: true, data: true });
  const { stdout } = await python(
    "-c",
    `import json, inlay_widget
host = inlay_widget.Host(edits=True, data=True)
print(json.dumps([[name for name in dir(host) if name[0] != "_"], host.prompt, host.tools("anthropic")]))`,
  );
  const members = Object.keys(host).map((name) => name.replace(/[A-Z]/g, "_$&").toLowerCase());
  // As text, since the order of a tool's properties matters too.
  const text = (value) => JSON.stringify(value, null, 1);
  assert.equal(text(JSON.parse(stdout)), text([members.sort(), host.prompt, host.tools("anthropic")]));
});

test("the FastAPI example draws a widget, tells the model its fault and admits its follow-up", async (t) => {
  assert.ok(readFileSync("examples/fastapi/app.py", "utf8").split("\n").length <= 50);
  const [model, address] = [scriptedModel(), await freeAddress()];
  const provider = await listen(model.handle);
  t.after(provider.close);
  model.script([
    call({ widget_code: `<button onclick="sendPrompt('Why?')">Ask</button><script>missing()</script>` }),
  ]);
  cpSync("examples/fastapi", join(wheel.folder, "example"), { recursive: true });
  const server = spawn(process.env.INLAY_PYTHON, ["-m", "uvicorn", "app:app", "--port", address.port], {
    cwd: join(wheel.folder, "example"),
    env: { ...wheel.env, MODEL_URL: provider.url },
    stdio: "ignore",
  });
  t.after(() => server.kill("SIGKILL") && once(server, "exit"));
  await until(() => fetch(address).catch(() => false));
  const page = await open();
  await page.goto(address.href);
  await page.getByText("Done.").waitFor();
  assert.match(model.lastMessage().content, /missing is not defined/);
  await new Card(page, page.locator("inlay-widget")).widget.getByText("Ask").click();
  await until(() => /no user authorization.*Why\?/s.test(model.lastMessage().content));
});
