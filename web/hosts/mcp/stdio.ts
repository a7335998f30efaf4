// Standard input, without the messages that are too large. The SDK's transport would close on one.

import { Transform } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { MCP_MESSAGE_BYTES } from "#generated/limits.ts";

const LINE_END = 10;
const EDGE_BYTES = 1024;
const ID = String.raw`"id"\s*:\s*(0|-?[1-9]\d*|"[ !#-[\]-~]*")`;
const OTHER = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
/** A request's `id` comes before its `params` or after them, and their own `id` is nested deeper. */
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${OTHER}\s*,\s*)*${ID}`);
const ID_AT_END = new RegExp(String.raw`${ID}(?:\s*,\s*${OTHER})*\s*\}\s*$`);

type Id = string | number;

function withinLimit(refuse: (id: Id, bytes: number) => void): Transform {
  let pieces: Buffer[] = [];
  let bytes = 0;

  function add(piece: Buffer): void {
    pieces.push(piece);
    bytes += piece.length;
    if (bytes <= MCP_MESSAGE_BYTES) return;
    const kept = Buffer.concat(pieces);
    pieces = [kept.subarray(0, EDGE_BYTES), kept.subarray(-EDGE_BYTES)];
  }

  function endLine(): Buffer | undefined {
    const [line, length] = [Buffer.concat(pieces), bytes];
    [pieces, bytes] = [[], 0];
    if (length <= MCP_MESSAGE_BYTES) return line;
    const [, id] = ID_AT_START.exec(`${line}`) ?? ID_AT_END.exec(`${line}`) ?? [];
    if (id) refuse(JSON.parse(id), length);
    return undefined;
  }

  return new Transform({
    transform(chunk: Buffer, _, done): void {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(LINE_END, start) + 1;
        add(chunk.subarray(start, end || undefined));
        const line = end > 0 && endLine();
        if (line) this.push(line);
        start = end || chunk.length;
      }
      done();
    },
  });
}

export function stdioTransport(): StdioServerTransport {
  const input = withinLimit((id, bytes) => {
    const message = `The request is ${bytes} bytes; the limit is ${MCP_MESSAGE_BYTES} bytes. Send less.`;
    transport.send({ jsonrpc: "2.0", id, error: { code: -32600, message } }).catch(() => undefined);
  });
  const transport = new StdioServerTransport(process.stdin.pipe(input));
  return transport;
}
