// A server with its own host, which uses the package by its exports. It is both run and type-checked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  type AskRequest,
  createHost,
  type FieldValue,
  type Host,
  type HostOptions,
  type Outcome,
  type Question,
  type ReadData,
  Refusal,
  type Seen,
  type Source,
} from "inlay-widget/host";

assert.match(import.meta.resolve("inlay-widget/element/slim"), /^file:/);

const options: HostOptions = { edits: true, data: true, id: "chat-7" };
const host: Host = await createHost(options);
type Offered = { name: string; input_schema: { properties: object } };
const offers = (of: Host): Record<string, string[]> =>
  Object.fromEntries(
    of
      .tools<Offered>("anthropic")
      .map(({ name, input_schema }) => [name, Object.keys(input_schema.properties)]),
  );
assert.ok(offers(host).show_widget.includes("data"));
assert.ok(["id", "edits", "title"].every((name) => offers(host).edit_widget.includes(name)));
const plain = offers(await createHost());
assert.ok(!plain.show_widget.includes("data") && !plain.edit_widget);

// Data. The receipt gives only its size and first line.
const TEXT = "item,price\nTea,3\n";
const readData: ReadData = async (reference) => {
  if (reference === "locked.csv") throw new Error("It is locked");
  return reference === "prices.csv" ? TEXT : undefined;
};
const ARGS = { title: "Tip", widget_code: "<h3>Bill</h3>\n<p>Total</p><p>Total</p>" };
const reading = (rows: string): object => ({ ...ARGS, data: { rows } });
const sources: Source[] = [{ name: "rows", reference: "prices.csv", text: TEXT }];
host.beginTurn();
const first: Outcome = await host.callWithData("c1", "show_widget", reading("prices.csv"), readData);
assert.partialDeepStrictEqual(first, { isError: false, resultSeq: 1, replaces: null, sources });
assert.match(first.text, /id is w0.*17 bytes.*item,price/s);
assert.doesNotMatch(first.text, /Tea/);
const seen: Seen = { width: 654, theme: "dark", digest: "a bill of two lines" };
assert.match(host.receipt(1, [], seen) ?? "", /654.*dark.*a bill of two lines/s);

// An edit is a new widget, with the data of the one that it changed.
const edits = [{ old: "Bill", new: "Check" }];
const edited = await host.callWithData("c2", "edit_widget", JSON.stringify({ id: "w0", edits }), readData);
const args = { title: "Tip", widget_code: ARGS.widget_code.replace("Bill", "Check") };
assert.partialDeepStrictEqual(edited, { isError: false, resultSeq: 3, replaces: 1, args, edits, sources });
const twice = host.call("c3", "edit_widget", { id: "w2", edits: [{ old: "Total", new: "Sum" }] });
assert.deepEqual([twice.isError, /\b2 matches/.test(twice.text)], [true, true]);
assert.equal((await host.callWithData("c4", "show_widget", reading("none.csv"), readData)).isError, true);
const locked = await host.callWithData("c5", "show_widget", reading("locked.csv"), readData);
assert.deepEqual([locked.isError, /It is locked/.test(locked.text)], [true, true]);

// Values go once.
const values: FieldValue[] = [{ label: "Guests", value: "four" }];
const note = host.values(3, values) ?? "";
assert.match(note, /w2.*Guests.*four/s);
assert.equal(host.values(3, values), undefined);
const changed = host.values(3, [...values, { label: "Tip", value: "ten" }]) ?? "";
assert.deepEqual([/ten/.test(changed), /four/.test(changed)], [true, false]);

const part = {
  kind: "h3",
  text: "Check",
  row: "",
  column: "",
  series: "",
  value: "",
  beside: "",
  anchors: [],
};
const request: AskRequest = { resultSeq: 3, question: "Why so high?", part };
const question: Question = host.ask(request);
assert.equal(question.text, "Why so high?");
assert.match(question.note, /w2.*Check/s);
assert.throws(() => host.ask({ ...request, resultSeq: 99 }), Refusal);

// A host that is rebuilt from what this release gave it.
const rebuilt = await createHost(options);
assert.partialDeepStrictEqual(
  rebuilt.restore("c1", "show_widget", reading("prices.csv"), first.text, sources),
  {
    isError: false,
    resultSeq: 1,
    sources,
  },
);
rebuilt.restore("c2", "edit_widget", { id: "w0", edits }, edited.text);
rebuilt.restoreNote(note);
assert.equal(rebuilt.values(3, values), undefined);

// Hosts with one id share the follow-up limit.
const followUp = { resultSeq: 3, text: "More" };
for (const each of [host, rebuilt, host, rebuilt]) each.followUp(followUp);
assert.throws(() => rebuilt.followUp(followUp), { code: "rate-limited" });

// A host that is rebuilt from the texts and sources that 46e83bb gave.
interface Stored {
  role: string;
  content: string;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  inlay?: { sources?: Source[] };
}
const { messages }: { messages: Stored[] } = JSON.parse(readFileSync("openai.json", "utf8"));
const calls = messages.flatMap(({ tool_calls }) => tool_calls ?? []);
const reopened = await createHost({ edits: true, data: true });
const outcomes: Outcome[] = [];
for (const { role, content, tool_call_id, inlay } of messages) {
  const call = calls.find(({ id, function: { name } }) => id === tool_call_id && name !== "glob");
  if (call)
    outcomes.push(
      reopened.restore(call.id, call.function.name, call.function.arguments, content, inlay?.sources),
    );
  else if (role === "user" && content.startsWith("[Widget ")) reopened.restoreNote(content);
}
assert.deepEqual(
  outcomes.map(
    ({ isError, resultSeq, replaces, sources }) => isError || [resultSeq, replaces, sources?.length],
  ),
  [[1, null, 2], true, [5, 1, 2], [7, 5, 2], true, true],
);
const told = [
  { label: "Name", value: "李小龙" },
  { label: "City", value: "Porto" },
];
assert.equal(reopened.values(7, told), undefined);
const further = reopened.call("c6", "edit_widget", { id: "w6", edits: [{ old: "Journey", new: "Voyage" }] });
assert.deepEqual([further.replaces, further.resultSeq > 7, further.sources], [7, true, outcomes[0].sources]);
assert.match(further.args?.widget_code ?? "", /^<h3>Voyage/);

// An argument of the wrong type is a TypeError that names it.

assert.throws(() => host.call(7 as never, "show_widget", ARGS), {
  name: "TypeError",
  message: "host.call: id must be a string, but was 7",
});
// @ts-expect-error It takes a function.
await assert.rejects(host.callWithData("c7", "show_widget", ARGS, 7), TypeError);

console.log("ran to the end");
