// Which language to speak. It is not decided in Rust, because a failure to load the WASM needs words too.

export type Language = "en" | "zh";

export function languageFor(tag: string): Language {
  return /^\s*zh\b/i.test(tag.replace("_", "-")) ? "zh" : "en";
}

/** The nearest `lang` decides, through shadow roots. */
export function tagOf(element: Element): string {
  const tag = element.closest("[lang]")?.getAttribute("lang");
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return tag == null && host ? tagOf(host) : tag || "en";
}

export function languageOf(element: Element): Language {
  return languageFor(tagOf(element));
}
