// A chart of 20,000 rows that the call only names.

import { inFreshBrowser, medians } from "./meter.ts";

const ROWS = 20_000;
const SOURCE = `<div style="position:relative;height:240px"><canvas id=chart></canvas></div>
<script src="https://cdn.jsdelivr.net/npm/chart.js@4"></script>
<script>
const data = inlay.table("rows").map(({ minute, load }) => ({ x: minute, y: load }));
new Chart(chart, {
  type: "line",
  data: { datasets: [{ label: "Load", data, pointRadius: 0, borderWidth: 1 }] },
  options: { animation: false, parsing: false, maintainAspectRatio: false, scales: { x: { type: "linear" } } },
});
requestAnimationFrame(() => setTimeout(() => top.postMessage(data.length, "*")));
</script>`;

const row = (_: unknown, minute: number): string =>
  `${minute},node-${minute % 7},${(50 + 40 * Math.sin(minute / 300)).toFixed(2)}`;
const CSV = ["minute,host,load", ...Array.from({ length: ROWS }, row)].join("\n");
const CALL = JSON.stringify({ title: "Load", data: { rows: "load.csv" }, widget_code: SOURCE });

/** From the whole call to a painted chart, with nothing loaded beforehand but the element's script. */
async function draw([csv, call]: string[]): Promise<{ ms: number; rows: number; receipt: string }> {
  const { createHost } = await import("/host/host.js");
  const host = await createHost({ data: true });
  const painted = new Promise<number>((resolve) => addEventListener("message", ({ data }) => resolve(data)));
  const start = performance.now();
  const outcome = await host.callWithData("call", "show_widget", call, () => csv);
  const card = addCard();
  card.push(call);
  card.accept(outcome);
  return { rows: await painted, ms: performance.now() - start, receipt: outcome.text };
}

export function data(): Promise<object> {
  return medians({
    "20,000 rows by reference": () =>
      inFreshBrowser(async (page) => {
        const { ms, rows, receipt } = await page.evaluate(draw, [CSV, CALL]);
        if (rows !== ROWS) throw new Error(`The chart has ${rows} rows.`);
        return {
          "ms to painted": ms,
          "data KB": CSV.length / 1000,
          "KB in the model's context": (CALL.length + receipt.length) / 1000,
        };
      }),
  });
}
