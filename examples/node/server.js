// The server holds the host, so the page cannot authorize its own follow-ups.
// Run: MODEL_URL=<a Chat Completions endpoint> node server.js

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createHost } from "inlay-widget/host";
import { readStream } from "inlay-widget/streams";

const host = await createHost();
const messages = [{ role: "system", content: host.prompt }];
const element = import.meta.resolve("inlay-widget/element");
const FILES = {
  "/": [new URL("index.html", import.meta.url), "text/html"],
  "/page.js": [new URL("page.js", import.meta.url), "text/javascript"],
};
// The element fetches the files beside it as it needs them: libraries, and the code for downloads.
const TYPES = { js: "text/javascript", wasm: "application/wasm", html: "text/html", txt: "text/plain" };
for (const name of readdirSync(new URL(".", element), { recursive: true })) {
  const type = TYPES[name.split(".").pop()];
  if (type) FILES[`/${name.replaceAll("\\", "/")}`] = [new URL(name, element), type];
}
let page;

async function ask(content) {
  host.beginTurn();
  messages.push({ role: "user", content });
  const body = JSON.stringify({ messages, tools: host.tools("openai"), stream: true });
  const events = readStream(await fetch(process.env.MODEL_URL, { method: "POST", body }));
  const [calls, results] = [[], []];
  let step = await events.next();
  for (; !step.done; step = await events.next()) {
    const event = step.value;
    if (event.type === "call-start") calls[event.index] = event;
    if (event.type === "call-end") {
      const { id, name } = calls[event.index];
      event.outcome = host.call(id, name, event.arguments);
      results.push({ role: "tool", tool_call_id: id, content: event.outcome.text });
    }
    page.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  messages.push(step.value, ...results);
}

const server = createServer(async (request, response) => {
  const [file, type] = FILES[request.url] ?? [];
  try {
    if (file) response.writeHead(200, { "content-type": type }).end(readFileSync(file));
    else if (request.url === "/events") {
      page = response.writeHead(200, { "content-type": "text/event-stream" });
      await ask("Help me choose a sorting algorithm.");
    } else if (request.url === "/follow-up") {
      const { text } = host.followUp(await json(request));
      response.end();
      await ask(text);
    } else response.writeHead(404).end();
  } catch (error) {
    if (!response.headersSent) response.statusCode = 400;
    response.end(error.message);
  }
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
