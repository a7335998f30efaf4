// Markup for a file with no script: the widget with the user's entries, for the card to clean.

import { document, native } from "../builtins.ts";
import { isSecret } from "../state/fields.ts";
import { carrySheets, copyTree, is, scratch } from "./copy.ts";
import { Overrides } from "./overrides.ts";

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

export async function html(): Promise<string> {
  const pairs = copyTree(document.documentElement);
  for (const [element, copy] of pairs) {
    if (is(element, "a")) carryAddress(copy);
    else if (is(element, "title") && copy.namespaceURI === scratch().body.namespaceURI) copy.remove();
    else if (is(element, "input") || is(element, "textarea") || is(element, "select")) {
      if (isSecret(element) || element.type === "file") copy.replaceWith(scratch().importNode(element, true));
      // Each parse on the way would take a line break from the start of its text.
      else if (is(element, "textarea")) copy.setAttribute("value", element.value);
    }
  }
  const overrides = new Overrides(pairs);
  overrides.keepUnwritten();
  overrides.keepScrolled("", "scroll-initial-target:nearest");
  await carrySheets(pairs);
  const [root, head, body] = [document.documentElement, document.head, document.body].map((part) =>
    pairs.get(part),
  );
  if (!root || !body) return "";
  const rules = overrides.css && `<style>${overrides.css}</style>`;
  return (
    carrier(root, "html") + carrier(body, "body") + rules + (head?.innerHTML ?? "") + native(body).innerHTML
  );
}
