// Reads the WASM binary format, as far as pruning needs it.

/** From one byte of the file up to another. */
export interface Span {
  start: number;
  end: number;
}

export class Reader {
  readonly bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at: number) {
    this.bytes = bytes;
    this.at = at;
  }

  byte(): number {
    return this.bytes.readUInt8(this.at++);
  }

  /** An unsigned LEB128. It also steps over a signed one. */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. */
  span(): Span {
    const length = this.number();
    this.at += length;
    return { start: this.at - length, end: this.at };
  }

  name(): string {
    const { start, end } = this.span();
    return this.bytes.toString("utf8", start, end);
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  /** Steps over one instruction, and gives its opcode. An unknown one stops the build. */
  instruction(): number {
    const opcode = this.byte();
    const within = (first: number, last: number): boolean => opcode >= first && opcode <= last;
    let operands = 0;
    if (opcode === 0x0e) operands = this.number() + 1;
    else if (opcode === 0x43) this.at += 4;
    else if (opcode === 0x44) this.at += 8;
    else if (opcode === 0xfc) operands = PREFIXED_OPERANDS[this.number()] ?? unknown(opcode);
    else if (opcode === 0x11 || within(0x28, 0x3e)) operands = 2;
    else if (ONE_OPERAND.includes(opcode) || within(0x20, 0x26) || within(0x3f, 0x42)) operands = 1;
    else if (!NO_OPERAND.includes(opcode) && !within(0x45, 0xc4)) unknown(opcode);
    for (; operands > 0; operands--) this.number();
    return opcode;
  }
}

const NO_OPERAND = [0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b];
const ONE_OPERAND = [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10];
/** Saturating conversions, then bulk memory. */
const PREFIXED_OPERANDS = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1];

function unknown(opcode: number): never {
  throw new Error(`scripts/wasm/reader.ts does not know the instruction 0x${opcode.toString(16)}`);
}

export interface Section extends Span {
  /** Its id, or a custom section's name. */
  key: number | string;
  /** With its header. */
  whole: Buffer;
}

export const HEADER_BYTES = 8;

export function sections(bytes: Buffer): Section[] {
  const found: Section[] = [];
  for (const file = new Reader(bytes, HEADER_BYTES); file.at < bytes.length; ) {
    const [from, id, { start, end }] = [file.at, file.byte(), file.span()];
    const content = new Reader(bytes, start);
    found.push({ key: id || content.name(), start: content.at, end, whole: bytes.subarray(from, end) });
  }
  return found;
}
