// What the user would call a field or a cell.

import { computeAccessibleName } from "dom-accessibility-api";
import { document, getComputedStyle, native, Set } from "./builtins.ts";

export const FIELDS = "input,select,textarea,[contenteditable]:not([contenteditable=false i])";
export const UNREAD = `${FIELDS},script,style,title,desc`;
const TEXT_NODE = 3;
const WORDS_LENGTH = 400;
export const LABEL_END = /[\s:：*]+$/;

/** It leaves out what fields hold, which may be secret. */
export function wordsIn(node: Node | null | undefined, skips = (_: Element): boolean => false): string {
  let words = "";
  const read = (part: Node): void => {
    if (part.nodeType === TEXT_NODE) words += part.nodeValue?.replace(/\s+/g, " ");
    const element = part as Element;
    if (!element.localName || native(element).matches(UNREAD) || skips(element)) return;
    const { display } = getComputedStyle(element);
    // A field in a closed tab still has its label.
    if (display === "none" && part !== node) return;
    const gap = display === "inline" ? "" : " ";
    words += gap;
    for (const child of native(element).childNodes) if (words.length < WORDS_LENGTH) read(child);
    words += gap;
  };
  if (node) read(node);
  return words.replace(/\s+/g, " ").trim();
}

/** Models put a field's current value in its label, in an element that their script can find. */
export function isReadout(element: Element): boolean {
  return (
    element.localName === "output" ||
    (element.matches("span[id],b[id],strong[id]") && /\d/.test(element.textContent))
  );
}

export function caption(node: Node | null | undefined): string {
  return wordsIn(node, isReadout).replace(LABEL_END, "");
}

/** The cells in each column of a row, where a cell may span from a row above. */
function columnsOf(row: HTMLTableRowElement): Element[] {
  let above: HTMLTableCellElement[] = [];
  const indexOf = (cell: Element): number => (cell.parentElement as HTMLTableRowElement).sectionRowIndex;
  const rows = [...((row.parentElement as HTMLTableSectionElement).rows ?? [])].slice(
    0,
    row.sectionRowIndex + 1,
  );
  for (const [index, { cells }] of (row.parentElement?.querySelector("[rowspan]") ? rows : [row]).entries()) {
    const columns: HTMLTableCellElement[] = [];
    above.forEach((cell, column) => {
      if (cell.rowSpan === 0 || indexOf(cell) + cell.rowSpan > index) columns[column] = cell;
    });
    let column = 0;
    for (const cell of cells) {
      while (columns[column]) column++;
      for (let left = cell.colSpan; left > 0; left--) columns[column++] = cell;
    }
    above = columns;
  }
  return above;
}

/** The headers that a table cell is under. */
export function headersOf(element: Element): { row: string; column: string } {
  const cell = native(element).closest<HTMLTableCellElement>("td,th");
  const [line, table] = [cell?.closest("tr"), cell?.closest("table")];
  if (!cell || !line || !table) return { row: "", column: "" };
  const head = [...(table.tHead?.rows ?? [])].at(-1) ?? table.rows[0];
  const hasHead = head !== line && (table.tHead || head?.querySelector("th + th"));
  const columns = columnsOf(line);
  const above = head && columnsOf(head)[columns.indexOf(cell)];
  // A cell that spans rows names their group, and the next one names the row.
  const first = columns.findIndex((each) => each?.matches(":not([rowspan]),[rowspan='1']"));
  const own = line.querySelector("th:not([rowspan])") ?? columns[first];
  const names = [...columns.slice(0, first), own].filter(
    (each, index, all) => each !== cell && all.indexOf(each) === index,
  );
  return {
    row: line === head ? "" : names.map(caption).join(" ").trim(),
    column: hasHead ? caption(above) : "",
  };
}

