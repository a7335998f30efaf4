// The public CDNs, played from whichever npm packages are asked for. They are kept in .scratch/cdn.

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Page } from "playwright-core";

const NAMED = /(?<name>(?:@[^/]+\/)?[^/@]+)(?:@(?<version>[^/]+))?\/?(?<path>.*)$/.source;
const SCHEMES: [RegExp, string?][] = [
  [new RegExp(`^(?:\\w+\\.jsdelivr\\.net/npm|unpkg\\.com)/${NAMED}`)],
  [
    /^(?:cdnjs\.cloudflare\.com|cdn\.bootcdn\.net)\/ajax\/libs\/(?<name>[^/]+)\/(?<version>[^/]+)\/(?<path>.+)$/,
  ],
  [/^code\.jquery\.com\/jquery-(?<version>[\d.]*\d)\.min\.js$/, "jquery"],
  [/^cdn\.plot\.ly\/plotly-(?<version>[\d.]*\d)\.min\.js$/, "plotly.js-dist-min"],
  [/^d3js\.org\/d3\.v(?<version>\d+)\.min\.js$/, "d3"],
  [/^cdn\.datatables\.net\/(?<version>1[\d.]*)\/(?<path>js\/.+)$/, "datatables.net"],
  [/^cdn\.datatables\.net\/(?<version>1[\d.]*)\/(?<path>css\/.+)$/, "datatables.net-dt"],
  // Version 3's script is not on npm.
  [/^cdn\.tailwindcss\.com\/$/, "@tailwindcss/browser"],
];
/** cdnjs has its own names, and leaves out the folder that a package builds into. */
const NPM_NAMES: Record<string, string> = {
  "three.js": "three",
  "p5.js": "p5",
  "font-awesome": "@fortawesome/fontawesome-free",
  "highlight.js": "@highlightjs/cdn-assets",
  prism: "prismjs",
  sortable: "sortablejs",
};
const FOLDERS = ["", "dist", "build", "lib", "lib/browser", "umd"];

const unpacking = new Map<string, Promise<string | undefined>>();

async function unpack(specifier: string): Promise<string> {
  const cwd = join(".scratch/cdn", encodeURIComponent(specifier));
  if (!existsSync(join(cwd, "package.json"))) {
    mkdirSync(cwd, { recursive: true });
    const { stdout } = await promisify(execFile)("npm", ["pack", "--silent", specifier], { cwd });
    await promisify(execFile)("tar", ["xzf", `./${stdout.trim()}`, "--strip-components=1"], { cwd });
  }
  return cwd;
}

export async function fileAt(url: string): Promise<string | undefined> {
  const { host, pathname } = new URL(url);
  for (const [scheme, own] of SCHEMES) {
    const match = scheme.exec(host + decodeURI(pathname));
    if (!match) continue;
    const { name = own ?? "", version = "latest", path } = match.groups ?? {};
    const isCdnjs = pathname.startsWith("/ajax/libs/");
    const known = isCdnjs ? (NPM_NAMES[name.toLowerCase()] ?? name.toLowerCase()) : name;
    const specifier = `${known}@${version.replace(/^r(\d+)$/, "0.$1")}`;
    if (!unpacking.has(specifier))
      unpacking.set(
        specifier,
        unpack(specifier).catch(() => undefined),
      );
    const root = await unpacking.get(specifier);
    if (!root) return undefined;
    const { jsdelivr, unpkg, browser, main } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const wanted: string = path || [jsdelivr, unpkg, browser, main].find((each) => typeof each === "string");
    const names = [wanted, wanted.replace(".min.", "."), `${wanted}.js`];
    return (isCdnjs ? FOLDERS : [""])
      .flatMap((folder) => names.map((each) => join(root, folder, each)))
      .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
  }
  return undefined;
}

/** Any other `https` request fails. */
export async function routeToNpm(page: Page): Promise<void> {
  await page.route(/^https:/, async (route) => {
    const path = await fileAt(route.request().url());
    await (path ? route.fulfill({ path, headers: { "access-control-allow-origin": "*" } }) : route.abort());
  });
}
