// Checks the arguments of the package's entries.
//
// wasm-bindgen trusts its caller: given a number for a string, it writes out of bounds in a memory
// that every conversation shares. So each entry is wrapped in `checked`, and none is reached bare.

import * as v from "valibot";

/** Its message says what it takes, such as "a string". */
export type Shape = v.GenericSchema & { message?: unknown };

export const shape = (wanted: string, fits: (value: unknown) => boolean): Shape => v.custom(fits, wanted);
export const string: Shape = v.string("a string");
export const boolean: Shape = v.boolean("true or false");
export const callable: Shape = v.function("a function");
/** NaN is one too. Rust refuses it as a value. */
export const number: Shape = v.union([v.number(), v.nan()], "a number");
export const count = shape("a whole number", (value) => Number.isSafeInteger(value) && Number(value) >= 0);
export const textOrObject: Shape = v.union([v.string(), v.object({})], "a string or an object");
export const oneOf = (...names: string[]): Shape => v.picklist(names, `one of ${names.join(", ")}`);
export const arrayOf = (item: Shape): Shape => v.array(item, "an array");
export { nullish, optional } from "valibot";

/** A shape for each field of `T`, so that a new field does not compile until it is checked. */
export type Fields<T> = Record<keyof T, Shape>;

export function objectOf<T>(fields: Fields<T>): Shape {
  const missing = ({ path }: v.ObjectIssue): string => `${fields[path?.[0].key as keyof T].message}`;
  const isObject = (value: unknown): boolean =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  return v.pipe(
    v.custom<Record<string, unknown>>(isObject, "an object"),
    v.object(fields as v.ObjectEntries, missing),
  );
}

function described(value: unknown): string {
  if (value == null || typeof value === "number") return String(value);
  if (typeof value === "object") return Array.isArray(value) ? "an array" : "an object";
  return `a ${typeof value}`;
}

/** Throws a `TypeError` that says where in `name` the value is wrong. */
export function check(wanted: Shape, value: unknown, name: string): void {
  const [issue] = v.safeParse(wanted, value, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const steps = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  throw new TypeError(`${name}${steps.join("")} must be ${issue.message}, but was ${described(issue.input)}`);
}

/** `parameters` names the arguments of `entry`, in order. */
export function checked<Args extends unknown[], Result>(
  name: string,
  parameters: Record<string, Shape>,
  entry: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    for (const [index, [parameter, wanted]] of Object.entries(parameters).entries())
      check(wanted, args[index], `${name}: ${parameter}`);
    return entry(...args);
  };
}

/** For an entry that gives a promise, which rejects instead of throwing. */
export function checkedAsync<Args extends unknown[], Result>(
  name: string,
  parameters: Record<string, Shape>,
  entry: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  const run = checked(name, parameters, entry);
  return async (...args) => run(...args);
}
