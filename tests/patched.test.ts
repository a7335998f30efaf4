// The list of patched built-ins, against a real frame.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PATCHED, REMOVED } from "../web/widget/patched.ts";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();
const MEMBERS = PATCHED.flatMap(({ members }) => members);

/** Runs in a frame. Describes each member that is at most three steps from `window`, by its path. */
function describeRealm(listed) {
  const described = {};
  const isSpelt = (path) => listed.some((member) => member.startsWith(`${path}.`));
  const text = (value) =>
    typeof value === "function" ? Function.prototype.toString.call(value) : typeof value;
  const isBuiltIn = (value) =>
    Object(value) === value &&
    !(value instanceof Node && value !== document && value !== document.documentElement);
  const seen = new Set([window, parent, top]);
  const queue = [["", window]];
  for (const [outer, owner] of queue) {
    // The items of a list, such as `document.all`, are content.
    const own = Object.getOwnPropertyNames(owner).filter((name) => !/^\d+$/.test(name));
    for (const name of own) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(owner, name);
      described[outer + name] = [value, get, set].map(text).join();
    }
    if (outer.split(".").length > 2) continue;
    const names = new Set(own);
    for (const name in owner) names.add(name);
    // An object with two names, such as `URL` and `webkitURL`, goes by the one that is listed.
    for (const name of [...names].sort((a, b) => isSpelt(outer + b) - isSpelt(outer + a))) {
      const path = outer + name;
      if (listed.includes(path) && !isSpelt(path)) continue;
      try {
        const value = owner[name];
        const isMethod = typeof value === "function" && !/^[A-Z]/.test(name);
        if (!(name === "prototype" || isBuiltIn(value)) || isMethod || seen.has(value)) continue;
        seen.add(value);
        queue.push([`${path}.`, value]);
      } catch {
        // A sandboxed frame is denied it.
      }
    }
  }
  // A method that is inherited exists too.
  const exists = (path) => {
    const names = path.split(".");
    const name = names.pop();
    return name in Object(names.reduce((owner, key) => owner?.[key], window));
  };
  return { described, existing: listed.filter(exists) };
}

/** The paths at which a linked widget's realm differs from a plain sandboxed frame's. */
async function compare({ init, script = "" } = {}) {
  const page = await open({ init });
  const describe = `${script}console.info("realm", JSON.stringify((${describeRealm})(${JSON.stringify(MEMBERS)})))`;
  const source = `<p>x</p><script>/* https://example.test/ has it linked */ ${describe}</script>`;
  const realms = [];
  page.on(
    "console",
    (line) => line.text().startsWith("realm ") && realms.push(JSON.parse(line.text().slice(6))),
  );
  // The driver may reach a frame in a new process too late to run `init`. So the widget runs once its
  // shell has been reached, and the plain frame runs `init` itself.
  const card = await page.add();
  await card.call("push", JSON.stringify({ title: "Test", widget_code: source }));
  await card.widget.getByText("x").waitFor();
  await card.call("accept");
  await until(() => realms.length === 1);
  await page.evaluate(
    (srcdoc) => {
      const frame = Object.assign(document.createElement("iframe"), { srcdoc, sandbox: "allow-scripts" });
      document.body.append(frame);
    },
    `<script>${init ?? ""}</script>${source}`,
  );
  await until(() => realms.length === 2);
  const [widget, plain] = realms;
  const paths = new Set([widget, plain].flatMap(({ described }) => Object.keys(described)));
  const changed = [...paths].filter((path) => widget.described[path] !== plain.described[path]);
  return { changed, existing: plain.existing, left: Object.keys(widget.described) };
}

const unlisted = (changed) => changed.filter((path) => !MEMBERS.includes(path) && !REMOVED.test(path));

test("a widget's realm differs from a plain frame's in the listed members, and in no other", async () => {
  const { changed, existing, left } = await compare();
  assert.deepEqual(unlisted(changed), []);
  assert.deepEqual(
    left.filter((path) => REMOVED.test(path)),
    [],
  );
  assert.ok(changed.includes("RTCPeerConnection"));

  const older = await compare({ init: "delete window.trustedTypes" });
  assert.deepEqual(unlisted(older.changed), []);
  const unpatched = MEMBERS.filter((member) => ![...changed, ...older.changed].includes(member));
  assert.deepEqual(
    unpatched.filter((member) => existing.includes(member) || !member.startsWith("navigator.")),
    // Only over plain HTTP.
    ["navigator.clipboard"],
  );
});

test("control: a patch that is not listed is found", async () => {
  const script = "if (window.sendPrompt) Node.prototype.cloneNode = JSON.parse = () => {};";
  const { changed } = await compare({ script });
  assert.deepEqual(unlisted(changed).sort(), ["JSON.parse", "Node.prototype.cloneNode"]);
});
