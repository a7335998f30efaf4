// How a library's download is read, on a fake clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { LIBRARY_STALL_MS } from "#generated/limits.ts";
import { readBody } from "../../web/element/download.ts";

function download(t, count?) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const it = { isCancelled: false, wait: (ms) => setImmediate().then(() => t.mock.timers.tick(ms)) };
  const body = new ReadableStream({
    start: (stream) => void Object.assign(it, { stream }),
    cancel: () => void Object.assign(it, { isCancelled: true }),
  });
  return Object.assign(it, { read: readBody(new Response(body), count) });
}

test("a slow download is read whole, however long it takes", async (t) => {
  const it = download(t);
  for (const piece of "abc") {
    await it.wait(LIBRARY_STALL_MS - 1);
    it.stream.enqueue(Buffer.from(piece));
  }
  it.stream.close();
  assert.equal(await (await it.read).text(), "abc");
});

test("a silent download fails, and is cancelled", async (t) => {
  const it = download(t);
  it.stream.enqueue(Buffer.from("a"));
  await Promise.all([assert.rejects(it.read), it.wait(LIBRARY_STALL_MS)]);
  assert.ok(it.isCancelled);
});

test("a download stops when its size is refused", async (t) => {
  const it = download(t, (bytes) => assert.ok(bytes < 3, "too large"));
  it.stream.enqueue(Buffer.from("abc"));
  await assert.rejects(it.read, /too large/);
  assert.ok(it.isCancelled);
});
