// Makes each panic a bare trap, then blanks the functions and constants that nothing still uses.
//
// A panic prints nothing in a browser and ends in the same trap, yet stable Rust links its message,
// its location and the code that formats them. wasm-opt cannot remove these, since it takes every
// constant and every function in a vtable to be in use. The linker's relocations tell which are.
// Every check that leads to a panic stays.

import { type Item, type Reference, readLinked } from "./linked.ts";
import { HEADER_BYTES, Reader, type Span, sections } from "./reader.ts";

const [UNREACHABLE, END, CALL] = [0x00, 0x0b, 0x10];
/** Opcodes up to this one branch, mark a branch's target, or call. */
const LAST_CONTROL = 0x11;

/** The card asks only whether JSON could be read, so what words a serde error may write nothing. */
const ERROR_WORDING =
  /serde_json\.\.error\.\.(JsonUnexpected|ErrorCode).*fmt\.\.Display|serde_core\.\.de\.\.OneOf.*fmt\.\.Display|serde_core\.\.de\.\.(Visitor\$GT\$9expecting|Expected\$GT\$3fmt)/;
/** No locals, `i32.const 0`, `return`: a formatter's `Ok(())`. */
const RETURN_OK = [0x00, 0x41, 0x00, 0x0f];

/** Each call that cannot return, with the straight run of instructions that prepares it. */
function panics(bytes: Buffer, body: Span, callee: (at: number) => Item | undefined): Span[] {
  const found: Span[] = [];
  const code = new Reader(bytes, body.start);
  code.list(() => [code.number(), code.byte()]);
  for (let start = code.at; code.at < body.end; ) {
    const operand = code.at + 1;
    const opcode = code.instruction();
    if (opcode === CALL && bytes[code.at] === UNREACHABLE) {
      // Throwing to JavaScript does not return either, but someone may catch it.
      if (callee(operand)?.name.includes("throw") === false) found.push({ start, end: code.at });
    }
    if (opcode <= LAST_CONTROL) start = code.at;
  }
  return found;
}

function reachable(roots: Item[], references: Map<number, Item>): Set<Item> {
  const used = new Set(roots);
  for (const { start, end } of used) {
    for (let at = start; at < end; at++) {
      const item = references.get(at);
      if (item) used.add(item);
    }
  }
  return used;
}

/** Nothing moves, so every address stays right. An export that `isUnused` matches only traps. */
export function prune(linked: Buffer, isUnused: RegExp): Buffer {
  const { items, references } = readLinked(linked);
  const targets = new Map(references.map(({ at, to }: Reference) => [at, to]));
  const bodies = items.filter(({ isCode }) => isCode);

  const trapping = Buffer.from(linked);
  const cut = ({ start, end }: Span): void => {
    trapping.fill(UNREACHABLE, start, end);
    for (let at = start; at < end; at++) targets.delete(at);
  };
  bodies.flatMap((body) => panics(linked, body, (at) => targets.get(at))).forEach(cut);
  for (const { start, end } of bodies.filter(({ name }) => ERROR_WORDING.test(name))) {
    cut({ start, end: end - 1 });
    trapping.set(RETURN_OK, start);
  }

  const exported = WebAssembly.Module.exports(new WebAssembly.Module(new Uint8Array(linked)))
    .map(({ name }) => name)
    .filter((name) => !isUnused.test(name));
  const roots = items.filter(({ name }) => exported.includes(name));

  // Symbols can share bytes, so all are blanked, and those in use are written back.
  const pruned = Buffer.from(trapping);
  for (const { start, end, isCode } of items) {
    // As a body, zeros read as no locals and then `unreachable`.
    pruned.fill(0, start, end);
    if (isCode) pruned[end - 1] = END;
  }
  for (const { start, end } of reachable(roots, targets)) trapping.copy(pruned, start, start, end);

  const kept = sections(pruned).filter(({ key }) => !/^(linking$|reloc\.)/.test(String(key)));
  return Buffer.concat([pruned.subarray(0, HEADER_BYTES), ...kept.map(({ whole }) => whole)]);
}
