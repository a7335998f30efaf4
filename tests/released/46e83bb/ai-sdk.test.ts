import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, useProject, widgetOf } from "../installed.ts";
import { openAiSdk } from "./apps/ai-sdk.ts";
import { stringsIn } from "./apps/model.ts";
import { enter, FILES_NOW, idsIn, opensWhole, reaches, readStored, reads, turn } from "./reopened.ts";

const project = useProject();
const show = (widget_code, more) => ({
  tool: "show_widget",
  args: { title: "Figure", widget_code },
  ...more,
});
const heard = ({ model }) => stringsIn(model.requests.at(-1).slice(1)).join("\n");
const BROKEN = "<p>Sum</p><script>missing()</script>";

/**
 * 46e83bb stored reports, values and parts as data, and worded them for each request. So their
 * wording is free, and their place and facts are not. All else was stored as it was sent.
 */
function comparable(prompt) {
  const factsIn = (text) => [
    /^\[Widget \w+\]/.exec(text)?.[0],
    /\bw\d+\b/.exec(text)?.[0],
    ...["no fault", "late fault", "李小龙", "Porto", "Journey"].filter((fact) => text.includes(fact)),
  ];
  const isWorded = (text) => /^(Accepted|The call was cut off|\[Widget (report|values|part)\])/.test(text);
  const partsOf = (messages) =>
    messages.flatMap(({ role, content }) => content.map((part) => ({ role, ...part })));
  const textOf = (part) => part.text ?? part.output?.value;
  const before = partsOf(JSON.parse(readStored("ai-sdk.json")).sent);
  return partsOf(prompt).map((part, index) => {
    const { role, type, toolCallId, toolName, input, output } = part;
    const text = isWorded(textOf(before[index] ?? {})) ? factsIn(textOf(part) ?? "") : textOf(part);
    return { role, type, toolCallId, toolName, input, isError: output?.type.startsWith("error"), text };
  });
}

test("a conversation that the AI SDK adapter stored opens whole", async () => {
  const { messages, storage, sent } = JSON.parse(readStored("ai-sdk.json"));
  await opensWhole(await openAiSdk(project, { messages, storage, files: FILES_NOW }), {
    ids: idsIn(stringsIn(sent).join("\n")),
    checkHistory: (request) => assert.deepEqual(comparable(request.slice(1, -1)), comparable(sent)),
  });
});

test("with unlessMeasuring the receipt has the report, and Fix this is a message with metadata", async () => {
  const app = await openAiSdk(project, { sendsAutomatically: true });
  await turn(app, () => app.send("Draw it."), [show(BROKEN)]);
  assert.match(heard(app), /id is w0.*script-error.*missing/s);
  assert.equal(app.model.requests.length, 2);
  await turn(app, () => app.page.getByRole("button", { name: "Fix this" }).click());
  assert.match(heard(app).split("That is all").at(-1), /w0.*missing/s);
  assert.ok(
    await app.page.evaluate(() => chat.messages.findLast(({ role }) => role === "user").metadata.inlay),
  );
});

test("a Widget's props are attributes, values: false sends none, and widgets.stop cuts a call", async () => {
  const app = await openAiSdk(project, {
    server: { values: false },
    options: { values: false, reportWaitMs: 1 },
    attributes: { scripts: "ask" },
  });
  const [form, map] = [0, 1].map((index) => app.page.locator("inlay-widget").nth(index));
  await turn(app, () => app.send("Draw it."), [
    show("<label>Name <input></label><p id=p>text</p><script>p.append(' ran')</script>"),
  ]);
  await reads(form, "text");
  await form.getByRole("button", { name: "Run", exact: true }).click();
  await reads(form, "text ran");
  await enter(form, "Name", "Ada");
  await becomes(() => form.evaluate((card) => card.values()), [{ label: "Name", value: "Ada" }]);
  assert.equal(await form.getByText("to the model with your next message").count(), 0);

  app.model.replies.push([show("<h3>Half</h3><p>The rest never arrives.</p>", { upTo: 55 })]);
  await app.send("Another.");
  await widgetOf(map).getByText("Half").waitFor();
  await app.page.evaluate(() => widgets.stop());
  await reaches(map, "cut");
  assert.doesNotMatch(heard(app), /Ada/);
});
