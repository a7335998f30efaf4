// Rectangles, in the frame's pixels.

import { Map, Math } from "../builtins.ts";

const ROW = 64;
/** Nothing is looked up this far down, so a shape of any size costs a bounded time. */
const MOST_ROWS = 1000;

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

export function middleOf(box: Box): [number, number] {
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}

export function around(a: Box, b: Box): Box {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom) };
}

/** Its width or its height is negative if they do not meet. */
export function common(a: Box, b: Box): Box {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

export function overlap(a: Box, b: Box): [width: number, height: number] {
  const { left, top, right, bottom } = common(a, b);
  return [right - left, bottom - top];
}

/** Finds the items near a height, in their order, without going through them all. */
export function byRow<T extends { box: Box }>(items: T[]): (y: number) => T[] {
  const rows = new Map<number, T[]>();
  const rowOf = (y: number): number => Math.max(-1, Math.min(Math.floor(y / ROW), MOST_ROWS));
  for (const item of items)
    for (let row = rowOf(item.box.top); row <= rowOf(item.box.bottom); row++)
      rows.get(row)?.push(item) ?? rows.set(row, [item]);
  return (y) => rows.get(rowOf(y)) ?? [];
}
