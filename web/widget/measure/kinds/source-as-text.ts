// Code that was meant to run, and is drawn as text.

import type { Observation } from "#generated/wire.ts";
import { getComputedStyle, native, Object, Reflect, realm } from "../../builtins.ts";
import { about } from "../observation.ts";
import type { Label } from "../scene.ts";

const LISTING = "pre,code,kbd,samp,svg,[contenteditable]";
/** Prose about code may have one or two of a language's marks. */
const MARKS = 3;
const READ_LENGTH = 2000;

function hasMarks(text: string, mark: RegExp): boolean {
  return (text.match(mark)?.length ?? 0) >= MARKS;
}

/** The first that fits names it. The host's advice depends on the name. */
const LANGUAGES: Record<string, (text: string) => boolean> = {
  "a React module": (text) =>
    /^(["']use client\S* )?import [^;]*from ["']react|\bexport default (function|const|class) [A-Z]/.test(
      text,
    ),
  "a script": (text) =>
    /^import [\w{*][^;]* from ["']/.test(text) ||
    hasMarks(text, /\b(const|let|var) [\w$]+ ?=|\bfunction\b[\w ]*\(|\) ?=>|\bdocument\.\w|\); ?[\w}]/g),
  "another language": (text) =>
    /^import \w+[\w.]* as \w+ |^from [\w.]+ import \w|^\\documentclass/.test(text),
  CSS: (text) => /[\w)\]] ?\{/.test(text) && hasMarks(text, /[{;] ?[a-z-]+: ?[^;{}]+(?=[;}])/g),
  "escaped markup": (text) => /^<[a-z!]/i.test(text) && hasMarks(text, /<\/?[a-z][\w-]*[ >]/g),
  Mermaid: (text) => /^((graph|flowchart) (T[DB]|LR|RL|BT)|sequenceDiagram) .*->/.test(text),
};

export function sourceAsText(label: Label): Observation | undefined {
  if (native(label.element).matches("pre.mermaid") && !Reflect.has(realm, "mermaid"))
    return about("source-as-text", label, 0, "Mermaid");
  const text = label.text.slice(0, READ_LENGTH);
  const [language] = (text.length > 20 && Object.entries(LANGUAGES).find(([, fits]) => fits(text))) || [];
  if (!language || native(label.element).closest(LISTING)) return undefined;
  const { fontFamily, whiteSpace } = getComputedStyle(label.element);
  const isListing = /mono|courier|consolas|menlo/i.test(fontFamily) || whiteSpace.startsWith("pre");
  return isListing ? undefined : about("source-as-text", label, 0, language);
}
