// Script errors and blocked resources, as they happen.

import type { Observation } from "#generated/wire.ts";
import { excerpt, sendWithinBudget } from "./channel.ts";
import { listen } from "./timing.ts";

const seen = new Set<string>();
/** An inert document's faults wait until it is known to be the final one. */
let held: (() => void)[] | undefined;

function fault(observation: Observation): void {
  const key = JSON.stringify(observation);
  if (seen.has(key) || seen.size > 100) return;
  seen.add(key);
  const tell = (): boolean => sendWithinBudget({ type: "fault", observation });
  if (held) held.push(tell);
  else tell();
}

function scriptError(message: unknown, line: number | undefined): void {
  fault({ type: "script-error", message: excerpt(message, 300), line: line || null });
}

/** The innermost line of the widget's own source, even when a library threw. */
function sourceLine(error: unknown): number | undefined {
  const line = /about:srcdoc[^:\s]*:(\d+)/.exec(String((error as Error | undefined)?.stack))?.[1];
  return line === undefined ? undefined : Number(line);
}

function blocked(url: string): void {
  if (url && !/^(data|blob|about):|^#/.test(url)) fault({ type: "blocked-resource", url: excerpt(url, 300) });
}

export function watchFaults(isLive: boolean): void {
  seen.clear();
  held = isLive ? undefined : [];
  listen("error", (event) => {
    if (event instanceof ErrorEvent) {
      const line = sourceLine(event.error) ?? (event.filename.startsWith("about:") ? event.lineno : 0);
      // The browser reports this when an observer resizes what it observes. Nothing is wrong.
      if (!event.message.startsWith("ResizeObserver loop"))
        scriptError(event.message.replace(/^Uncaught /, ""), line);
    } else {
      // A relative URL is not even fetched, so it breaks no policy.
      const element = (event as Event).target as Element;
      const url = element.getAttribute?.("src") ?? element.getAttribute?.("href") ?? "";
      if (!/^\s*https?:/i.test(url)) blocked(url);
    }
  });
  listen("unhandledrejection", ({ reason }) => scriptError(reason, sourceLine(reason)));
  listen("securitypolicyviolation", ({ blockedURI, effectiveDirective, originalPolicy, disposition }) => {
    if (disposition === "report" || /^(base-uri|form-action|trusted-types|require-)/.test(effectiveDirective))
      return;
    if (blockedURI.includes("/")) blocked(blockedURI);
    else if (isLive && /^(data|blob|eval)$/.test(blockedURI) && !originalPolicy.includes("base-uri about:")) {
      const source = blockedURI === "eval" ? "'unsafe-eval'" : `${blockedURI}:`;
      sendWithinBudget({
        type: "host-policy",
        directive: `${effectiveDirective.replace("-elem", "")} ${source}`,
      });
    }
  });
}

/** Names what the disarmed tags would have loaded, and releases the faults held so far. */
export function reportUnloaded(): void {
  for (const tell of held ?? []) tell();
  held = undefined;
  const stylesheets = "[inlay-was-link][rel=stylesheet i]";
  const embeds = "[inlay-was-iframe],[inlay-was-embed],[inlay-was-object],[data-inlay-src],[data-inlay-data]";
  for (const element of document.querySelectorAll(`${stylesheets},${embeds}`)) {
    const url = [...element.attributes].find(({ name }) => /^(data-inlay-)?(href|src|data)$/.test(name));
    blocked(url?.value ?? "");
  }
}
