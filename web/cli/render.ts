// `inlay-widget render`.

import { writeFile } from "node:fs/promises";
import { parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { callInFile, causeOf, framingNotes } from "#built/bindings.js";
import { ARGUMENT_BYTES } from "#generated/limits.ts";
import type { Report } from "#generated/wire.ts";
import { DEFAULT_WIDTH, type Job, Renderer, WIDTHS } from "../headless/renderer.ts";
import { createHost } from "../hosts/chat/host.ts";
import { isFolder, readUnder } from "../hosts/mcp/folders.ts";
import { TooLarge } from "../hosts/sources.ts";
import { readText } from "../hosts/text-file.ts";
import { wholeNumber } from "./options.ts";

const OPTIONS = {
  out: { type: "string" },
  width: { type: "string", default: `${DEFAULT_WIDTH}` },
  theme: { type: "string", default: "light" },
  json: { type: "boolean" },
  data: { type: "string", multiple: true },
} as const;

async function callIn(path: string, folders: string[]): Promise<Omit<Job, "theme" | "width">> {
  const text = await readText(path, ARGUMENT_BYTES).catch((error) => {
    const isLarge = error instanceof TooLarge;
    throw new Error(
      `${path}: ${isLarge ? `it is ${error.message}; the limit is ${ARGUMENT_BYTES}` : error.message}.`,
    );
  });
  if (!text.trim()) throw new Error(`${path} is empty.`);
  const [tool, json]: [string, string] = JSON.parse(callInFile(parse(path).base, text));
  const host = await createHost({ data: true });
  const outcome = await host.callWithData("file", tool, json, (reference) => readUnder(folders, reference));
  if (outcome.isError) throw new Error(`${path}: ${causeOf(outcome.text)}`);
  return { tool, json, sources: outcome.sources ?? [] };
}

/** Threat: a finding quotes the widget, whose text could drive the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

function lines({ findings, seen }: Report, out: string): string[] {
  const found = findings.map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
  const shown = seen?.digest ? [`It shows: ${seen.digest}`] : [];
  return [...(found.length > 0 ? found : ["Measuring found no fault."]), ...shown, `Wrote ${out}`];
}

export async function render(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [[path, ...more], { theme }] = [positionals, values];
  if (path === undefined || more.length > 0) throw new Error("render takes one file.");
  if (theme !== "light" && theme !== "dark") throw new Error("--theme must be light or dark.");
  const width = wholeNumber("--width", values.width, WIDTHS.least, WIDTHS.most);
  const out = values.out ?? `${parse(path).name}.png`;
  if (resolve(out) === resolve(path))
    throw new Error(`The picture would replace ${path}. Name another with --out.`);
  const folders = values.data ?? [];
  const missing = folders.find((folder) => !isFolder(folder));
  if (missing !== undefined) throw new Error(`${missing} is not a folder.`);
  const call = await callIn(
    path,
    folders.map((folder) => resolve(folder)),
  );

  const renderer = new Renderer();
  const {
    report,
    framing,
    picture = "",
  } = await renderer.render({ ...call, theme, width }, { picture: true }).finally(renderer.close);
  await writeFile(out, Buffer.from(picture, "base64")).catch(({ code }) => {
    throw new Error(`${out} cannot be written (${code === "ENOENT" ? "there is no such folder" : code}).`);
  });
  for (const note of JSON.parse(framingNotes(JSON.stringify(framing)))) console.error(note);
  const { findings } = report;
  console.log(values.json ? JSON.stringify({ findings }) : lines(report, out).map(printable).join("\n"));
  process.exitCode = findings.some(({ severity }) => severity === "fault") ? 1 : 0;
}
