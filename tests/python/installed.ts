// The wheel as a user installs it, in a folder outside the checkout.

import { execFile } from "node:child_process";
import { globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

export const run = promisify(execFile);

/** `python` is the interpreter that will import it. */
export async function installWheel(python = process.env.INLAY_PYTHON) {
  const folder = mkdtempSync(join(tmpdir(), "inlay-wheel-"));
  const [packages, [wheel]] = [join(folder, "packages"), globSync("dist/inlay_widget-*.whl")];
  const install = ["--quiet", "--system-certs", "pip", "install", "--python", python, "--target", packages];
  await run(process.env.INLAY_PYTHON, ["-m", "uv", ...install, resolve(wheel)]);
  return {
    folder,
    packages,
    /** Nothing on its path is Node or Rust. */
    env: { HOME: folder, PATH: "/usr/bin:/bin", PYTHONPATH: packages, PYTHONDONTWRITEBYTECODE: "1" },
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }),
  };
}
