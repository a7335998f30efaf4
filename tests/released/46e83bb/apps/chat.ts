// A page on `createChat`, in one of its four forms.

import { eventStream, fallsSilent, scriptedModel } from "./model.ts";

export async function openChat(project, form, { messages, storage, files = {} } = {}) {
  const model = scriptedModel();
  const page = await project.open({ stored: storage });
  await page.setViewportSize({ width: 722, height: 2000 });
  await page.exposeFunction("answer", (body) => {
    const blocks = model.answer(body.messages ?? body.input);
    return { events: eventStream(form, blocks), staysOpen: fallsSilent(blocks) };
  });
  await page.evaluate(
    async ({ form, messages, files }) => {
      const glob = ({ pattern }) => {
        if (!pattern) throw new Error("pattern is required");
        return Object.keys(files).join("\n");
      };
      const withTools = {
        provider: form,
        tools: [{ name: "glob", run: glob }],
        readData: (reference) => files[reference],
      };
      window.chat = await createChat({
        into: main,
        id: "trip",
        system: "Be brief.",
        messages,
        reportWaitMs: 60_000,
        ...(form === "fences" ? { fences: true } : withTools),
        async request(body) {
          const { events, staysOpen } = await answer(body);
          return new ReadableStream({
            start(stream) {
              stream.enqueue(new TextEncoder().encode(events));
              if (!staysOpen) stream.close();
            },
          });
        },
      });
    },
    { form, messages, files },
  );
  return { page, model, send: (text) => page.evaluate((text) => void chat.send(text), text) };
}
