// Puts functions that are alike side by side, where brotli refers from one to the other in fewer bits.

import { Reader, sections } from "./reader.ts";

const CODE = 10;
const FUNCTION_NAMES = 1;
/** Functions are compared by the runs of this many bytes that they share. */
const RUN = 5;

/** Starts with the first, and goes each time to the likest of those that are left. */
function chain(bodies: Buffer[]): number[] {
  const runs = bodies.map(
    (body) => new Set(Array.from({ length: body.length - RUN + 1 }, (_, at) => body.readIntLE(at, RUN))),
  );
  const holders = new Map<number, number[]>();
  for (const [index, own] of runs.entries())
    for (const run of own) holders.get(run)?.push(index) ?? holders.set(run, [index]);

  const left = new Set(bodies.keys());
  const order: number[] = [];
  for (let last = 0; left.delete(last); ) {
    order.push(last);
    const own = runs[last] as Set<number>;
    const shared = bodies.map(() => 0);
    for (const run of own)
      for (const index of holders.get(run) ?? []) shared[index] = (shared[index] ?? 0) + 1;
    let best = -1;
    for (const index of left) {
      const both = shared[index] ?? 0;
      const likeness = both / (own.size + (runs[index]?.size ?? 0) - both + 1);
      if (likeness > best) [best, last] = [likeness, index];
    }
  }
  return order;
}

function number(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...number(value >> 7)];
}

function sized(bytes: number[]): number[] {
  return [...number(bytes.length), ...bytes];
}

/** Gives a module with no names a name for each function, for `--reorder-functions-by-name`. */
export function nameByLikeness(wasm: Buffer): Buffer {
  const code = new Reader(wasm, sections(wasm).find(({ key }) => key === CODE)?.start ?? 0);
  const order = chain(code.list(() => code.span()).map(({ start, end }) => wasm.subarray(start, end)));
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  const first = imports.filter(({ kind }) => kind === "function").length;
  const text = (value: string): number[] => sized([...Buffer.from(value)]);
  const names = order.flatMap((_, index) => [
    ...number(first + index),
    ...text(`f${String(order.indexOf(index)).padStart(6, "0")}`),
  ]);
  const content = [...text("name"), FUNCTION_NAMES, ...sized([...number(order.length), ...names])];
  return Buffer.concat([wasm, Buffer.from([0, ...sized(content)])]);
}
