// What the packed tarball holds besides code: its docs, and the notices of all that it ships.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

const root = mkdtempSync(join(tmpdir(), "inlay-package-"));
execFileSync("tar", ["-xzf", "dist/inlay-widget.tgz", "-C", root, "--strip-components=1"]);
after(() => rmSync(root, { recursive: true }));

const read = (path, encoding = "utf8") => readFileSync(join(root, path), encoding);

/** Each notice in a directory's file, by its heading. */
function noticesIn(directory) {
  const parts = read(`dist/${directory}/LICENSES.txt`).split(/^===== (.+) =====$/m);
  return new Map(parts.flatMap((part, at) => (at % 2 ? [[part, parts[at + 1]]] : [])));
}

function noticeOf(directory, name) {
  const found = [...noticesIn(directory)].find(([heading]) => heading.startsWith(`${name} `));
  assert.ok(found, `dist/${directory} has no notice of ${name}`);
  return found[1];
}

test("it holds every doc, and each link in them leads to a file that it holds", () => {
  assert.deepEqual(readdirSync(join(root, "docs")), readdirSync("docs"));
  const links = ["README.md", "CHANGELOG.md", ...globSync("docs/*.md")].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!\w+:|#)([^)#\s]+)[^)]*\)/g)].map(([, to]) => join(dirname(page), to)),
  );
  assert.ok(links.includes("docs/playground.png") && links.includes("CHANGELOG.md"));
  assert.deepEqual(
    links.filter((path) => !existsSync(join(root, path))),
    [],
  );
});

test("each crate that a module names in a panic's location has a notice beside that module", () => {
  const modules = globSync("dist/*/*.wasm", { cwd: root });
  assert.ok(modules.length >= 3);
  for (const path of modules) {
    const named = [...read(path, "latin1").matchAll(/dependencies\/([\w-]+?)-(\d+\.\d+\.\d+[^/]*)\/src/g)];
    assert.ok(named.length > 0, path);
    const notices = noticesIn(path.split("/")[1]);
    for (const [, name, version] of named) assert.ok(notices.has(`${name} ${version}`), `${path}: ${name}`);
  }
});

test("each npm package that a readable bundle names has a notice beside that bundle", () => {
  const named = globSync("dist/{host,dsh}/*.js", { cwd: root }).flatMap((path) =>
    [...read(path).matchAll(/^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm)].map(([, name]) => [path, name]),
  );
  assert.ok(named.length > 0);
  for (const [path, name] of named) noticeOf(path.split("/")[1], name);
});

test("so has what the minified bundles and the view hold, and each library in the manifest", () => {
  for (const directory of ["element", "cli"])
    for (const name of ["acorn", "papaparse", "leptos", "The Rust standard library"])
      noticeOf(directory, name);
  noticeOf("cli", "@modelcontextprotocol/server");
  const libraries = noticesIn("element/libraries");
  for (const { package: name, version } of JSON.parse(readFileSync("libraries/manifest.json", "utf8")))
    assert.ok(libraries.has(`${name} ${version}`), name);
});

test("Plotly's notices cover what its bundle holds", () => {
  assert.match(noticeOf("element/libraries", "@plotly/mapbox-gl"), /Copyright \(c\) \d+, Mapbox/);
  assert.match(noticeOf("element/libraries", "maplibre-gl"), /MapLibre contributors/);
  assert.ok(noticesIn("element/libraries").has("plotly: plotly.js/dist/plotly.min.js.LICENSE.txt"));
});

test("code under the MPL or the LGPL says where its source is", () => {
  for (const [directory, name, licence] of [
    ["element", "cssparser", "MPL-2.0"],
    ["element", "dtoa-short", "MPL-2.0"],
    ["element/libraries", "p5", "LGPL-2.1"],
  ]) {
    const notice = noticeOf(directory, name);
    assert.ok(notice.includes(`Licence: ${licence}`), name);
    assert.match(notice, /^Source: https:\/\/.+\n.*Its source code/m);
  }
});

test("a dependency with no licence file gets its licence's standard text", () => {
  assert.match(noticesIn("element").get("The standard text of MIT"), /Permission is hereby granted/);
});

test("the MCP view is under 4 MiB, which is the most that LibreChat takes", () => {
  assert.ok(read("dist/cli/view.html", null).length < 4 * 2 ** 20);
});
