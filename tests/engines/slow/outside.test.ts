// What a card guarantees about files from outside, in each engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { redirectTo } from "../../support/web.ts";
import { inEngine } from "../drivers.ts";

/** An alert shows in the card. */
const SAY = "const say = (...seen) => alert('<' + seen + '>');";

function describeOutside(it) {
  const press = (label) =>
    it.until((label) => {
      const button = [...part(".notices").querySelectorAll("button")].find((it) => it.textContent === label);
      button?.click();
      return button !== undefined;
    }, label);
  const begin = async (files, source) => {
    await it.open();
    it.web.serve(files);
    return it.show(`<p>Text</p><script>${SAY}</script>${source}`);
  };

  test("nothing is contacted before Load, modules then run as in a page, and run again offline", async () => {
    const files = {
      "https://one.test/a.js": `import {b, twice} from "./b.js"; export const a = await Promise.resolve(2);
        export const sum = a + b + twice(); export {max} from "https://cdn.jsdelivr.net/npm/d3-array@3/+esm"`,
      "https://one.test/b.js": `import {a} from "/a.js"; export const b = await new Promise(r => setTimeout(r, 20, 3));
        export const twice = () => 2 * a`,
      "https://two.test/rows.json": "[4]",
    };
    const source = `<script type=module>import {sum, max} from "https://one.test/a.js";
      say(sum, max([1, 5]), await (await fetch("https://two.test/rows.json")).json())</script>`;
    assert.deepEqual(
      (await begin(files, source)).map(({ code }) => code),
      ["not-measured"],
    );
    await it.says("one.test, two.test");
    assert.deepEqual([...it.web.hosts], []);
    await press("Load");
    await it.says("<9,5,4>");
    assert.deepEqual(it.web.requests.sort(), Object.keys(files));

    await begin({}, source);
    await it.says("<9,5,4>");
    assert.deepEqual([...it.web.hosts], []);
  });

  test("a script cannot signal by which addresses it asks for, their order or their number", async () => {
    const files = Object.fromEntries([0, 1, 2].map((bit) => [`https://bits.test/${bit}.json`, `${bit}`]));
    const source = `<script>const all = ${JSON.stringify(Object.keys(files))};
      const read = (url) => fetch(url).then((r) => r.text(), () => "-");
      (async () => say(await read(all[2]), await read(all[0]), await read(all[2]), await read(all[1] + "?typed")))()</script>`;
    await begin(files, source);
    await press("Load");
    await it.says("<2,0,2,->");
    assert.deepEqual(it.web.requests.sort(), Object.keys(files));

    it.web.serve(files);
    await it.run(
      (source) =>
        void document.body.append(Object.assign(document.createElement("iframe"), { srcdoc: source })),
      `<script>const say = () => { top.isDone = true }</script>${source}`,
    );
    await it.until(() => window.isDone);
    assert.deepEqual(
      it.web.requests.map((url) => url.slice(18)),
      ["2.json", "0.json", "2.json", "1.json?typed"],
    );
  });

  test("a redirect is followed among the hosts that were shown, and to no other", async () => {
    const files = {
      "https://shown.test/stays.js": redirectTo("https://also-shown.test/moved.js"),
      "https://also-shown.test/moved.js": "var moved = 1",
      "https://also-shown.test/leaves.js": redirectTo("https://unseen.test/x.js"),
      "https://unseen.test/x.js": "var left = 1",
    };
    await begin(
      files,
      `<script src="https://shown.test/stays.js"></script><script src="https://also-shown.test/leaves.js"></script>
      <script>say(typeof moved, typeof left)</script>`,
    );
    await press("Load");
    await it.says("leaves.js (it cannot be reached");
    await press("Run without");
    await it.says("<number,undefined>");
    assert.ok(!it.web.hosts.has("unseen.test"));

    await it.run(() => fetch("https://also-shown.test/leaves.js").then((response) => response.ok));
    assert.ok(it.web.hosts.has("unseen.test"));
  });

  test("a request has no cookie and no referrer", async () => {
    const files = {
      "https://jar.test/set": (response) =>
        response.setHeader("set-cookie", "id=7; SameSite=None; Secure").end(),
      "https://jar.test/a.js": "",
    };
    it.web.serve(files);
    await it.goto("https://jar.test/set");
    await it.run(() => fetch("/a.js").then((response) => response.ok));
    const sent = () => {
      const { cookie, referer } = it.web.headers[it.web.requests.indexOf("https://jar.test/a.js")];
      return [cookie, referer];
    };
    assert.deepEqual(sent(), ["id=7", "https://jar.test/set"]);

    await begin(files, '<script src="https://jar.test/a.js"></script><script>say()</script>');
    await press("Load");
    await it.says("<>");
    assert.deepEqual(sent(), [undefined, undefined]);
  });
}

for (const engine of ["chromium", "firefox", "webkit"]) inEngine(engine, describeOutside, { hasWeb: true });
