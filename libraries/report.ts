// What an adapter adds to the render report.

import { LOADER } from "#generated/markers.ts";
import type { Observation } from "#generated/wire.ts";
import { document, Math, native, Reflect, realm } from "../web/widget/builtins.ts";
import { CONTROLS, isVisible } from "../web/widget/elements.ts";
import type { ForAdapters } from "../web/widget/loading/loader.ts";
import { styleOf } from "./theme.ts";

/** Below this many pixels, nothing in a plot can be told apart. */
const LEAST_HEIGHT = 12;
const SQUEEZED_HEIGHT = 40;

/** An inert document has no loader, and a source that is half written is not at fault. */
const INERT: ForAdapters = {
  probe: () => undefined,
  libraryFailed: () => undefined,
  hasTiles: () => false,
  loadTile: async () => undefined,
};

export const { probe, libraryFailed, hasTiles, loadTile }: ForAdapters = Reflect.get(realm, LOADER) ?? INERT;

export interface ChartState {
  library: string;
  element: Element;
  /** Of the part that holds the data. */
  height: number;
  /** Why it shows no data, if it does not. */
  lack?: string;
  /** It was given none, as opposed to data that it could not read. */
  wasGivenNone?: boolean;
}

export function chartFaults({ library, element, lack, wasGivenNone, ...plot }: ChartState): Observation[] {
  const { id, localName, parentElement } = native(element);
  // One in a closed tab has no size yet, and may get its data when it is opened.
  if (!isVisible(element) || !parentElement?.clientWidth) return [];
  const isHeld = styleOf(parentElement).overflowY !== "visible";
  const height = isHeld ? Math.min(plot.height, parentElement.clientHeight) : plot.height;
  const chart = { library, subject: id ? `#${id}` : `<${localName}` };
  // A sparkline is low too, but its plot fills it.
  const isSqueezed = height < SQUEEZED_HEIGHT && height < element.clientHeight / 3;
  if (height < LEAST_HEIGHT || isSqueezed)
    return [{ ...chart, kind: "flat-chart", amount: Math.max(0, Math.round(height)) }];
  const mayGetData = wasGivenNone && document.querySelector(CONTROLS);
  return lack ? [{ ...chart, kind: "empty-chart", detail: lack, amount: mayGetData ? 1 : 0 }] : [];
}
