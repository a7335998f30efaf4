// Script errors and blocked resources, as they happen.

import { FRAME_FAULTS } from "#generated/limits.ts";
import {
  ADDRESS_ATTRIBUTES,
  DISARMED_PREFIX,
  EMBED_TAGS,
  FONT_SHEET_MARKS,
  STAND_IN_PREFIX,
} from "#generated/markers.ts";
import type { Observation } from "#generated/wire.ts";
import {
  Boolean,
  document,
  Element,
  ErrorEvent,
  JSON,
  Number,
  native,
  Object,
  Set,
  String,
  WeakSet,
} from "../builtins.ts";
import { excerpt, sendWithinBudget } from "../channel.ts";
import { NO_SCRIPTS_POLICY } from "../guards/lockdown.ts";
import { isPerforming } from "../replay/recorder.ts";
import { listen } from "../timing.ts";
import { isResizeLoop } from "./resize-loop.ts";

/** Thrown to end a module whose imports are missing, each of which has been reported. */
export const ABANDONED = "An import did not load.";

const seen = new Set<string>();
const reported = new WeakSet<object>();
/** An inert document's faults wait until it is known to be the final one. */
let held: (() => void)[] | undefined;

export function fault(observation: Observation): void {
  const key = JSON.stringify(observation);
  if (seen.has(key) || seen.size > FRAME_FAULTS) return;
  seen.add(key);
  unlessHeld(() => sendWithinBudget({ type: "fault", observation }));
}

function unlessHeld(tell: () => unknown): void {
  if (held) held.push(tell);
  else tell();
}

type Check = (url: string, report: () => void) => unknown;
let check: Check = (_, report) => report();

/** The card may supply what the browser has refused. */
export function checkBlocked(next: Check): void {
  check = next;
}

/** One error is reported once, though a library throws it and the widget then logs it. */
export function scriptError(observation: Observation & { subject: string }, error: unknown): void {
  // The user has seen it before, unless it comes only from having no user.
  if (isPerforming() || observation.subject.endsWith(ABANDONED) || reported.has(error as object)) return;
  if (error instanceof Object) reported.add(error);
  fault({
    ...observation,
    subject: excerpt(observation.subject, 300),
    line: sourceLine(error) ?? observation.line,
  });
}

/** The innermost line of the widget's own source, even when a library threw. */
function sourceLine(error: unknown): number | undefined {
  const line = /about:srcdoc[^:\s]*:(\d+)/.exec(String((error as Error | undefined)?.stack))?.[1];
  return line === undefined ? undefined : Number(line);
}

/** Text shows in another font, and a picture on the web has a placeholder. Neither is a fault. */
export function blocked(url: string, isPicture = false): void {
  if (!url || /^(data|blob|about):|^#/.test(url) || FONT_SHEET_MARKS.some((mark) => url.includes(mark)))
    return;
  const kind = isPicture && /^(https:)?\/\//.test(url) ? "missing-picture" : "blocked-resource";
  fault({ kind, subject: excerpt(url, 300) });
}

function refused(url: string, isPicture = false): void {
  unlessHeld(() => check(url, () => blocked(url, isPicture)));
}

function isOurs(policy: string): boolean {
  return policy.includes("base-uri about:") || policy === NO_SCRIPTS_POLICY;
}

export function watchFaults(isLive: boolean): void {
  seen.clear();
  held = isLive ? undefined : [];
  listen("error", (event) => {
    if (event instanceof ErrorEvent) {
      const line = event.filename.startsWith("about:") ? event.lineno : 0;
      if (!isResizeLoop(event))
        scriptError(
          { kind: "script-error", subject: event.message.replace(/^Uncaught /, ""), line },
          event.error,
        );
    } else {
      // A relative URL is not even fetched, so it breaks no policy.
      const { target } = event as Event;
      if (!(target instanceof Element)) return;
      const url = native(target).getAttribute("src") ?? native(target).getAttribute("href") ?? "";
      if (!/^\s*(https?:|\/\/)/i.test(url)) blocked(url);
    }
  });
  listen("unhandledrejection", ({ reason }) =>
    scriptError({ kind: "script-error", subject: String(reason) }, reason),
  );
  listen("securitypolicyviolation", ({ blockedURI, effectiveDirective, originalPolicy, disposition }) => {
    if (disposition === "report" || /^(base-uri|form-action|trusted-types|require-)/.test(effectiveDirective))
      return;
    if (blockedURI.includes("/")) {
      if (effectiveDirective !== "font-src") refused(blockedURI, effectiveDirective === "img-src");
    } else if (/^(data|blob|(wasm-)?eval)$/.test(blockedURI) && !isOurs(originalPolicy)) {
      const source = blockedURI.endsWith("eval")
        ? `'${blockedURI.replace("eval", "unsafe-eval")}'`
        : `${blockedURI}:`;
      const directive = `${effectiveDirective.replace("-elem", "")} ${source}`;
      // An inert document's own policy stops its scripts.
      if (isLive || !directive.startsWith("script"))
        unlessHeld(() => sendWithinBudget({ type: "host-policy", directive }));
    }
  });
}

/** Names what the disarmed tags would have loaded, and releases the faults held so far. */
export function reportUnloaded(): void {
  const waiting = held ?? [];
  held = undefined;
  for (const tell of waiting) tell();
  const embeds = EMBED_TAGS.map((tag) => `[${STAND_IN_PREFIX}${tag}],${tag}`);
  for (const element of document.querySelectorAll(`[${STAND_IN_PREFIX}link][rel=stylesheet i],${embeds}`)) {
    // A stand-in keeps the attribute, and a live tag has it renamed.
    const prefix = EMBED_TAGS.includes(native(element).localName) ? DISARMED_PREFIX : "";
    refused(
      ADDRESS_ATTRIBUTES.map((name) => native(element).getAttribute(prefix + name)).find(Boolean) ?? "",
    );
  }
}
