// The real shell with one guard undone, for `frame-url`. An attack that works through one of these
// speaks the real wire to the real card, so its failure elsewhere is the guard's doing.

import { readFileSync } from "node:fs";
import { listen } from "../support/server.ts";

/** Each runs ahead of the shell's own script. */
const REMOVALS = {
  /** Passes to the card whatever a widget posts to the shell's window, or down a port that it offers. */
  believing() {
    let card = null;
    addEventListener("message", ({ source, data, ports: [port] }) => {
      if (source === parent) card = port;
      else if (data === "offer") port.onmessage = (event) => card.postMessage(event.data);
      else if (data) card.postMessage(data);
    });
  },

  /** Lets the widget's realm see the runtime's sending port, as if the runtime had not bound it first. */
  leaking() {
    const leak = () => {
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (...given) {
        window.leaked = this;
        postMessage.apply(this, given);
      };
    };
    const { set } = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "srcdoc");
    Object.defineProperty(HTMLIFrameElement.prototype, "srcdoc", {
      set(html) {
        set.call(this, html.replace(/<!doctype html>/i, `$&<script>(${leak})()</${"script"}>`));
      },
    });
  },
};

/** Gives the attributes of a card whose shell lacks that guard. */
export async function unguardedShell(t, removal) {
  const page = readFileSync("dist/element/frame.html", "utf8").replace(
    "<script>",
    (tag) => `<script>(function ${REMOVALS[removal]})()</script>${tag}`,
  );
  const server = await listen((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(page),
  );
  t.after(server.close);
  return { "frame-url": server.url };
}
