// Leaves serde_json's table of the powers of ten out of the download. It is 2 KB that brotli cannot
// shrink, and the glue can write the same bytes in one line.

import { Reader, sections } from "./reader.ts";

const [DATA_SECTION, POWERS] = [11, 309];

/** Blanks the table in `wasm`, and gives the statement that puts it back. */
export function withholdPowers(wasm: Buffer): string {
  const table = Buffer.from(Float64Array.from({ length: POWERS }, (_, power) => Number(`1e${power}`)).buffer);
  const data = new Reader(wasm, sections(wasm).find(({ key }) => key === DATA_SECTION)?.start ?? 0);
  // Each segment is a flag, `i32.const`, its address, `end`, and its bytes.
  const segments = data.list(() => {
    const [, , address = 0] = [data.number(), data.byte(), data.number(), data.byte()];
    return { address, ...data.span() };
  });
  const at = wasm.indexOf(table);
  const segment = segments.find(({ start, end }) => start <= at && at < end);
  if (!segment) return "";
  wasm.fill(0, at, at + table.length);
  const address = segment.address + at - segment.start;
  return `new Float64Array(wasm.memory.buffer, ${address}, ${POWERS}).forEach((_, power, all) => { all[power] = "1e" + power; });`;
}
