// Makes a style sheet whole, since a frame can fetch nothing that it refers to.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LibraryFile, LibraryFont } from "../../web/widget/pack.ts";
import { read } from "../files.ts";

const DESCRIPTORS = {
  "font-style": "style",
  "font-weight": "weight",
  "unicode-range": "unicodeRange",
} as const;

function fontOf(rule: string, directory: string): LibraryFont {
  const value = (name: string): string | undefined =>
    new RegExp(`[{;]\\s*${name}\\s*:([^;}]+)`).exec(rule)?.[1]?.trim();
  const family = value("font-family")?.replace(/["']/g, "");
  const file = /url\(["']?([^"')?#]+\.woff2)/.exec(rule)?.[1];
  if (!family || !file) throw new Error(`A font in ${directory} has no family or no WOFF2: ${rule}`);
  const descriptors = Object.fromEntries(Object.entries(DESCRIPTORS).map(([css, js]) => [js, value(css)]));
  return { family, descriptors, base64: readFileSync(join(directory, file), "base64") };
}

export function styleFrom(path: string, families?: string[]): Pick<LibraryFile, "text" | "fonts"> {
  const fonts: LibraryFont[] = [];
  const text = read(path)
    .replace(/\/\*# sourceMappingURL=.*?\*\//, "")
    .replace(/@font-face\s*\{[^}]*\}/g, (rule) => {
      const font = fontOf(rule, dirname(path));
      if (families?.includes(font.family) ?? true) fonts.push(font);
      return "";
    })
    .replace(/url\(["']?([\w./-]+\.(png|jpg))["']?\)/g, (_, file, type) => {
      const base64 = readFileSync(join(dirname(path), file), "base64");
      return `url(data:image/${type === "jpg" ? "jpeg" : type};base64,${base64})`;
    });
  return fonts.length > 0 ? { text, fonts } : { text };
}
