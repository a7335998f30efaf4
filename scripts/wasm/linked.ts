// What the linker says of a module that it wrote with `--emit-relocs`: where each function and each
// constant is, and what refers to it. The format is WebAssembly/tool-conventions' Linking.md.

import { Reader, type Span, sections } from "./reader.ts";

/** A function's body, or a constant's bytes. */
export interface Item extends Span {
  name: string;
  isCode: boolean;
}

export interface Reference {
  /** Where in the file it is written. */
  at: number;
  to: Item;
}

const [CODE, DATA] = [10, 11];
const SYMBOL_TABLE = 8;
const [FUNCTION_SYMBOL, DATA_SYMBOL, SECTION_SYMBOL] = [0, 1, 3];
const [UNDEFINED, EXPLICIT_NAME, ABSOLUTE] = [0x10, 0x40, 0x200];
/** Relocations of a function's index or pointer, of an address, and of a type, global or table. */
const [OF_FUNCTION, OF_ADDRESS, OF_OTHER] = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 20],
];

export function readLinked(bytes: Buffer): { items: Item[]; references: Reference[] } {
  const all = sections(bytes);
  const open = (key: number | string): Reader => {
    const section = all.find((section) => section.key === key);
    if (!section) throw new Error(`The module has no section ${key}. Was it linked with --emit-relocs?`);
    return new Reader(bytes, section.start);
  };

  const code = open(CODE);
  const bodies = code.list(() => code.span());
  const data = open(DATA);
  const segments = data.list(() => {
    data.number();
    while (data.instruction() !== 0x0b);
    return data.span();
  });
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(bytes)));
  const firstBody = imports.filter(({ kind }) => kind === "function").length;

  const table = open("linking");
  table.number();
  while (table.byte() !== SYMBOL_TABLE) table.span();
  table.number();
  const symbols = table.list((): Item | undefined => {
    const [kind, flags] = [table.byte(), table.number()];
    if (kind === DATA_SYMBOL) {
      const name = table.name();
      if (flags & UNDEFINED) return;
      const [segment, offset, size] = [segments[table.number()], table.number(), table.number()];
      if (!segment || flags & ABSOLUTE) return;
      return { name, isCode: false, start: segment.start + offset, end: segment.start + offset + size };
    }
    const index = table.number();
    const isNamed = kind !== SECTION_SYMBOL && (!(flags & UNDEFINED) || flags & EXPLICIT_NAME);
    const name = isNamed ? table.name() : "";
    const body = kind === FUNCTION_SYMBOL ? bodies[index - firstBody] : undefined;
    return body && { name, isCode: true, ...body };
  });

  const references = (key: string, section: number): Reference[] => {
    const [entries, origin] = [open(key), open(section).at];
    entries.number();
    return entries
      .list((): Reference[] => {
        const [type, offset, index] = [entries.byte(), entries.number(), entries.number()];
        if (OF_OTHER.includes(type)) return [];
        if (OF_ADDRESS.includes(type)) entries.number();
        else if (!OF_FUNCTION.includes(type)) throw new Error(`Unknown relocation type ${type}`);
        const to = symbols[index];
        return to ? [{ at: origin + offset, to }] : [];
      })
      .flat();
  };
  return {
    items: symbols.filter((item) => item !== undefined),
    references: [...references("reloc.CODE", CODE), ...references("reloc.DATA", DATA)],
  };
}
