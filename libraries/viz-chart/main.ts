// Defines `<viz-chart>`. An inert document runs it too, so a chart grows as its rows are written.

import { initSync } from "#built/rows.js";
import { addEventListener, document } from "../../web/widget/builtins.ts";
import { define } from "../../web/widget/parts/part.ts";
import { THEME_CHANGED } from "../../web/widget/protocol.ts";
import { VizChart } from "./element.ts";

// The module is built in, as script, so there is nothing to give.
initSync({ module: {} });
define("viz-chart", VizChart, ["label", "type"]);
addEventListener(THEME_CHANGED, () => {
  for (const chart of document.querySelectorAll<VizChart>("viz-chart"))
    chart.attributeChangedCallback("theme");
});
