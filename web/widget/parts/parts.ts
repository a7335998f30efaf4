// Defines the parts that every document has, and tells the report of them all.

import type { Observation } from "#generated/wire.ts";
import { customElements, document } from "../builtins.ts";
import { excerpt } from "../channel.ts";
import { CLOSED, define, inspected } from "./part.ts";
import { Slider } from "./slider.ts";
import { Stat } from "./stat.ts";
import { Tabs } from "./tabs.ts";

const NAMES = ["viz-stat", "viz-slider", "viz-tabs", "viz-chart"];
const PROBLEM_LENGTH = 200;

export function defineParts(): void {
  define("viz-stat", Stat, ["label", "note"]);
  define("viz-slider", Slider, ["label", "name", "min", "max", "step"]);
  define("viz-tabs", Tabs, ["name"]);
}

/** A cut source is not at fault for what it lacks. */
export function partFaults(isLive: boolean): Observation[] {
  const all = isLive ? [...document.querySelectorAll(`${NAMES},:not(:defined)`)] : [];
  return all.flatMap((element) => {
    const { localName, id } = element;
    const isInvented =
      localName.startsWith("viz-") && !NAMES.includes(localName) && !customElements.get(localName);
    const problems = isInvented
      ? [`there is no such part, only ${NAMES.join(", ")}`]
      : inspected(element)?.problems();
    const name = element.getAttribute("label") || element.getAttribute("name");
    const subject = excerpt(id ? `#${id}` : name || `<${localName}`);
    const detail = excerpt(problems?.join("; ") ?? "", PROBLEM_LENGTH);
    return detail ? [{ kind: "bad-part", subject, detail } as const] : [];
  });
}

/** The DOM does not say whether the parser has left an element. The card never writes half of a tag. */
export function noteClosedCharts(written: string): void {
  for (const _ of written.matchAll(/<\/viz-chart/gi))
    document.querySelector(`viz-chart:not([${CLOSED}])`)?.setAttribute(CLOSED, "");
}
