// Markup for a page with no script: the widget as it is now, with the user's entries.

import { document, native } from "../builtins.ts";
import { chartLibrary, usedCanvases } from "../elements.ts";
import { carrySheets, copyTree, is, type Pairs, scratch } from "./copy.ts";
import { Overrides } from "./overrides.ts";
import { carryPixels } from "./still.ts";

/** The cleaner reads a fragment, so an empty element carries the root's or the body's attributes. */
function carrier(copy: Element, name: string): string {
  const element = scratch().createElement("div");
  for (const attribute of copy.attributes) element.setAttributeNode(attribute.cloneNode() as Attr);
  element.setAttribute("data-inlay-carries", name);
  return element.outerHTML;
}

/** The card reads an address in the same way when the link is followed. */
function carryAddress(link: Element): void {
  const href = link.getAttribute("href")?.trim().replace(/^\/\//, "https://");
  if (href === undefined) return;
  link.setAttribute("href", href);
  if (/^data:/i.test(href))
    link.setAttribute("data-inlay-file", `${link.getAttribute("download") ?? ""}\n${href}`);
}

/** The copy, and the rules that must follow its sheets. */
async function copyPage(adapt: (element: Element, copy: Element) => void): Promise<[Pairs, string]> {
  const pairs = copyTree(document.documentElement);
  for (const [element, copy] of pairs) {
    if (is(element, "canvas") && (usedCanvases.has(element) || chartLibrary(element)))
      carryPixels(element, copy);
    else if (is(element, "title") && copy.namespaceURI === scratch().body.namespaceURI) copy.remove();
    else adapt(element, copy);
  }
  const overrides = new Overrides(pairs);
  overrides.keepUnwritten();
  overrides.keepScrolled("", "scroll-initial-target:nearest");
  await carrySheets(pairs);
  return [pairs, overrides.css && `<style>${overrides.css}</style>`];
}

/** For the card to clean. */
export async function html(): Promise<string> {
  const [pairs, rules] = await copyPage((element, copy) => {
    if (is(element, "a")) carryAddress(copy);
    // Each parse on the way would take a line break from the start of its text.
    else if (is(element, "textarea")) copy.setAttribute("value", copy.textContent);
  });
  const [root, head, body] = [document.documentElement, document.head, document.body].map((part) =>
    pairs.get(part),
  );
  if (!root || !body) return "";
  return (
    carrier(root, "html") + carrier(body, "body") + rules + (head?.innerHTML ?? "") + native(body).innerHTML
  );
}

/** For an inert document, which takes it as it would any source. */
export async function stillCopy(): Promise<string> {
  const [pairs, rules] = await copyPage(() => undefined);
  return `${pairs.get(document.documentElement)?.outerHTML}${rules}`;
}
