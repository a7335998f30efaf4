// What many cards cost.

import { sample } from "../tests/support/browser.ts";
import { inFreshBrowser, medians } from "./meter.ts";

const sources = Array.from({ length: 200 }, (_, index) =>
  sample(index % 2 ? "diagram.svg" : "calculator.html"),
);

/** Until every card that has frames is drawn, the load of the WASM included. */
async function openWithInlay(sources) {
  for (const source of sources) show(source);
  const isSettled = (card) => !part("iframe", card) || card.reports.length > 0;
  do await nextFrame();
  while (!cards()[0].reports.length || !cards().every(isSettled));
}

/** One sandboxed frame each, which is half of what a card has. */
function mountAll(sources) {
  return Promise.all(sources.map((source) => addBareFrame(source, 290))).then(nextFrame);
}

export function conversation() {
  const measure = (open) => () =>
    inFreshBrowser(async (page, meter) => {
      const [memory, start] = [await meter.memory(), performance.now()];
      await page.evaluate(open, sources);
      const seconds = (performance.now() - start) / 1000;
      return { seconds, megabytes: (await meter.memory()) - memory, frames: page.frames().length - 1 };
    });
  return medians({ inlay: measure(openWithInlay), "mount all": measure(mountAll) });
}

function noteWasmMemory() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (...given) => {
    const result = await instantiateStreaming(...given);
    window.wasmMemory = result.instance.exports.memory;
    return result;
  };
}

/** Mounts and removes 1,000 cards, five at a time, each drawn before it goes. */
export function churn() {
  const measure = async (page) => {
    const session = await page.context().newCDPSession(page);
    const rows = {};
    for (let count = 200; count <= 1200; count += 200) {
      await page.evaluate(
        async (sources) => {
          for (let round = 0; round < 40; round++) {
            for (const source of sources) show(source);
            do await nextFrame();
            while (!cards().every((card) => card.dataset.state === "ready"));
            document.querySelector("main").replaceChildren();
          }
          window.card = undefined;
          await nextFrame();
        },
        sources.slice(0, 5),
      );
      for (let pass = 0; pass < 3; pass++) await page.requestGC();
      const { nodes, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
      rows[count === 200 ? "warmed up" : `${count - 200} more`] = {
        heapKB: (await session.send("Runtime.getHeapUsage")).usedSize / 1000,
        wasmKB: (await page.evaluate(() => wasmMemory.buffer.byteLength)) / 1000,
        listeners,
        nodes,
      };
    }
    return rows;
  };
  return inFreshBrowser(measure, { init: noteWasmMemory });
}
