// CopilotKit's own renderer, given the content that its middleware makes of a call. It needs no JSON decoded.

import { OpenGenerativeUIActivityRenderer as Renderer } from "@copilotkit/react-core/v2";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

const START = { initialHeight: 600, css: "", cssComplete: true, generating: true, html: [] };
const END = { htmlComplete: true, generating: false };

function mount(place, first) {
  const root = createRoot(place);
  let content = {};
  const change = (more) => {
    content = { ...content, ...more(content) };
    root.render(createElement(Renderer, { content }));
  };
  change(() => first);
  return change;
}

window.begin = (place) => {
  const change = mount(place, START);
  return {
    push: (delta) => change(({ html }) => ({ html: [...html, delta] })),
    finish: () => change(() => END),
  };
};

window.reopen = (place, source) => void mount(place, { ...START, ...END, html: [source] });
