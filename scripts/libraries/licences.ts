// Finds the licence texts of npm packages.

import { existsSync, readdirSync, statSync } from "node:fs";
import { read } from "../files.ts";

/** `name` is the package's directory under node_modules. */
export function licences(name: string): string {
  const root = `node_modules/${name}`;
  const isLicence = (path: string): boolean =>
    /^(licen[cs]e|notice|third_party)/i.test(path) && statSync(`${root}/${path}`).isFile();
  const nested = existsSync(`${root}/licenses`)
    ? readdirSync(`${root}/licenses`).map((file) => `licenses/${file}`)
    : [];
  const texts = [...readdirSync(root), ...nested].filter(isLicence).map((path) => read(`${root}/${path}`));
  const about = JSON.parse(read(`${root}/package.json`));
  if (texts.length === 0) texts.push(`Its package has no licence text, and declares: ${about.license}`);
  return [`===== ${about.name} ${about.version} =====`, ...texts].join("\n\n");
}

/** The package and all that it depends on, since a file that its authors built may hold any of them. */
export function withDependencies(name: string, found = new Set<string>()): Set<string> {
  if (found.has(name) || name.includes("@types/")) return found;
  found.add(name);
  const { dependencies, peerDependencies } = JSON.parse(read(`node_modules/${name}/package.json`));
  for (const other of Object.keys({ ...dependencies, ...peerDependencies })) {
    const owners = name.split("/node_modules/");
    const places = owners.map((_, depth) => [...owners.slice(0, depth + 1), other].join("/node_modules/"));
    const place = [other, ...places].findLast((each) => existsSync(`node_modules/${each}`));
    if (place) withDependencies(place, found);
  }
  return found;
}

/** The directories under node_modules that these bundled files came from. */
export function packagesOf(paths: string[]): string[] {
  const directory = /node_modules\/((?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+)/;
  return [...new Set(paths.flatMap((path) => directory.exec(path)?.[1] ?? []))];
}
