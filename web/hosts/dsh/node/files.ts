// Serves the element's files behind dsh's login. Each has a route of its own, so no path that a
// request names ever reaches the file system.

import { readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname, sep } from "node:path";
import { FRAME_HEADERS } from "../../frame-headers.ts";
import { FILES_PATH } from "../dsh.ts";
import type { Context } from "./context.ts";

const DIRECTORY = new URL("../element/", import.meta.url);
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".txt": "text/plain; charset=utf-8",
};

export function serveFiles(context: Context): void {
  for (const entry of readdirSync(DIRECTORY, { recursive: true, encoding: "utf8" })) {
    const name = entry.replaceAll(sep, "/");
    const [file, type] = [new URL(name, DIRECTORY), TYPES[extname(name)]];
    if (!type) continue;
    const { size, ctimeMs } = statSync(file);
    const headers = {
      "content-type": type,
      "cache-control": "private, no-cache",
      etag: `"${size}-${ctimeMs}"`,
      "x-content-type-options": "nosniff",
      ...(name === "frame.html" && FRAME_HEADERS),
    };
    const fetch = async (request: Request): Promise<Response> =>
      request.headers.get("if-none-match") === headers.etag
        ? new Response(null, { status: 304, headers })
        : new Response(await readFile(file), { headers });
    context.effect(() =>
      context.connection.fetch.register({
        path: `/${FILES_PATH}${name}`,
        methods: ["GET"],
        requestBody: "buffered",
        fetch,
      }),
    );
  }
}
