// `<viz-chart>`: finds its rows, and draws them again when they, its attributes, its width or the theme change.

import { type BarElement, Chart } from "chart.js";
import {
  Date,
  document,
  Math,
  MutationObserver,
  Object,
  performance,
  queueMicrotask,
  Reflect,
  ResizeObserver,
  realm,
  setTimeout,
} from "../../web/widget/builtins.ts";
import type { Rows } from "../../web/widget/data/table.ts";
import { CONTROLS } from "../../web/widget/elements.ts";
import {
  type ChartPoint,
  CLOSED,
  type Inspected,
  Part,
  piece,
  setText,
} from "../../web/widget/parts/part.ts";
import { configOf, heightOf, kindOf } from "./config.ts";
import { type Data, fromRows, fromTable, fromText } from "./data.ts";
import { rowNamer } from "./figures.ts";
import { labelling, type Scene } from "./labels.ts";
import { lookOf } from "./look.ts";
import { ATTRIBUTES, listIn, NUMERIC, planOf } from "./plan.ts";
import { legendOf, summaryOf, tableOf, valueAt } from "./words.ts";

/** While rows stream, drawing takes no more than this share of the time. */
const DRAWING_SHARE = 0.2;
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Only a live document has this global. */
function members(): { table?(name: string, options: object): Rows } | undefined {
  return Reflect.get(realm, "inlay");
}

export class VizChart extends Part {
  static override observedAttributes = [...ATTRIBUTES, CLOSED];
  readonly #label = piece("div", "label");
  readonly #legend = piece("div", "legend");
  readonly #plot = piece("div", "plot");
  readonly #table = piece("div", "table");
  readonly #slot = document.createElement("slot");
  #rows: unknown;
  #scene: Scene | undefined;
  #chart: Chart | undefined;
  #isDue = false;
  #restUntil = 0;
  #activeRow = -1;

