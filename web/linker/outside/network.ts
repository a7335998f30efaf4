// Fetches a file from outside, with no credentials, and from none but the hosts that were agreed.

import pLimit from "p-limit";
import { LIBRARY_STALL_MS } from "#generated/limits.ts";
import { readBody } from "../../element/download.ts";
import { within } from "../../element/fetching.ts";
import { Failure } from "./failure.ts";

export interface Fetched {
  blob: Blob;
  /** Where it was in the end, which its relative names start from. */
  url: string;
}

/** As many as a browser sends to one host. Any more would wait there, and seem to have stalled. */
const inTurn = pLimit(6);
const documents = new Map<string, { loading: Promise<HTMLIFrameElement>; users: number }>();

/**
 * Threat: a host that the user allowed redirects to one that they never saw. A script cannot look at
 * a redirect before it is followed, but a policy can. So an empty document with a policy makes the request.
 */
async function documentFor(hosts: string[]): Promise<HTMLIFrameElement> {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.documentElement.append(frame);
  });
  const content = `connect-src ${hosts.map((host) => `https://${host}`).join(" ")}`;
  frame.contentDocument?.head.append(
    Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }),
  );
  return frame;
}

async function read(
  frame: HTMLIFrameElement,
  address: string,
  count: (bytes: number) => void,
): Promise<Fetched> {
  // A page that is itself sandboxed cannot reach into a frame. It then follows no redirect at all.
  const confined = frame.contentDocument?.defaultView;
  const controller = new AbortController();
  try {
    const answer = (confined ?? window).fetch(address, {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      redirect: confined ? "follow" : "error",
      signal: controller.signal,
    });
    const response = await within(LIBRARY_STALL_MS, answer);
    if (!response.ok) throw new Failure({ status: response.status });
    return { blob: await readBody(response, count), url: response.url || address };
  } finally {
    controller.abort();
  }
}

/** `count` is told each piece's size, and may throw to stop. */
export async function fetchFrom(
  hosts: string[],
  address: string,
  count: (bytes: number) => void,
): Promise<Fetched> {
  const key = hosts.join(" ");
  const shared = documents.get(key) ?? { loading: documentFor(hosts), users: 0 };
  documents.set(key, shared);
  shared.users++;
  const frame = await shared.loading;
  try {
    return await inTurn(() => read(frame, address, count));
  } finally {
    if (--shared.users === 0 && documents.delete(key)) frame.remove();
  }
}
