// Labels on a map that cover each other. Each has its own background, as a menu has, but none is meant to hide another.

import type { Observation } from "#generated/wire.ts";
import { Math, native } from "../../builtins.ts";
import { overlap } from "../box.ts";
import { about, quoted, wholePixels } from "../observation.ts";
import type { Label } from "../scene.ts";

const MAP_LABEL = ".leaflet-tooltip,.leaflet-marker-icon";
const MOST_LABELS = 200;

export function coveredMapLabels(labels: Label[]): Observation[] {
  const placed = labels.flatMap((label) => {
    const holder = native(label.element).closest(MAP_LABEL);
    return holder ? [{ ...label, holder, around: holder.getBoundingClientRect(), library: "Leaflet" }] : [];
  });
  return placed.slice(0, MOST_LABELS).flatMap((under, index, all) => {
    const depth = ({ holder, around }: typeof under): number =>
      holder.parentElement === under.holder.parentElement && holder !== under.holder
        ? Math.min(...overlap(under.box, around))
        : 0;
    const top = all.slice(index + 1).find((other) => depth(other) > 1);
    return top ? [about("overlapping-text", under, wholePixels(depth(top)), quoted(top.text))] : [];
  });
}
