// Gathers the Python package, with the element and the host's WASM, and packs it as a wheel.

import { cpSync, globSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { BUILT, bundle, read, start, write } from "./files.ts";
import { cratesIn } from "./notices/crates.ts";
import { notices } from "./notices/text.ts";
import { whenChanged } from "./steps.ts";
import { compiledPath, PLAIN_MODULE } from "./wasm.ts";

const ROOT = `${BUILT}/wheel`;
const STATIC = `${ROOT}/inlay_widget/static`;
const { version } = JSON.parse(read("package.json"));
const WHEEL = `dist/inlay_widget-${version}-py3-none-any.whl`;

/** These scripts lie beside the element. */
function pageScript(name: string): string {
  const element = "../../element/inlay.ts";
  const script = bundle(`web/hosts/open-webui/${name}.ts`, { format: "esm", external: [element] });
  return script.replace(element, "./inlay.js");
}

export async function packWheel(): Promise<void> {
  rmSync(ROOT, { recursive: true, force: true });
  for (const path of globSync(["pyproject.toml", "inlay_widget/**/*.{py,typed}"], { cwd: "python" }))
    cpSync(`python/${path}`, `${ROOT}/${path}`);
  cpSync("LICENSE", `${ROOT}/LICENSE`);
  write(`${ROOT}/LICENSES.txt`, notices(cratesIn([PLAIN_MODULE])));
  cpSync(compiledPath(PLAIN_MODULE), `${ROOT}/inlay_widget/host.wasm`);
  cpSync("dist/element", STATIC, { recursive: true });
  write(`${STATIC}/open-webui.js`, pageScript("page"));
  write(`${STATIC}/open-webui-embed.js`, pageScript("embed"));
  await whenChanged({ name: "wheel", inputs: [ROOT], outputs: [WHEEL] }, () =>
    start(
      `${process.env.INLAY_PYTHON}`,
      "-m",
      "uv",
      "build",
      "--quiet",
      "--wheel",
      "--no-build-isolation",
      "--no-create-gitignore",
      `--python=${process.env.INLAY_PYTHON}`,
      `--out-dir=${resolve("dist")}`,
      ROOT,
    ),
  );
}
