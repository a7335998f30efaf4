// An AI SDK app on the packed package: its page is bundled by esbuild, and its route runs here.

import { cpSync, existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { scriptedModel } from "./model.ts";

function build(directory) {
  for (const name of ["ai", "react", "react-dom"])
    symlinkSync(resolve("node_modules", name), join(directory, "node_modules", name));
  cpSync(import.meta.dirname, join(directory, "apps"), { recursive: true });
  buildSync({
    absWorkingDir: directory,
    entryPoints: ["apps/ai-sdk-page.js"],
    outfile: "app.js",
    bundle: true,
    format: "esm",
    logLevel: "error",
  });
  const html = '<!doctype html><html lang="en"><script type="module" src="app.js"></script><main></main>';
  writeFileSync(join(directory, "app.html"), html);
}

/** `server` goes to `withWidgets`, `options` to `useWidgets`, and `attributes` to each `Widget`. */
export async function openAiSdk(project, { storage, files = {}, server, ...props } = {}) {
  if (!existsSync(join(project.directory, "app.html"))) build(project.directory);
  const { route } = await import(join(project.directory, "apps/ai-sdk-route.js"));
  const model = scriptedModel();
  const page = await project.open({ stored: storage });
  await page.setViewportSize({ width: 722, height: 2000 });
  await page.exposeFunction("route", (body) => route(body, { answer: model.answer, files, options: server }));
  await page.goto(new URL("app.html", page.url()).href);
  await page.evaluate((props) => mount(props), props);
  const isIdle = () => page.waitForFunction(() => window.chat?.status === "ready");
  async function send(text) {
    await isIdle();
    await page.evaluate((text) => void chat.sendMessage({ text }), text);
  }
  return { page, model, send, isIdle };
}
