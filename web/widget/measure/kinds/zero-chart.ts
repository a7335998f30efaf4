// A chart whose every value is zero, as when a column was misread.

import type { Observation } from "#generated/wire.ts";
import { document, native } from "../../builtins.ts";
import { CONTROLS } from "../../elements.ts";
import { shownCharts } from "../../inspect/points.ts";

export function zeroCharts(): Observation[] {
  return shownCharts().flatMap(([chart, points]) => {
    if (points.length < 2 || points.some(({ amount }) => amount !== 0)) return [];
    const { id, localName } = native(chart);
    const mayChange = document.querySelector(CONTROLS) !== null;
    return [{ kind: "zero-chart", subject: id ? `#${id}` : `<${localName}`, amount: mayChange ? 1 : 0 }];
  });
}
