// The test page's side: makes cards through the public API, and records what they send.

import "/element/inlay.js";

window.sent = [];

window.addCard = (attributes = {}) => {
  const card = document.createElement("inlay-widget");
  for (const [name, value] of Object.entries(attributes)) card.setAttribute(name, value);
  card.reports = [];
  card.addEventListener("inlay-report", ({ detail }) => {
    card.reports.push(detail.findings);
    card.seen = detail.seen;
  });
  card.remote = {
    async sendPrompt(request) {
      if (request.text === "refuse me") throw new Error("The host says no.");
      sent.push(request);
      return { queued: true };
    },
  };
  window.card = card;
  return document.querySelector("main").appendChild(card);
};

window.json = (source, title = "Test") => JSON.stringify({ title, widget_code: source });

window.show = (source, attributes) => {
  const card = addCard(attributes);
  card.push(json(source));
  card.accept({ resultSeq: document.querySelectorAll("inlay-widget").length });
  return card;
};

window.nextFrame = () => new Promise(requestAnimationFrame);

window.part = (selector, of = window.card) => of.shadowRoot.querySelector(selector);

window.cards = () => [...document.querySelectorAll("inlay-widget")];

/** The one sandboxed frame that other renderers use. Resolves to it once it has loaded. */
window.addBareFrame = (srcdoc, height) => {
  const frame = Object.assign(document.createElement("iframe"), {
    srcdoc,
    sandbox: "allow-scripts",
    width: 696,
    height,
  });
  return new Promise((resolve) =>
    document.body.appendChild(frame).addEventListener("load", () => resolve(frame)),
  );
};
