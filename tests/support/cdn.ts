// The public CDNs, as far as node_modules can play them. It shares nothing with Inlay's resolver,
// manifest or packs, so that a page served from it can judge those.

import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const SCHEMES = [
  /^(?:\w+\.jsdelivr\.net\/npm|unpkg\.com)\/(?<name>(?:@[^/]+\/)?[^/@]+)(?:@(?<version>[^/]+))?\/?(?<path>.*)$/,
  /^cdnjs\.cloudflare\.com\/ajax\/libs\/(?<name>[^/]+)\/(?<version>[^/]+)\/(?<path>.+)$/,
];
/** cdnjs has its own names, and leaves out the folder that a package builds into. */
const NPM_NAMES = { "three.js": "three" };
const FOLDERS = ["", "dist", "build", "lib"];

const installed = globSync("node_modules/{*,@*/*}/package.json")
  .sort()
  .map((path) => ({ ...JSON.parse(readFileSync(path, "utf8")), root: join(path, "..") }));

const series = (version) => /^(0\.)?\d+/.exec(version.replace(/^r/, "0.").replace(/^[\^~v]/, ""))?.[0];

/**
 * The file that a CDN would serve. Few releases are installed: it is from one of the major version
 * asked for, and otherwise from the newest.
 */
export function fileAt(url) {
  const { host, pathname } = new URL(url);
  const asked = SCHEMES.map((scheme) => scheme.exec(host + decodeURI(pathname))?.groups).find(Boolean);
  if (!asked) return undefined;
  const releases = installed
    .filter(({ name }) => name === (NPM_NAMES[asked.name] ?? asked.name.toLowerCase()))
    .sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }));
  const release =
    releases.find(({ version }) => series(version) === series(asked.version ?? "")) ?? releases[0];
  if (!release) return undefined;
  const path = asked.path || (release.jsdelivr ?? release.unpkg ?? release.main);
  return (host.startsWith("cdnjs.") ? FOLDERS : [""])
    .flatMap((folder) => [path, path.replace(".min.", ".")].map((name) => join(release.root, folder, name)))
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** Answers a page's requests for installed packages, and aborts all others. */
export function routeToPackages(page) {
  return page.route("**", (route) => {
    const path = fileAt(route.request().url());
    return path ? route.fulfill({ path, headers: { "access-control-allow-origin": "*" } }) : route.abort();
  });
}
