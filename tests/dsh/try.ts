// `./x dsh`: the real dsh with the plugin, and a scripted model that answers with the samples.

import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Dsh, TARBALL } from "./harness.ts";
import { startModel, textOf, widget } from "./model.ts";

const SAMPLES = [
  ["chart.html", "A home's solar year"],
  ["diagram.svg", "How a cache answers a request"],
  ["calculator.html", "Savings calculator"],
  ["follow-up.html", "Pick a sorting algorithm"],
  ["scene.html", "Methane"],
  ["chinese.svg", "水循环"],
];
let shown = 0;

function reply({ messages }) {
  const latest = textOf(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
  if (latest.includes("[Widget follow-up]"))
    return { blocks: ["The follow-up arrived, with its label. A real model would answer it here."] };
  if (latest.includes("Accepted "))
    return { blocks: ["That is one of the samples. Send any message for the next one."] };
  const [file, title] = SAMPLES[shown++ % SAMPLES.length];
  return { blocks: [widget(readFileSync(`crates/playground/samples/${file}`, "utf8"), { title })] };
}

const model = await startModel(reply, () => setTimeout(30));
const dsh = new Dsh(model.url);
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.once(signal, () => dsh.dispose().then(model.close));
await dsh.plugin("add", TARBALL);
await dsh.start();
console.log(`Open ${dsh.loginUrl} and send any message. Ctrl-C stops dsh and deletes its home.`);
