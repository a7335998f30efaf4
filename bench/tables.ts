// From a CSV's bytes to typed rows, against Papa Parse with `header` and `dynamicTyping`.

import { inFreshBrowser, medians } from "./meter.ts";

type Way = "inlay.table" | "Papa in a widget" | "Papa in the page";

/** Runs in the page. The second of two runs finds all the code loaded. */
async function time([way, count]: [Way, number]): Promise<Record<string, number>> {
  const [regions, items] = [
    ["North", "South", "East", "West"],
    ["Green tea", "Café crème", '"Cocoa, dark"'],
  ];
  const line = (_: unknown, index: number): string => {
    const day = new Date(Date.UTC(2024, 0, 1 + (index % 900))).toISOString().slice(0, 10);
    return `${index},${day},${regions[index % 4]},${items[index % 3]},${index % 40},${((index * 7919) % 100_000) / 100}`;
  };
  const lines = ["order,day,region,item,units,amount", ...Array.from({ length: count }, line)];
  const bytes = new TextEncoder().encode(lines.join("\r\n"));
  const { createHost } = await import("/host/host.js");
  const host = await createHost({ data: true });

  async function inWidget(reading: string, accept: (call: string) => Promise<object>): Promise<number> {
    const widget_code = `<p>Rows</p><script>top.postMessage(${reading}.at(-1).order + 1, "*")</script>`;
    const call = JSON.stringify({ title: "Rows", data: { rows: "a.csv" }, widget_code });
    const [card, read] = [addCard(), Promise.withResolvers<number>()];
    addEventListener("message", ({ data }) => read.resolve(data), { once: true });
    card.push(call);
    card.accept(await accept(call));
    return read.promise.finally(() => card.remove());
  }
  const ways: Record<Way, () => Promise<number>> = {
    "inlay.table": () =>
      inWidget('inlay.table("rows")', (call) => host.callWithData("call", "show_widget", call, () => bytes)),
    // No host reads the file, so the model would be told nothing of it.
    "Papa in a widget": () =>
      inWidget("inlay.csv(inlay.data.rows, { dynamicTyping: true })", async () => ({
        sources: [{ name: "rows", reference: "a.csv", text: new TextDecoder().decode(bytes) }],
      })),
    "Papa in the page": async () =>
      Papa.parse(new TextDecoder().decode(bytes), { header: true, dynamicTyping: true }).data.at(-1).order +
      1,
  };
  const run = async (): Promise<number> => {
    const start = performance.now();
    if ((await ways[way]()) !== count) throw new Error(`${way} did not read ${count} rows.`);
    return performance.now() - start;
  };
  return { MB: bytes.length / 1e6, "first ms": await run(), "second ms": await run() };
}

export function tables(): Promise<object> {
  const measure = (way: Way, count: number) => () =>
    inFreshBrowser(async (page) => {
      await page.addScriptTag({ path: "node_modules/papaparse/papaparse.min.js" });
      await page.show("<p>The card's own code is loaded.</p><script>0</script>");
      return page.evaluate(time, [way, count]);
    });
  const ways: Way[] = ["inlay.table", "Papa in a widget", "Papa in the page"];
  const all = [20, 20_000, 200_000].flatMap((count) =>
    ways.map((way) => [`${way}, ${count} rows`, measure(way, count)]),
  );
  return medians(Object.fromEntries(all));
}
