// A copy of the widget's tree, with what lives only in memory written into its markup.

import { document, fetch, getComputedStyle, Map, native, Promise } from "../builtins.ts";
import { COPIED, inspected } from "../parts/part.ts";
import { FONTS_TYPE } from "../protocol.ts";
import { isField } from "../work/fields.ts";
import { isSecret, noteSecretFields, secretTexts, withoutSecrets } from "../work/secrets.ts";
import { textOf } from "./sheets.ts";

export const SVG = "http://www.w3.org/2000/svg";
const LEFT_OUT = "script,noscript,meta,base";

/** Each element, and its copy. */
export type Pairs = Map<Element, Element>;

let scratchDocument: Document | undefined;

/** Nothing loads in it, and no custom element is constructed. */
export function scratch(): Document {
  scratchDocument ??= document.implementation.createHTMLDocument("");
  return scratchDocument;
}

export function is<Name extends keyof HTMLElementTagNameMap>(
  element: Element,
  name: Name,
): element is HTMLElementTagNameMap[Name] {
  return native(element).localName === name;
}

/** What is drawn inside a node: a shadow tree in place of its host's children. */
function shownIn(element: Element): Node[] {
  const assigned = is(element, "slot") ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(native(element).shadowRoot ?? native(element)).childNodes];
}

function isInSecret(option: Element): boolean {
  const list = option.closest("select");
  return list !== null && isSecret(list);
}

function carryEntry(element: Element, copy: Element, secrets: string[]): void {
  if (isField(element as Node) && isSecret(element)) {
    // A framework writes what was typed into the attribute too.
    copy.removeAttribute("value");
    if (!is(element, "select")) copy.replaceChildren();
  } else if (is(element, "input")) {
    if (/^(checkbox|radio)$/.test(element.type)) copy.toggleAttribute("checked", element.checked);
    else if (element.value !== element.defaultValue)
      copy.setAttribute("value", withoutSecrets(element.value, secrets));
  } else if (is(element, "option"))
    copy.toggleAttribute("selected", element.selected && !isInSecret(element));
  else if (is(element, "textarea")) copy.textContent = withoutSecrets(element.value, secrets);
}

export function copyTree(root: Element): Pairs {
  const pairs: Pairs = new Map();
  noteSecretFields();
  const secrets = secretTexts();
  const visit = (element: Element): Element => {
    const copy = scratch().importNode(element, false);
    pairs.set(element, copy);
    if (inspected(element)) copy.setAttribute(COPIED, "");
    for (const node of shownIn(element)) {
      const { nodeType } = native(node);
      if (nodeType === 3)
        native(copy).append(
          is(element, "style") ? (node.nodeValue ?? "") : withoutSecrets(node.nodeValue ?? "", secrets),
        );
      else if (nodeType === 1 && !native(node as Element).matches(LEFT_OUT))
        native(copy).append(visit(node as Element));
    }
    carryEntry(element, copy, secrets);
    return copy;
  };
  visit(root);
  return pairs;
}

/** Gives each copied `<style>` and `<link>` the rules that are in force, passed through `adapt`. */
export async function carrySheets(pairs: Pairs, adapt = (css: string): string => css): Promise<void> {
  const carried = [...pairs].map(async ([element, copy]) => {
    if (!is(element, "style") && !is(element, "link")) return;
    const { sheet } = element as HTMLStyleElement;
    const style = scratch().createElementNS(copy.namespaceURI, "style");
    copy.replaceWith(style);
    if (element.getAttribute("type") === FONTS_TYPE) style.textContent = element.textContent;
    if (!sheet || sheet.disabled || !document.contains(element)) return;
    // A link that was blocked has a sheet too, and only one with its own text can be read.
    const css = !sheet.href
      ? textOf(sheet)
      : /^(data|blob):/.test(sheet.href)
        ? await (await fetch(sheet.href)).text()
        : "";
    style.textContent = adapt(sheet.media.length > 0 ? `@media ${sheet.media.mediaText}{${css}}` : css);
  });
  await Promise.all(carried);
}

/** As text, because the CSSOM would rewrite the attribute, and lose its shorthands that use variables. */
export function addStyle(copy: Element, declarations: string): void {
  native(copy).setAttribute("style", `${native(copy).getAttribute("style") ?? ""};${declarations}`);
}

/** The values that these properties have now, as declarations that outrank every rule. */
export function computed(element: Element, names: Iterable<string>, pseudo = ""): string {
  const style = getComputedStyle(element, pseudo);
  return [...names].map((name) => `${name}:${style.getPropertyValue(name)}!important;`).join("");
}