/** Every header that is over a cell, from the top. A field's stored name has only one of them. */
export function columnPathOf(element: Element): string {
  const cell = native(element).closest<HTMLTableCellElement>("td,th");
  const [line, table] = [cell?.closest("tr"), cell?.closest("table")];
  if (!cell || !line || !table) return "";
  const isHead = (row: HTMLTableRowElement): boolean =>
    table.tHead ? row.parentElement === table.tHead : row.querySelector("th + th") !== null;
  const rows = [...table.rows];
  const heads = rows.slice(
    0,
    rows.findIndex((row) => row === line || !isHead(row)),
  );
  const column = columnsOf(line).indexOf(cell);
  return [...new Set(heads.map((head) => columnsOf(head)[column]))].map(caption).join(" ").trim();
}

/** The words just before it, or before a wrapper that holds no other field. */
export function wordsBefore(start: Element): string {
  for (
    let node: Element | null = start, depth = 0;
    node && depth < 3;
    node = native(node).parentElement, depth++
  ) {
    if (node !== start && native(node).querySelectorAll(FIELDS).length > 1) break;
    for (let before = native(node).previousSibling; before; before = before.previousSibling) {
      const element = before as Element;
      if (element.localName && (native(element).matches(FIELDS) || native(element).querySelector(FIELDS)))
        return "";
      if (caption(before)) return caption(before);
    }
  }
  return "";
}

function labellersOf(field: Element): Element[] {
  const ids = field.getAttribute("aria-labelledby")?.split(" ") ?? [];
  return ids.flatMap((id) => document.getElementById(id) ?? []);
}

/** The ARIA attributes, read as they stand. Stored identities may have this in place of the accessible name. */
export function ariaTextOf(field: Element): string {
  return labellersOf(field).map(caption).join(" ").trim() || (field.getAttribute("aria-label") ?? "");
}

/** Threat: an accessible name quotes any field in it, which may be secret. So those count as not shown. */
function accessibleNameOf(field: Element): string {
  const isUnread = (element: Element): boolean => native(element).matches(UNREAD) || isReadout(element);
  // What `aria-labelledby` names is read even if it is not shown.
  if (labellersOf(field).some(isUnread)) return ariaTextOf(field);
  const displayOf = (element: Element): string =>
    element === field ? "inline" : isUnread(element) ? "none" : getComputedStyle(element).display;
  const name = computeAccessibleName(field, {
    computedStyleSupportsPseudoElements: false,
    getComputedStyle: (element) =>
      ({ getPropertyValue: (key) => (key === "display" ? displayOf(element) : "") }) as CSSStyleDeclaration,
  });
  // The words beside a field say more than its tooltip.
  return name === field.getAttribute("title") && !ariaTextOf(field) ? "" : name.replace(LABEL_END, "");
}

/** Models often leave a field unlabelled, and put its name beside it. */
function wordsAround(field: HTMLElement): string {
  const { type, nextSibling } = field as HTMLInputElement;
  const { row, column } = headersOf(field);
  const isToggle = type === "checkbox" || type === "radio";
  return (
    [row, column].filter((header) => header).join(", ") ||
    (isToggle && (caption(nextSibling) || caption(field.nextElementSibling))) ||
    wordsBefore(field)
  );
}

/** A visible label comes first, since that is what the user read. */
export function labelOf(field: HTMLElement, nameOf = accessibleNameOf): string {
  const attributes = ["placeholder", "title", "name", "id"].map((name) => field.getAttribute(name));
  return (
    caption((field as HTMLInputElement).labels?.[0]) ||
    nameOf(field) ||
    wordsAround(field) ||
    (attributes.find((text) => text) ?? "")
  );
}

/** The question that a radio button answers. */
export function groupLabelOf(radio: HTMLInputElement, group: Element[]): string {
  const set = radio.closest("fieldset,[role=radiogroup]");
  const given = set && (caption(native(set).querySelector("legend")) || set.getAttribute("aria-label"));
  const first = group[0]?.closest("label") ?? group[0] ?? radio;
  const around = first.parentElement?.contains(group.at(-1) ?? radio)
    ? first.parentElement
    : first.parentElement?.parentElement;
  return given || wordsBefore(first) || (around ? wordsBefore(around) : "") || radio.name;
}
