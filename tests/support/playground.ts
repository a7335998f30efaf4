// The playground as a user drives it.

import { scriptedModel } from "./completions.ts";
import { listen } from "./server.ts";

export const KEY = "sk-scripted-0123456789";

export async function openPlayground(chat, { speed = "Instant", ...options } = {}) {
  const page = await chat({ path: "/playground/", width: 1100, ...options });
  await page.getByLabel("Speed").selectOption(speed);
  return Object.assign(page, {
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    isIdle: () => page.locator("nav button:enabled", { hasText: "Point at a part" }).waitFor(),
    async submit(text) {
      await page.isIdle();
      await page.getByLabel("Message or source").fill(text);
      await page.keyboard.press("Enter");
    },
  });
}

export async function connectModel(t, page, path = "/v1/") {
  const model = scriptedModel();
  const server = await listen(model.handle);
  t.after(server.close);
  await page.getByText("Connect a model", { exact: true }).click();
  await page.getByLabel("Endpoint").fill(server.url + path);
  await page.getByLabel("Model", { exact: true }).fill("scripted");
  await page.getByLabel("Key", { exact: true }).fill(KEY);
  return model;
}
