// Gets a report for an open call: from its view if that comes in time, or else from our own browser.

import type { McpBinding } from "#built/bindings.js";
import { MCP_CALL_MS } from "#generated/limits.ts";
import type { Measurement, Scheme } from "#generated/wire.ts";
import { within } from "../../element/fetching.ts";
import { DEFAULT_WIDTH, type Job, type Renderer, Stalled } from "../../headless/renderer.ts";
import { messageOf } from "../abort.ts";
import { keep } from "./cache.ts";
import { fileText } from "./files.ts";
import type { OpenCall } from "./open-call.ts";
import { sourceOf } from "./stored.ts";
import type { StoredWidget } from "./wire.ts";

const MOUNT_MS = 8000;
const VIEW_MS = 20_000;

export interface Measured {
  measurement: Measurement;
  picture?: string;
}

export async function jobFor(
  widget: StoredWidget,
  width = DEFAULT_WIDTH,
  theme: Scheme = "light",
): Promise<Job> {
  const sources = await Promise.all((widget.sources ?? []).map((source) => sourceOf(source, fileText)));
  const states = [widget, ...(widget.earlier ?? [])]
    .reverse()
    .flatMap(({ state }) => Object.entries(state ?? {}));
  return {
    tool: "show_widget",
    json: JSON.stringify(widget.args),
    sources,
    state: Object.fromEntries(states),
    theme,
    width,
  };
}

async function headless(
  widget: StoredWidget,
  renderer: Renderer,
  isShown: boolean,
  signal: AbortSignal,
): Promise<Measured> {
  const wanted = { picture: !isShown, file: !isShown, signal };
  const { report, picture, framing, file } = await renderer.render(await jobFor(widget), wanted);
  const name = `w${widget.resultSeq - 1}`;
  const paths = [
    picture && (await keep(`${name}.png`, Buffer.from(picture, "base64"))),
    file && (await keep(`${name}.html`, file)),
  ];
  return {
    measurement: { by: "headless", report, framing, files: paths.flatMap((path) => path || []) },
    picture,
  };
}

function failed(error: unknown): Measured {
  return {
    measurement: error instanceof Stalled ? { by: "stalled" } : { by: "nobody", reason: messageOf(error) },
  };
}

export async function measure(
  call: OpenCall,
  widget: StoredWidget,
  session: McpBinding,
  renderer: Renderer,
): Promise<Measured> {
  const [startMs, done] = [performance.now(), new AbortController()];
  if (session.isWorthWaiting()) session.noteWait(await call.until(() => call.isJoined, MOUNT_MS));
  if (call.isJoined) await call.until(() => call.hasReported, VIEW_MS);
  const leftMs = Math.round((MCP_CALL_MS + startMs - performance.now()) / 1000) * 1000;
  const fromView = (): Measured | undefined =>
    call.report && { measurement: { by: "view", report: call.report } };
  const own = (): Promise<Measured> =>
    within(leftMs, headless(widget, renderer, session.hasViews(), done.signal), "It was not drawn")
      .catch(failed)
      .finally(() => done.abort());
  // A view that reports meanwhile comes first, since it knows what the user sees.
  return fromView() ?? own().then((measured) => fromView() ?? measured);
}
