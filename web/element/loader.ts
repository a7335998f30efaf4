// Loads the card's WASM for the elements that wait for it, and tries again until it is there.

import { SLOW_DOWNLOAD_MS } from "#generated/limits.ts";
import { loadClient } from "./assets.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;

export interface LoadFailure {
  cause: string;
  /** The page's policy forbids WASM, which no later try can change. */
  isPolicy: boolean;
}

export const client: { isLoaded: boolean; isSlow?: boolean; failure?: LoadFailure } = { isLoaded: false };

const waiting = new Set<() => void>();
let isTrying = false;
let retry: ReturnType<typeof setTimeout> | undefined;
let retryMs = FIRST_RETRY_MS;

async function attempt(): Promise<void> {
  if (isTrying || client.failure?.isPolicy || waiting.size === 0) return;
  isTrying = true;
  clearTimeout(retry);
  const slow = setTimeout(() => {
    client.isSlow = true;
    tellWaiting();
  }, SLOW_DOWNLOAD_MS);
  try {
    await loadClient();
    client.isLoaded = true;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    client.failure = { cause, isPolicy: /content security|CSP|unsafe-eval/i.test(cause) };
    retry = setTimeout(attempt, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }
  isTrying = false;
  clearTimeout(slow);
  tellWaiting();
}

function tellWaiting(): void {
  for (const changed of [...waiting]) changed();
}

/** Calls `changed` after each try and when one is slow, until `stopWaiting`. A newcomer is worth a try at once. */
export function waitForClient(changed: () => void): void {
  if (waiting.has(changed)) return;
  waiting.add(changed);
  void attempt();
}

export function stopWaiting(changed: () => void): void {
  waiting.delete(changed);
}
