// The real dsh with the packed plugin, a scripted model, and one session open in a browser.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { Dsh, TARBALL } from "../../../dsh/harness.ts";
import { startModel } from "../../../dsh/model.ts";
import { launch } from "../../installed.ts";
import { scriptedModel } from "./model.ts";

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Puts the files back where dsh keeps them. It reads a session's header from a zstd frame of its own. */
function restore(home, { log, workspace }) {
  const lines = log.replaceAll("{{HOME}}", home).split(/(?<=\n)/);
  const { id } = JSON.parse(lines[0]);
  const folder = `-${join(home, "workspace").replaceAll("/", "-")}--`;
  write(join(home, "dsh/storages/workspace.json"), workspace.replaceAll("{{HOME}}", home));
  write(
    join(home, "dsh/sessions", folder, id, "session.v4.jsonl.zstd"),
    Buffer.concat(lines.map((line) => zstdCompressSync(line))),
  );
  return id;
}

export async function openDsh(t, { session, storage, files }) {
  const model = scriptedModel();
  const silent = (block) => (block.upTo ? { ...block, pause: new Promise(() => undefined) } : block);
  const server = await startModel(({ messages }) => ({ blocks: model.answer(messages).map(silent) }));
  const [dsh, browser] = [new Dsh(server.url), await launch()];
  t.after(() => Promise.all([browser.close(), dsh.dispose(), server.close()]));
  for (const [name, text] of Object.entries(files)) write(join(dsh.home, "workspace", name), text);
  const restored = session && restore(dsh.home, session);
  await dsh.plugin("add", TARBALL);
  dsh.patch([{ id: "inlay", config: { reportWaitMs: 60_000 } }]);
  await dsh.start();
  const sessionId = restored ?? (await dsh.session());

  const stored = { ...storage, "dsh.sessions.current": JSON.stringify({ sessionId }) };
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const page = await browser.newPage({
    viewport: { width: 1100, height: 3000 },
    locale: "en-US",
    storageState: { cookies: [], origins: [{ origin: dsh.url, localStorage }] },
  });
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  // On a machine with only loopback, dsh would show itself as disconnected.
  await page.addInitScript(() => Object.defineProperty(navigator, "onLine", { get: () => true }));
  await page.goto(dsh.loginUrl);
  return { page, model, dsh, send: (text) => dsh.prompt(sessionId, text) };
}
