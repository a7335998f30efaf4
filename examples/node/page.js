import "./inlay.js";

const cards = [];
const remote = {
  async sendPrompt(request) {
    const response = await fetch("/follow-up", { method: "POST", body: JSON.stringify(request) });
    if (!response.ok) throw new Error(await response.text());
    return { queued: true };
  },
};

new EventSource("/events").onmessage = ({ data }) => {
  const { type, index, name, delta, outcome } = JSON.parse(data);
  if (type === "call-start") {
    cards[index] =
      name === "show_widget" && Object.assign(document.createElement("inlay-widget"), { remote });
    if (cards[index]) document.querySelector("main").append(cards[index]);
  }
  const card = cards[index];
  if (!card) return;
  if (type === "call-delta") card.push(delta);
  else if (outcome?.isError) card.reject(outcome.text);
  else if (outcome) card.accept(outcome);
};
