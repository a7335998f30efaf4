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
  return [`===== ${about.name} ${about.version} =====`, ...texts].join("\n\n");
}
