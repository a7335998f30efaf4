// The packed package as a user installs it, and a page that loads it. The pins keep support of their
// own, so that a change to tests/support/ cannot change what they mean.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { type Browser, chromium } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm", ".html": "text/html; charset=utf-8" };

/** Waits until `read` gives `expected`, and otherwise fails with the difference. */
export async function becomes(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(50)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A card's widget, which is two frames down. */
export const widgetOf = (card) => card.frameLocator("iframe").frameLocator("iframe:last-of-type");

export const launch = () =>
  chromium.launch({
    executablePath: process.env.INLAY_CHROMIUM,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"],
  });

/** A project that holds `program/` and the package, served on loopback. */
export function useProject() {
  const directory = mkdtempSync(join(tmpdir(), "inlay-released-"));
  const installed = join(directory, "node_modules/inlay-widget");
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://site");
    const body = await readFile(join(directory, pathname)).catch(() => undefined);
    if (searchParams.has("csp")) response.setHeader("content-security-policy", searchParams.get("csp"));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "text/plain" });
    response.end(body);
  });
  let browser: Browser;
  before(async () => {
    cpSync(join(import.meta.dirname, "program"), directory, { recursive: true });
    writeFileSync(join(directory, "package.json"), '{"type":"module"}');
    mkdirSync(installed, { recursive: true });
    execFileSync("tar", ["-xzf", "dist/inlay-widget.tgz", "-C", installed, "--strip-components=1"]);
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await launch();
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(async () => {
    await browser?.close();
    server.close();
    rmSync(directory, { recursive: true });
  });

  /** Opens `program/page.html`, with these entries in its `localStorage`. */
  async function open({ stored = {}, query = "" } = {}) {
    const origin = `http://127.0.0.1:${server.address().port}`;
    const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
    const page = await browser.newPage({
      viewport: { width: 722, height: 900 },
      storageState: { cookies: [], origins: [{ origin, localStorage }] },
    });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(`${origin}/page.html${query}`);
    const latest = async () =>
      page.locator("inlay-widget").nth((await page.locator("inlay-widget").count()) - 1);
    return Object.assign(page, {
      async show(args, attributes) {
        await page.evaluate((given) => void show(...given), [args, attributes]);
        return latest();
      },
    });
  }
  return { directory, installed, open };
}
