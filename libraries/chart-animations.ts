// Lets the report see the end of Chart.js's animations without waiting for it. No public method does that.

import type { Chart as ChartClass } from "chart.js";
import { Object, Reflect, realm } from "../web/widget/builtins.ts";
import type { Probe } from "../web/widget/measure/measure.ts";

/** One property of one element, on its way to a value. */
interface Tween {
  _active: boolean;
  _loop: boolean;
  _target: Record<string, unknown>;
  _prop: string;
  _to: unknown;
}

const Chart: typeof ChartClass = Reflect.get(realm, "Chart");
const animator: { _charts: Map<ChartClass, { items: Tween[] }> } = Reflect.get(Chart, "animator");

function tweensOf(chart: ChartClass): Tween[] {
  return animator._charts.get(chart)?.items.filter(({ _active, _loop }) => _active && !_loop) ?? [];
}

function animating(): ChartClass[] {
  return Object.values(Chart.instances).filter((chart) => tweensOf(chart).length > 0);
}

/** A widget may write its labels in either of these. */
function followsAnimation({ options: { animation } }: ChartClass): boolean {
  return !!animation && !!(animation.onComplete || animation.onProgress);
}

function skip(chart: ChartClass): () => void {
  const tweens = tweensOf(chart);
  const drawWith = (values: unknown[]): void => {
    for (const [index, { _target, _prop }] of tweens.entries()) _target[_prop] = values[index];
    chart.draw();
  };
  const current = tweens.map(({ _target, _prop }) => _target[_prop]);
  drawWith(tweens.map(({ _to }) => _to));
  return () => drawWith(current);
}

export const animations: Pick<Probe, "isBusy" | "canSkip" | "skipAnimations"> = {
  isBusy: () => animating().length > 0,
  canSkip: () => !animating().some(followsAnimation),
  skipAnimations() {
    const undos = animating().map(skip);
    return () => {
      for (const undo of undos) undo();
    };
  },
};
