// How many widgets that a model wrote from habit are whole in a card: offline, and after Load.
//
//   node bench/habit.ts [DIRECTORY]

import { readdirSync, readFileSync } from "node:fs";
import { type Card, isChosen, launch, openChat } from "../tests/support/browser.ts";
import { compareWithPlainPage, openFixedChat } from "../tests/support/plain-page.ts";
import { serveSite } from "../tests/support/server.ts";
import { json } from "../tests/support/streaming.ts";
import { fileAt, routeToNpm } from "./npm-cdn.ts";

const BROKEN = ["script-error", "library-error", "blocked-resource", "blank", "not-measured"];
const [directory = "bench/inputs/habit"] = process.argv.slice(2);
const shared = { browser: await launch(), site: await serveSite(), route: routeToNpm };
const open = Object.assign((options: object) => openChat(shared.browser, shared.site, options), { shared });

async function agree(card: Card): Promise<void> {
  for (const name of ["Load", "Load", "Run without"]) {
    if ((await card.button(name).count()) === 0) continue;
    await card.host.evaluate((element: { reports: unknown[] }) => element.reports.splice(0));
    await card.button(name).click();
    await card.report();
  }
}

/** What keeps it from being whole. A file that the plain page could not have either does not count. */
async function flawsOf(source: string, external: "never" | "ask"): Promise<string[]> {
  const page = await openFixedChat(open);
  await routeToNpm(page);
  const card = await page.add({ external });
  await card.call("push", json(source));
  const { differences, findings, unanswered } = await compareWithPlainPage(
    open,
    card,
    source,
    undefined,
    agree,
  );
  const isShared = (message: string): boolean =>
    external === "ask" && unanswered.some((url: string) => message.includes(url.slice(0, 50)));
  const faults = findings.filter(
    ({ code, severity, message }: Record<string, string>) =>
      code === "blocked-resource" && severity === "fault" && !isShared(`${message}`),
  );
  const said = findings.filter(({ code }: { code: string }) => BROKEN.includes(code));
  return differences.length + faults.length === 0
    ? []
    : [...differences, ...said.map(({ code, message }: Record<string, string>) => `[${code}] ${message}`)];
}

const names = readdirSync(directory).filter((name) => isChosen({ name }));
const whole = { never: 0, ask: 0 };
for (const name of names) {
  const source = readFileSync(`${directory}/${name}`, "utf8");
  // So that no request waits for npm.
  await Promise.all((source.match(/https:\/\/[\w.-]+\/[^\s"'`<>]*/g) ?? []).map(fileAt));
  for (const external of ["never", "ask"] as const) {
    const flaws = await flawsOf(source, external).catch((error) => [`${error}`]);
    if (flaws.length === 0) whole[external]++;
    else console.log([`${name}, ${external === "never" ? "offline" : "after Load"}:`, ...flaws].join("\n  "));
  }
}
console.log(`Of ${names.length}, ${whole.never} are whole offline, and ${whole.ask} after Load.`);
await shared.browser.close();
shared.site.close();