  readonly inspected: Inspected = {
    problems: () => {
      const { problems = [], data } = this.#scene?.plan ?? {};
      const mayGetRows = this.#rows !== undefined && document.querySelector(CONTROLS);
      const isEmpty = problems.length === 0 && !data?.labels.length && !mayGetRows;
      const lack = isEmpty ? ["it has no rows. Write a header and rows in it, or give its .rows some"] : [];
      return [...this.attributeProblems(NUMERIC), ...problems, ...lack];
    },
    summary: () => (this.#scene ? summaryOf(this.#scene.plan, this.text("label")) : ""),
    points: () => this.#points(),
  };

  get rows(): unknown {
    if (this.#rows !== undefined) return this.#rows;
    const { xName, labels, places, hasDates, series } = this.#read();
    const xAt = (row: number): unknown =>
      hasDates ? new Date(places?.[row] as number) : (places ?? labels)[row];
    return labels.map((_, row) =>
      Object.fromEntries([[xName, xAt(row)], ...series.map(({ name, values }) => [name, values[row]])]),
    );
  }

  set rows(rows: unknown) {
    this.#rows = rows;
    this.draw();
  }

  disconnectedCallback(): void {
    this.#chart?.destroy();
    this.#chart = undefined;
  }

  protected build(): void {
    const root = this.attachShadow({ mode: "open", slotAssignment: "manual" });
    root.append(this.#label, this.#legend, this.#plot, this.#table, this.#slot);
    [this.#plot.role, this.#plot.tabIndex, this.#legend.ariaHidden] = ["img", 0, "true"];
    this.#plot.addEventListener("keydown", (event) => this.#step(event));
    this.#plot.addEventListener("blur", () => this.#activate(-1));
    const changes = { childList: true, characterData: true, subtree: true };
    new MutationObserver(() => this.draw()).observe(this, changes);
    new ResizeObserver(() => this.clientWidth !== this.#scene?.look.width && this.draw()).observe(this);
  }

  /** A script may change several things in turn, and a chart is drawn once for them all. */
  protected draw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    const restMs = members() ? 0 : this.#restUntil - performance.now();
    if (restMs > 0) setTimeout(() => this.#drawNow(), restMs);
    else queueMicrotask(() => this.#drawNow());
  }

  #read(): Data {
    const [name, columns] = [this.text("data"), listIn(this.text("columns"), ",")];
    if (this.#rows !== undefined) return fromRows(this.#rows, columns);
    try {
      if (name) return fromTable(members()?.table?.(name, { sheet: this.getAttribute("sheet") }), columns);
    } catch (error) {
      return { ...fromText(""), problems: [(error as Error).message] };
    }
    const text = [...this.childNodes]
      .map((node) => (node.nodeName === "#text" ? node.nodeValue : ""))
      .join("");
    // A row that is still being written, or was cut, may hold half of a number.
    const isWhole = members() || this.hasAttribute(CLOSED);
    return fromText(isWhole ? text : text.slice(0, text.lastIndexOf("\n") + 1));
  }

  #drawNow(): void {
    this.#isDue = false;
    if (!this.isConnected || !this.shadowRoot) return;
    const [start, before] = [performance.now(), this.#scene];
    const scene = { plan: planOf((name) => this.getAttribute(name), this.#read()), look: lookOf(this) };
    const [label, isEmpty] = [this.text("label"), scene.plan.data.labels.length === 0];
    const height = Math.min(Math.max(this.number("height") ?? heightOf(scene), 60), 3000);
    this.#scene = scene;
    setText(this.#label, label);
    this.#plot.ariaLabel = summaryOf(scene.plan, label);
    this.#plot.style.height = `${height}px`;
    this.#plot.part.toggle("waiting", isEmpty);
    this.#legend.replaceChildren(...legendOf(scene));
    this.#table.replaceChildren(tableOf(scene.plan, label));
    // A model may have closed the tag with a slash, which puts all that follows inside it.
    this.#slot.assign(...this.children);

    if (isEmpty || !before || kindOf(before) !== kindOf(scene)) {
      this.disconnectedCallback();
      this.#plot.replaceChildren();
    }
    if (!isEmpty && scene.look.width > 0) this.#paint(scene, height);
    this.#restUntil = start + (performance.now() - start) / DRAWING_SHARE;
  }

  #paint(scene: Scene, height: number): void {
    const { type, data, options = {} } = configOf(scene);
    if (!this.#chart) {
      const canvas = document.createElement("canvas");
      // Out of the flow, its width never keeps the chart from shrinking.
      canvas.style.position = "absolute";
      this.#plot.replaceChildren(canvas);
      const plugins = [labelling(() => this.#scene as Scene)];
      this.#chart = new Chart(canvas, { type, data, options, plugins });
    }
    Object.assign(this.#chart, { data, options });
    this.#chart.resize(scene.look.width, height);
    this.#chart.update();
  }

  #step(event: KeyboardEvent): void {
    const [step, count] = [STEPS[event.key], this.#scene?.plan.data.labels.length];
    if (!step || !count) return;
    event.preventDefault();
    this.#activate(Math.min(Math.max(this.#activeRow + step, 0), count - 1));
  }

  #activate(index: number): void {
    const series = index < 0 ? [] : (this.#scene?.plan.series ?? []);
    const active = series.flatMap(({ values }, datasetIndex) =>
      values[index] == null ? [] : [{ datasetIndex, index }],
    );
    this.#activeRow = index;
    this.#chart?.setActiveElements(active);
    this.#chart?.tooltip?.setActiveElements(active, { x: 0, y: 0 });
    this.#chart?.update();
  }

  #points(): ChartPoint[] {
    const [chart, plan] = [this.#chart, this.#scene?.plan];
    if (!chart || !plan) return [];
    const [box, nameOf] = [chart.canvas.getBoundingClientRect(), rowNamer(plan.data)];
    const scale = box.width / chart.width;
    return plan.series.flatMap((series, index) =>
      (chart.getDatasetMeta(index).data as BarElement[]).flatMap((mark, row): ChartPoint[] => {
        if (series.values[row] == null) return [];
        const { x, y } = mark.getCenterPoint();
        return [
          {
            series: index,
            amount: series.values[row] ?? undefined,
            x: box.x + (x ?? 0) * scale,
            y: box.y + (y ?? 0) * scale,
            covers: (x, y) => mark.inRange((x - box.x) / scale, (y - box.y) / scale),
            describe: () => ({
              series: series.name,
              text: nameOf(row),
              value: valueAt(series, row),
              beside: this.text("label"),
            }),
          },
        ];
      }),
    );
  }
}
