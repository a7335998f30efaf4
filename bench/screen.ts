// Tells when a widget reached the screen, from the pictures that the browser's compositor puts out.

import { PNG } from "pngjs";
import { until } from "../tests/support/server.ts";

/** CopilotKit covers a preview with half-white, so each colour is known by its hue. */
const MARKS = {
  visible: (red: number, green: number, blue: number): boolean => Math.min(red, blue) - green > 90,
  painted: (red: number, green: number, blue: number): boolean => green - Math.max(red, blue) > 200,
};
const SCALE = 6;
const WATCHED_ROWS = 120 / SCALE;

/** Adds a bar that is magenta from the first delta, and green once every script before it has run. */
export function marked(source: string): string {
  return `<div id=bar0 style="height:24px;background:#f0f"></div>${source}<script>bar0.style.background="#0f0"</script>`;
}

function marksIn(picture: string): string[] {
  const { data, width } = PNG.sync.read(Buffer.from(picture, "base64"));
  const colours = Array.from({ length: WATCHED_ROWS }, (_, row) => {
    const at = 4 * (row * width + (width >> 1));
    return data.subarray(at, at + 3);
  });
  return Object.keys(MARKS).filter((mark) => colours.some((colour) => MARKS[mark](...colour)));
}

/** Gives a function that waits for a mark, and says how long after `start` it first showed. */
export async function watchScreen(
  page,
): Promise<(mark: keyof typeof MARKS, start: number) => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  const frames: { time: number; picture: string; marks?: string[] }[] = [];
  session.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
    frames.push({ time: metadata.timestamp * 1000, picture: data });
    session.send("Page.screencastFrameAck", { sessionId }).catch(() => undefined);
  });
  await session.send("Page.startScreencast", {
    format: "png",
    maxWidth: Math.round(page.viewportSize().width / SCALE),
  });
  await until(() => frames.length > 0);
  return async (mark, start) => {
    const shows = (frame): boolean => {
      frame.marks ??= marksIn(frame.picture);
      return frame.marks.includes(mark);
    };
    return (
      (await until(() => frames.find((frame) => frame.time > start && shows(frame)), 60_000)).time - start
    );
  };
}
