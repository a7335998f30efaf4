// What many cards cost.

import { sample } from "../tests/support/browser.ts";
import { inFreshBrowser } from "./meter.ts";

const sources = Array.from({ length: 5 }, (_, index) =>
  sample(index % 2 ? "diagram.svg" : "calculator.html"),
);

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
      await page.evaluate(async (sources) => {
        for (let round = 0; round < 40; round++) {
          for (const source of sources) show(source);
          do await nextFrame();
          while (!cards().every((card) => card.dataset.state === "ready"));
          document.querySelector("main").replaceChildren();
        }
        window.card = undefined;
        await nextFrame();
      }, sources);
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
