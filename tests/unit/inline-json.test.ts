import assert from "node:assert/strict";
import { test } from "node:test";
import { inlineJson } from "../../web/shell/inline-json.ts";

test("JSON for a script element holds no tag and no line end, and reads back the same", () => {
  const value = { "</script>": ["<!--<script>", "a\r\nb\u2028c\u2029", "\\u003c", "图😀"] };
  assert.doesNotMatch(inlineJson(value), /[<\r\n\u2028\u2029]/);
  assert.deepEqual(JSON.parse(inlineJson(value)), value);
});
