// The data points of a Plotly chart. Its elements hold what it has worked out, and not the data.

import type { WidgetPart } from "#generated/wire.ts";
import { document, Map, Object } from "../builtins.ts";
import { contains, middleOf } from "../measure/box.ts";
import type { ChartPoint } from "../parts/part.ts";
import { amountOf, spelt } from "./values.ts";

/** What Plotly has worked out for each point of a trace. */
type Calculated = { trace?: PlotlyTrace; x?: number; y?: number; v?: number; s?: number; label?: string }[];

interface PlotlyTrace {
  type: string;
  name: string;
  visible: unknown;
  orientation?: string;
  xaxis?: string;
  yaxis?: string;
  x?: ArrayLike<unknown>;
  y?: ArrayLike<unknown>;
}

interface PlotlyAxis {
  _offset: number;
  c2p(calculated: unknown): number;
}

export interface Plot extends Element {
  calcdata?: Calculated[];
  _fullLayout: Record<string, PlotlyAxis | undefined>;
}

export function ofPlotly(plot: Plot): ChartPoint[] {
  const box = plot.getBoundingClientRect();
  const marks = new Map(
    [...plot.querySelectorAll(".point,.slice")].map((mark) => [Object(mark).__data__, mark]),
  );
  return (plot.calcdata ?? []).flatMap((all, series) => {
    const trace = all[0]?.trace;
    if (trace?.visible !== true || !/^(bar|scatter|pie|histogram|funnel$)/.test(trace.type)) return [];
    const place = (letter: "x" | "y", at: unknown): number => {
      const axis = plot._fullLayout[`${letter}axis${trace[`${letter}axis`]?.slice(1) ?? ""}`];
      return box[letter] + (axis ? axis._offset + axis.c2p(at) : 0);
    };
    const [names, values] = trace.orientation === "h" ? [trace.y, trace.x] : [trace.x, trace.y];
    return all.flatMap((point, index): ChartPoint[] => {
      const isBinned = trace.type === "histogram";
      const amount = amountOf(point.v ?? (isBinned ? point.s : values?.[index]));
      const shape = marks.get(point)?.getBoundingClientRect();
      const text = point.label ?? (isBinned ? Object(point).p : (names?.[index] ?? index));
      const covers = (x: number, y: number): boolean => {
        const under = document.elementsFromPoint(x, y).some((each) => marks.get(point)?.contains(each));
        return trace.type === "pie" ? under : shape !== undefined && contains(shape, x, y);
      };
      const [x, y] = shape ? middleOf(shape) : [place("x", point.x), place("y", point.y)];
      const describe = (): Partial<WidgetPart> => ({
        series: /^trace \d+$/.test(trace.name) ? "" : trace.name,
        text: spelt(text),
        value: spelt(amount),
      });
      return amount === undefined ? [] : [{ series, amount, x, y, covers, describe }];
    });
  });
}
