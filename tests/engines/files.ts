// Each engine copies a widget, in both kinds of document, and draws its copy.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

const band = (colour) => `<div style="height:100px;background:${colour}"></div>`;
const SOURCES = {
  "an inert drawing": '<svg viewBox="0 0 9 1"><rect width="9" height="1" fill="#00f"/></svg>',
  "a canvas": `<canvas id=c></canvas><script>const x=c.getContext('2d');x.fillStyle='#00f';x.fillRect(0,0,99,99)</script>`,
  "a scrolled box": `<div id=s style="height:60px;overflow:auto">${band("red")}${band("#00f")}${band("red")}</div><script>s.scrollTop=110</script>`,
};

export function describeFiles(it) {
  describe(`files in ${it.engine}`, () => {
    for (const [name, source] of Object.entries(SOURCES)) {
      test(`a PNG shows ${name}`, async () => {
        await it.open();
        await it.show(source);
        await it.run(() => {
          HTMLAnchorElement.prototype.click = async function () {
            const context = document.createElement("canvas").getContext("2d");
            context.drawImage(await createImageBitmap(await (await fetch(this.href)).blob()), 0, 0);
            window.colour = [...context.getImageData(80, 80, 1, 1).data];
          };
          part("[aria-label='More actions']").click();
        });
        await it.until(() => part(".menu button") !== null);
        await it.run(() => [...part(".menu").children].find((item) => /PNG/.test(item.textContent)).click());
        assert.deepEqual(await it.until(() => window.colour), [0, 0, 255, 255]);
      });
    }
  });
}
