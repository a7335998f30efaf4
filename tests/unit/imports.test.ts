// Rewritten imports are run, and must mean what the module meant.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LOADER } from "#generated/markers.ts";
import { readImports } from "../../web/linker/imports.ts";

const MODULES = {
  d3: { default: "whole", sum: (numbers) => numbers.reduce((a, b) => a + b), "odd name": 7 },
  "https://a.test/lib/other.js": { two: 2, three: 3 },
};

/** Stands for the frame's loader. */
const loader = {
  ready: () => undefined,
  link: (links) => links.map(([specifier]) => MODULES[specifier]),
  import: async (specifier) => MODULES[specifier],
  expose(exports, getters) {
    for (const [name, get] of Object.entries(getters))
      Object.defineProperty(exports, name, { get, enumerable: true });
  },
  exposeAll: Object.assign,
};

const AsyncFunction = (async () => undefined).constructor;

async function run(script, isModule, url?) {
  const [exports, seen] = [{}, []];
  const { text, imports } = readImports(script, isModule, { url });
  await AsyncFunction(
    LOADER,
    "module",
    "see",
    text,
  )(loader, { exports }, (...values) => seen.push(...values));
  return { exports, seen, imports };
}

test("every form of import is bound before the first statement", async () => {
  const script = `see(whole, total([1, 2]), odd, all.sum === total);
    import whole, { sum as total, "odd name" as odd } from "d3"
    import * as all from 'd3'`;
  assert.deepEqual((await run(script, true)).seen, ["whole", 3, 7, true]);
});

test("import() works in a classic script, and only a written name is known beforehand", async () => {
  const { seen, imports } = await run(`see(import("d3"), import("d" + 3))`, false);
  assert.deepEqual([await Promise.all(seen), imports], [[MODULES.d3, MODULES.d3], ["d3"]]);
});

test("an import in a string, a comment or a pattern is left alone", () => {
  const script = `// import a from "a"\nsee('import("b")', /import c from "c"/.source, \`import "d"\`)`;
  assert.deepEqual(readImports(script, true), { text: script, imports: [], lazy: [], strings: [] });
});

test("every line keeps its number", () => {
  const { text } = readImports(`import {\n  sum,\n} from "d3";\nboom()`, true);
  assert.equal(text.split("\n").indexOf("boom()"), 3);
});

test("a specifier cannot end the script element", () => {
  const { text, imports } = readImports(String.raw`import "\x3c/script>"`, true);
  assert.deepEqual([imports, text.includes("</script")], [["</script>"], false]);
});

test("a script with a syntax error is left for the browser to explain", () => {
  assert.equal(readImports("import { from 'd3'", true), undefined);
});

test("a fetched module has its exports, live, and imports relative to its own address", async () => {
  const script = `export * from "./other.js"; export { two as pair } from "../lib/other.js";
    export let { count = 0, list: [first] } = { list: ["a"] };
    export function add() { count++ }
    export default import.meta.url`;
  const { exports } = await run(script, true, "https://a.test/lib/main.js");
  exports.add();
  const { add: _, ...values } = exports;
  assert.deepEqual(values, {
    two: 2,
    three: 3,
    pair: 2,
    count: 1,
    first: "a",
    default: "https://a.test/lib/main.js",
  });
});

test("a fetched module reads an import as it is now, wherever the name means the import", async () => {
  const script = `import { two, three as other } from "./other.js"; export { two };
    export const read = () => [two, { two }, ((two) => two)(0), { other: 1 }.other, \`\${other}\`]
    export default two`;
  const { exports } = await run(script, true, "https://a.test/lib/main.js");
  const other = MODULES["https://a.test/lib/other.js"];
  other.two = 20;
  const seen = [exports.read(), exports.two, exports.default];
  other.two = 2;
  assert.deepEqual(seen, [[20, { two: 20 }, 0, 1, "3"], 20, 2]);
});
