// All that Tailwind 3 and PostCSS use of Node when they are given no file to read.

import preflight from "tailwindcss/lib/css/preflight.css";

export const process = { env: { NODE_ENV: "production" } };
export const __dirname = "";

export function join(...parts: string[]): string {
  return parts.join("/");
}

/** Its reset is the one file that Tailwind reads of its own accord. */
export function readFileSync(): string {
  return preflight;
}

export default { join, readFileSync };
