// Downloaded files, as a user sees them.

import { PNG } from "pngjs";
import { listen } from "./server.ts";

/** What a PNG and an HTML file put around the widget. */
const MARGIN = 16;
const CELL = 12;
/** A frame is drawn at single density and enlarged, so it rounds an edge by half a pixel and a baseline by one. */
const SHIFTS = [0, -1, 1].flatMap((across) => [0, -1, 1, -2, 2].map((down) => [across, down]));

/** Opens a file as a page of its own. */
export async function openFile(t, page, { name, bytes }) {
  const type = name.endsWith(".svg") ? "image/svg+xml" : "text/html";
  const server = await listen((_, response) => response.writeHead(200, { "content-type": type }).end(bytes));
  t.after(server.close);
  const viewer = await page.context().newPage();
  await viewer.goto(server.url);
  return Object.assign(viewer, { widget: viewer.frameLocator("iframe").frameLocator("iframe:last-of-type") });
}

/** A picture without its margin. The page must be at twice the density, as a PNG is. */
export function inner(picture, margin = 2 * MARGIN) {
  const part = new PNG({ width: picture.width - 2 * margin, height: picture.height - 2 * margin });
  PNG.bitblt(picture, part, margin, margin, part.width, part.height, 0, 0);
  return part;
}

/** A screenshot of the file, in a window that leaves it the card's size. */
export async function pictureOf(viewer, shown, margin = MARGIN) {
  await viewer.setViewportSize({
    width: shown.width / 2 + 2 * margin,
    height: Math.ceil(shown.height / 2) + 2 * margin,
  });
  return inner(PNG.sync.read(await viewer.screenshot()), 2 * margin);
}

/**
 * How many small cells differ in their mean colour. That forgives antialiasing, but not a missing
 * tick or another font.
 */
export function differences(a, b) {
  if (Math.abs(a.width - b.width) > 2 || Math.abs(a.height - b.height) > 2) return Infinity;
  const sum = ({ data, width }, left, top, channel) => {
    let total = 0;
    for (let y = top; y < top + CELL; y++)
      for (let x = left; x < left + CELL; x++) total += data[(y * width + x) * 4 + channel];
    return total / CELL ** 2;
  };
  const isNear = (left, top, [across, down]) =>
    [0, 1, 2].every((at) => Math.abs(sum(a, left, top, at) - sum(b, left + across, top + down, at)) < 30);
  let count = 0;
  for (let top = 2; top + CELL + 1 < Math.min(a.height, b.height); top += CELL)
    for (let left = 1; left + CELL < Math.min(a.width, b.width); left += CELL)
      if (!SHIFTS.some((shift) => isNear(left, top, shift))) count++;
  return count;
}
