// Runs the table against one host. A case is given a chat with these members:
//
//   turn(...replies)  The user speaks, and the model gives these replies. Gives what the model heard.
//                     A reply is a list of calls, or a function from what it has heard to one.
//   turnBy(action)    The same, for a turn that a card starts.
//   heard()           All that is in the model's context.
//   newest()          The last card on show.
//   says(text)        Waits until the user can see these words.
//   reopen(options)   Stores the chat, restarts whatever served it, and opens it in a new page.
//                     With `keptTurns`, only that many of the last turns are kept.
//                     With `work`, the cards find that, and nothing that was stored after it.
//   workWith(text)    Waits until a record holds this text, and gives all the work that is stored.

import { test } from "node:test";
import { stringsIn } from "../released/46e83bb/apps/model.ts";
import { until } from "../support/server.ts";
import { hasWork, storedIn } from "./stored.ts";

/** `bench/interfaces.ts` names a table of its own. */
const { CASES } = await import(process.env.CASES ?? "./cases.ts");

/** `lacks` gives, for each thing that the host has not got, the reason. */
export function runCases(start, lacks = {}) {
  for (const { name, needs, run } of CASES)
    test(name, { skip: lacks[needs] }, async (t) => run(await start(t)));
}

/** The calls' own arguments are left out, since they hold the words that a case looks for. */
export function textOf(request) {
  const withoutCalls = (key, value) => (["arguments", "input"].includes(key) ? undefined : value);
  return stringsIn(JSON.parse(JSON.stringify(request ?? [], withoutCalls))).join("\n");
}

/** For a host that runs the model's turns. `reopen` is given the app, a way to trim its messages, and any work. */
export function chatOver(app, reopen) {
  const heard = () => textOf(app.model.requests.at(-1));
  const cards = () => app.page.locator("inlay-widget:visible");
  let turns = 0;
  const turnBy = async (action, ...replies) => {
    const asked = (reply) => (typeof reply === "function" ? () => reply(heard()) : reply);
    const [before, closing] = [turns++, turns].map((number) => `That is all (${number}).`);
    app.model.replies.push(...replies.map(asked), [closing]);
    await action();
    // If a note arrives meanwhile, dsh takes one more step, and collapses these words.
    await app.page.getByText(closing).waitFor({ state: "attached" });
    await app.isIdle?.();
    return heard().split(before).at(-1);
  };
  return {
    heard,
    turnBy,
    turn: (...replies) => turnBy(() => app.send("Go on."), ...replies),
    async newest() {
      await cards().first().waitFor();
      return cards().nth((await cards().count()) - 1);
    },
    says: (text) => app.page.getByText(text).first().waitFor(),
    workWith: (text) =>
      until(async () => {
        const work = await storedIn(app.page);
        return hasWork(work, text) && work;
      }),
    async reopen({ keptTurns = Infinity, work } = {}) {
      const trim = (messages) => {
        const starts = messages.flatMap(({ role }, index) => (role === "user" ? [index] : []));
        return messages.slice(starts.at(-keptTurns) ?? 0);
      };
      // A refused call's card has no id.
      const lastId = await app.page
        .locator("inlay-widget[widget-id]:visible")
        .last()
        .getAttribute("widget-id");
      app = await reopen(app, trim, work);
      // A host may mount its cards one by one.
      await app.page.locator(`inlay-widget[widget-id=${JSON.stringify(lastId)}]:visible`).waitFor();
    },
  };
}
