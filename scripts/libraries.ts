// Copies the libraries that widgets may load, and their licences, out of their npm packages.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import type { Library } from "#generated/wire.ts";
import { bundle, read, write } from "./files.ts";

const FILES: Record<Library, string> = {
  chart: "chart.js/dist/chart.umd.min.js",
  d3: "d3/dist/d3.min.js",
  three: "three/build/three.min.js",
  "orbit-controls": "three/examples/js/controls/OrbitControls.js",
  echarts: "echarts/dist/echarts.min.js",
  mermaid: "mermaid/dist/mermaid.min.js",
  katex: "katex/dist/katex.min.js",
  "katex-auto-render": "katex/dist/contrib/auto-render.min.js",
  "katex-style": "katex/dist/katex.min.css",
};

/** A frame can fetch no font, so each face keeps only its WOFF2, inline. */
function withFonts(css: string): string {
  return css.replace(/src:url\((fonts\/[^)]+\.woff2)\)[^;}]*/g, (_, font) => {
    return `src:url(data:font/woff2;base64,${readFileSync(`node_modules/katex/dist/${font}`, "base64")})`;
  });
}

function withAdapter(library: string, script: string): string {
  const adapter = `libraries/${library}.ts`;
  // Without a name, every stack trace would hold the whole `data:` URL.
  const parts = [
    script.replace(/^\/\/# sourceMappingURL=.*$/m, ""),
    existsSync(adapter) ? `;${bundle(adapter)}` : "",
    `//# sourceURL=${library}.js`,
  ];
  return parts.join("\n");
}

export function licences(name: string): string {
  const root = `node_modules/${name}`;
  const isLicence = (path: string): boolean =>
    /^(licen[cs]e|notice|third_party)/i.test(path) && statSync(`${root}/${path}`).isFile();
  const nested = existsSync(`${root}/licenses`)
    ? readdirSync(`${root}/licenses`).map((file) => `licenses/${file}`)
    : [];
  const texts = [...readdirSync(root), ...nested].filter(isLicence).map((path) => read(`${root}/${path}`));
  return [`===== ${name} ${JSON.parse(read(`${root}/package.json`)).version} =====`, ...texts].join("\n\n");
}

export function copyLibraries(directory: string): void {
  for (const [library, file] of Object.entries(FILES)) {
    const text = read(`node_modules/${file}`);
    write(
      `${directory}/${library}.txt`,
      file.endsWith(".css") ? withFonts(text) : withAdapter(library, text),
    );
  }
  const packages = new Set(Object.values(FILES).map((file) => file.split("/")[0] ?? ""));
  write(`${directory}/LICENSES.txt`, [...packages].map(licences).join("\n\n"));
}
