// `createChat` in a page, over a scripted model.

import { scriptedModel } from "./completions.ts";
import { listen } from "./server.ts";

/** A page whose chat is stored, and reopened by `page.start()` after a reload. */
export async function chatPage(t, open, options = {}, context = {}) {
  const [page, model] = [await open(context), scriptedModel()];
  const server = await listen(model.handle);
  t.after(server.close);
  const start = (more) =>
    page.evaluate(
      async ([url, options]) => {
        const { createChat } = await import("/host/streams.js");
        window.chat = await createChat({
          into: document.querySelector("main"),
          id: "test",
          reportWaitMs: 60_000,
          messages: JSON.parse(sessionStorage.messages ?? "[]"),
          onChange: (messages) => sessionStorage.setItem("messages", JSON.stringify(messages)),
          renderText: (text, element) => element.replaceChildren(text.trim().toUpperCase()),
          request: (body) => fetch(url, { method: "POST", body: JSON.stringify(body) }),
          readData: options.files && ((name) => window.readFile(name)),
          ...options,
        });
      },
      [server.url, { ...options, ...more, files: Boolean(options.files) || undefined }],
    );
  if (options.files) await page.exposeFunction("readFile", (name) => options.files[name]);
  await start();
  const outline = () =>
    page.locator("main > *").evaluateAll((all) => all.map((each) => each.dataset.state ?? each.textContent));
  const send = (text) => page.evaluate((text) => chat.send(text), text);
  return { page: Object.assign(page, { start, outline, send }), model };
}
