import "/inlay/inlay.js";

const [main, server] = [document.querySelector("main"), new WebSocket("/chat")];
const send = (message) => server.send(JSON.stringify(message));
const cards = [];
let isIdle = false;

const remote = {
  async sendPrompt(request) {
    if (!isIdle) throw new Error("Wait for the reply to end.");
    isIdle = false;
    send(request);
    return { queued: true };
  },
};

server.onmessage = ({ data }) => {
  const { type, delta, name, index, arguments_delta, outcome } = JSON.parse(data);
  if (type === "idle") isIdle = true;
  if (delta) main.append(delta);
  if (type === "tool_calls.function.arguments.delta" && name === "show_widget") {
    cards[index] ??= main.appendChild(Object.assign(document.createElement("inlay-widget"), { remote }));
    cards[index].push(arguments_delta);
  }
  const card = outcome && cards[index];
  if (!card) return;
  cards[index] = undefined;
  if (outcome.isError) return card.reject(outcome.text);
  card.addEventListener("inlay-report", ({ detail }) => send(detail), { once: true });
  card.accept(outcome);
};
