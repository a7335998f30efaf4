// Puts a file into the document as inline text. A host's policy may forbid `data:` and `blob:`.

import { document, FontFace, native, Object, Set } from "../builtins.ts";
import { runInline } from "../inline-script.ts";
import { FONTS_TYPE, runnable } from "../protocol.ts";
import { bytesOf, fileWith } from "./files.ts";

const applied = new Set<string>();

function styleWith(textContent: string, more: Partial<HTMLStyleElement> = {}): HTMLStyleElement {
  return Object.assign(document.createElement("style"), { textContent }, more);
}

export function addFonts(id: string): void {
  const { fonts = [] } = fileWith(id);
  const rules = fonts.map(({ family, descriptors, base64 }) => {
    document.fonts.add(new FontFace(family, bytesOf(base64), descriptors));
    const { style = "normal", weight = "normal", unicodeRange = "U+0-10FFFF" } = descriptors;
    const face = `font-family:"${family}";font-style:${style};font-weight:${weight};unicode-range:${unicodeRange}`;
    return `@font-face{${face};src:url(data:font/woff2;base64,${base64})}`;
  });
  // A browser ignores this type. A download has only the document's text, and takes them from here.
  if (rules.length > 0) document.head.append(styleWith(rules.join(""), { type: FONTS_TYPE }));
}

export function applyOnce(id: string, tag?: Element): void {
  if (!applied.has(id)) apply(id, tag);
}

export function forgetApplied(): void {
  applied.clear();
}

/** `tag` is the element that asked for it. */
export function apply(id: string, tag?: Element, address = ""): void {
  const { kind, text, needs = [], isFontSheet } = fileWith(id);
  if (!applied.has(id) && applied.add(id)) addFonts(id);
  for (const need of needs) if (/script|style/.test(fileWith(need).kind)) applyOnce(need);
  if (kind === "style") {
    const style = styleWith(text, { media: tag?.getAttribute("media") ?? "" });
    // Fonts may come after the user's input, whose journal finds each element by its position.
    if (tag && !isFontSheet) native(tag).before(style);
    else document.head.prepend(style);
  } else if (kind === "script") {
    runInline(runnable(text), (script) => {
      // Libraries read their own tag, for settings and for where their other parts are.
      for (const { name, value } of tag?.attributes ?? [])
        if (/^data-(?!inlay-)/.test(name)) script.setAttribute(name, value);
      Object.defineProperty(script, "src", { value: address });
    });
  }
}
