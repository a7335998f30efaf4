// A page with no build, which loads the package by the paths that the manual gives.

import "./node_modules/inlay-widget/dist/element/inlay.js";
import { createHost } from "./node_modules/inlay-widget/dist/host/host.js";
import { createChat, drawStream } from "./node_modules/inlay-widget/dist/host/streams.js";

const main = document.querySelector("main");
const [sent, reports] = [[], []];

function add(attributes = {}) {
  const card = document.createElement("inlay-widget");
  for (const [name, value] of Object.entries(attributes)) card.setAttribute(name, value);
  card.addEventListener("inlay-report", ({ detail }) => reports.push(detail.findings));
  card.remote = {
    async sendPrompt({ resultSeq, text }) {
      if (text === "refuse") throw new Error("The host says no.");
      sent.push({ resultSeq, text });
      return { queued: true };
    },
    async requestFix({ resultSeq, findings }) {
      sent.push({ resultSeq, codes: findings.map(({ code }) => code) });
      return { queued: true };
    },
  };
  window.card = card;
  return main.appendChild(card);
}

function show(args, attributes) {
  const card = add(attributes);
  card.push(JSON.stringify(typeof args === "string" ? { title: "Figure", widget_code: args } : args));
  card.accept({ resultSeq: 7 });
}

/** A Chat Completions reply: some text, and then a `show_widget` call if there are arguments. */
function reply(content, args) {
  const call = { name: "show_widget", arguments: JSON.stringify(args) };
  const choices = [
    { delta: { content } },
    { delta: args ? { tool_calls: [{ index: 0, id: `call_${args.title}`, function: call }] } : {} },
    { delta: {}, finish_reason: args ? "tool_calls" : "stop" },
  ];
  const events = [...choices.map((choice) => JSON.stringify({ choices: [choice] })), "[DONE]"];
  return new Response(events.map((data) => `data: ${data}\n\n`).join(""));
}

Object.assign(window, { main, sent, reports, add, show, reply, createHost, createChat, drawStream });
