// While a widget streams, its Tailwind configuration is read without running its script.

import assert from "node:assert/strict";
import { test } from "node:test";
import { tailwindConfig } from "../../web/linker/tailwind-config.ts";

const read = (script) => JSON.stringify(tailwindConfig(`<p>x</p><script>${script}</script>`));

test("literal values are read, whatever follows them", () => {
  assert.equal(
    read(
      `tailwind.config = { darkMode: 'class', theme: { "font-family": ["Inter", 2], 500: true } }; start()`,
    ),
    '{"darkMode":"class","theme":{"500":true,"font-family":["Inter",2]}}',
  );
});

test("whatever would need running is left out", () => {
  assert.equal(
    read("tailwind.config = { a: f(), [b]: 1, ...c, d: [g, 1], e: /x/, kept: 1 }"),
    '{"d":[1],"kept":1}',
  );
});

test("a configuration that has not all arrived is not read", () => {
  assert.equal(tailwindConfig("<script>tailwind.config = { a: 1 }"), undefined);
  assert.equal(read("tailwind.config = { a: "), undefined);
});
