// `./x open-webui`: the real Open WebUI with the wheel, and a scripted model that answers with the samples.

import { readFileSync } from "node:fs";
import { call, scriptedModel } from "../support/completions.ts";
import { MODEL, startOpenWebUi } from "./app.ts";

const SAMPLES = [
  ["with-parts/loan.html", "A loan"],
  ["follow-up.html", "Pick a sorting algorithm"],
  ["diagram.svg", "How a cache answers a request"],
  ["chart.html", "A home's solar year"],
];
const model = scriptedModel();
for (let round = 0; round < 100; round++)
  for (const [file, title] of SAMPLES)
    model.script(
      [call({ title, widget_code: readFileSync(`crates/playground/samples/${file}`, "utf8") })],
      ["That is one of the samples. Send any message for the next one."],
    );

const app = await startOpenWebUi(model.handle, { accounts: false });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, app.dispose);
console.log(`Open ${app.url}/?model=${MODEL} and send any message. Ctrl-C stops it and deletes its data.`);
