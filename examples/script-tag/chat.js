import "./node_modules/inlay-widget/dist/element/inlay.js";
import { createChat } from "./node_modules/inlay-widget/dist/browser/streams.js";

const chat = await createChat({
  into: document.querySelector("main"),
  provider: "openai-responses",
  // Your server adds the model and the key, and passes the stream back.
  request: (body) => fetch("/chat", { method: "POST", body: JSON.stringify(body) }),
});
await chat.send("Help me choose a sorting algorithm.");
