// Everything that one reading of the document shows to be wrong. It only reads.

import { MEASURED_LABELS } from "#generated/limits.ts";
import type { Observation } from "#generated/wire.ts";
import { document, JSON, native, performance, Set } from "../builtins.ts";
import { excerpt } from "../channel.ts";
import { isolated } from "../isolation.ts";
import { partFaults } from "../parts/parts.ts";
import { now } from "../timing.ts";
import { clips, shownPart } from "./clips.ts";
import { badAttribute } from "./kinds/bad-attribute.ts";
import { badValues } from "./kinds/bad-value.ts";
import { clipped } from "./kinds/clipped-text.ts";
import { coveredMapLabels } from "./kinds/covered-map-label.ts";
import { crossings } from "./kinds/crossed-text.ts";
import { deadHandler } from "./kinds/dead-handler.ts";
import { faint } from "./kinds/low-contrast.ts";
import { overlaps } from "./kinds/overlapping-text.ts";
import { sourceAsText } from "./kinds/source-as-text.ts";
import { spilled } from "./kinds/spilled-text.ts";
import { tiny } from "./kinds/tiny-text.ts";
import { tooWide } from "./kinds/too-wide.ts";
import { zeroCharts } from "./kinds/zero-chart.ts";
import { readScene, type Scene } from "./scene.ts";

const NAMED_PER_KIND = 3;

export interface Measurement {
  /** Absent if it was not read. */
  scene?: Scene;
  observations: Observation[];
}

/** A library's own account of what it has drawn. */
export interface Probe {
  read(scene: Scene): Observation[];
  /** It is still drawing. */
  isBusy?(): boolean;
  /** Draws what its animations will end on, and gives a function that puts them back. */
  skipAnimations?(): () => void;
  /** It is busy with nothing but what `skipAnimations` skips. */
  canSkip?(): boolean;
}

export const probes: Probe[] = [];

export function notMeasured(reason: unknown): Observation {
  return { kind: "not-measured", subject: excerpt(reason) };
}

function attributeFaults(isLive: boolean): Observation[] {
  const found: Observation[] = [];
  for (const element of document.querySelectorAll("*"))
    for (const attribute of native(element).attributes) {
      const fault = (isLive && deadHandler(element, attribute)) || badAttribute(element, attribute);
      if (fault) found.push(fault);
    }
  return found;
}

export function measure(isLive: boolean): Measurement {
  const start = now();
  const [scene, clipOf] = [readScene(), clips()];
  const still = scene.labels.filter((label) => !label.isMoving);
  const shown = still.flatMap((label) => shownPart(label, clipOf(label.element)) ?? []);
  const found = [
    ...probes.flatMap((probe) => isolated(probe.read)(scene)),
    scene.isDrawn ? undefined : ({ kind: "blank" } as const),
    ...attributeFaults(isLive),
    ...zeroCharts(),
    ...scene.labels.map(sourceAsText),
    ...partFaults(isLive),
    ...(isLive ? badValues(scene.labels) : []),
    tooWide(scene, clipOf),
    ...still.map((label) => clipped(label, clipOf(label.element))),
    ...shown.map((label) =>
      label.box.right < clipOf(label.element).right ? spilled(label, scene, clipOf) : undefined,
    ),
    ...overlaps(shown, scene, clipOf),
    ...coveredMapLabels(shown),
    ...crossings(shown, scene, clipOf),
    ...shown.map(tiny),
    ...shown.map((label) => faint(label, scene, clipOf)),
    scene.labels.length < MEASURED_LABELS
      ? undefined
      : notMeasured(`it stopped after ${MEASURED_LABELS} labels`),
  ];
  performance.measure("inlay-measure", { start });
  return { scene, observations: found.filter((item) => item !== undefined) };
}

function badness({ kind, amount = 0 }: Observation): number {
  return /^(tiny-text|fitted-text|low-contrast)$/.test(kind) ? -amount : amount;
}

/** One cause, such as a size or a pair of colours, needs saying once. */
function causeOf(item: Observation): unknown {
  if (item.kind === "tiny-text") return item.amount;
  if (item.kind === "fitted-text" || item.kind === "source-as-text") return item.kind;
  return /contrast|handler|attribute/.test(item.kind) ? item.detail : item.subject;
}

/** What a script is moving gives other numbers a moment later. */
export function stillTrue(found: Observation[], isLive: boolean): Observation[] {
  const again = new Set(measure(isLive).observations.map((item) => JSON.stringify(item)));
  return found.filter((item) => again.has(JSON.stringify(item)));
}

/** Names the worst few of each kind, and counts the rest. */
export function summarise(all: Observation[]): Observation[] {
  return [...new Set(all.map(({ kind }) => kind))].flatMap((kind) => {
    const alike = all.filter((item) => item.kind === kind).sort((a, b) => badness(b) - badness(a));
    const causes = new Set<unknown>();
    const distinct = alike.filter((item) => !causes.has(causeOf(item)) && causes.add(causeOf(item)));
    // Only the card can tell which of these are prose.
    if (kind === "bad-value") return distinct.slice(0, 20);
    const named = distinct.slice(0, NAMED_PER_KIND);
    return named.map((item) =>
      item === named.at(-1) ? { ...item, others: alike.length - named.length } : item,
    );
  });
}
