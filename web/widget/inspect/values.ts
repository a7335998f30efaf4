// A datum, as a number and in words.

import { Array, Math, Number, Object } from "../builtins.ts";

export function amountOf(value: unknown): number | undefined {
  const last = Array.isArray(value) ? value.at(-1) : value;
  return last !== null && last !== "" && Number.isFinite(Number(last)) ? Number(last) : undefined;
}

export function spelt(value: unknown, depth = 0): string {
  // The last digits of a sum are noise, as in 0.30000000000000004.
  if (typeof value === "number")
    return `${Number.isInteger(value) ? value : Number(value.toPrecision(Math.abs(value) < 1e9 ? 12 : 15))}`;
  if (typeof value !== "object" || value === null) return `${value ?? ""}`;
  if ("toISOString" in value || depth > 1) return depth > 1 ? "…" : `${value}`;
  const parts = Object.entries(value).slice(0, 12);
  return parts
    .map(([key, part]) => (/^\d+$/.test(key) ? "" : `${key}: `) + spelt(part, depth + 1))
    .join(", ");
}
