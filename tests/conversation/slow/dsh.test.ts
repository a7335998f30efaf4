import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { patient, useDsh } from "../../dsh/fixture.ts";
import { scriptedModel } from "../../released/46e83bb/apps/model.ts";
import { FILES } from "../cases.ts";
import { chatOver, runCases } from "../hosts.ts";

const it = useDsh({
  setUp(dsh) {
    patient(dsh);
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(dsh.home, "workspace", name), text);
  },
});

const LACKS = { trimming: "dsh keeps its whole log, even when it compacts" };

runCases(async () => {
  const [id, model] = [await it.dsh.session(), scriptedModel()];
  function answer({ messages }) {
    it.script(answer);
    return model.answer(messages);
  }
  it.script(answer);
  const count = async (type) => (await it.dsh.events(id, type)).length;
  const open = async (work = {}) => ({
    page: await it.open(id, (page) =>
      page.addInitScript((work) => window === top && Object.assign(localStorage, work), work),
    ),
    model,
    send: (text) => it.dsh.prompt(id, text),
    isIdle: async () => it.dsh.turnsEnded(id, await count("turn/start")),
  });
  return chatOver(await open(), async ({ page }, _, work) => {
    await page.close();
    await it.restart();
    // Its wording would do as well, so only this shows that dsh keeps what a note says in types.
    for (const { data } of await it.dsh.events(id, "user/message"))
      if (data.content[0].text.includes('"Name": "Ada"'))
        assert.equal(data.source.note.values[0].value, "Ada");
    return open(work);
  });
}, LACKS);
