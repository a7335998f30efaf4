// Checks the arguments of the package's entries.
//
// wasm-bindgen trusts its caller: given a number for a string, it writes out of bounds in a memory
// that every conversation shares. So each entry is wrapped in `checked`, and none is reached bare.

/** Throws a `TypeError` that gives `path`, unless the value has this shape. */
export type Shape = (value: unknown, path: string) => void;

function described(value: unknown): string {
  if (value == null || typeof value === "number") return String(value);
  if (typeof value === "object") return Array.isArray(value) ? "an array" : "an object";
  return `a ${typeof value}`;
}

export function shape(wanted: string, fits: (value: unknown) => boolean): Shape {
  return (value, path) => {
    if (!fits(value)) throw new TypeError(`${path} must be ${wanted}, but was ${described(value)}`);
  };
}

export function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === "object" && value !== null;
}

export const string = shape("a string", (value) => typeof value === "string");
export const number = shape("a number", (value) => typeof value === "number");
export const boolean = shape("true or false", (value) => typeof value === "boolean");
export const count = shape("a whole number", (value) => Number.isSafeInteger(value) && Number(value) >= 0);
export const callable = shape("a function", (value) => typeof value === "function");
export const textOrObject = shape(
  "a string or an object",
  (value) => typeof value === "string" || isObject(value),
);
const array = shape("an array", Array.isArray);
const object = shape("an object", (value) => isObject(value) && !Array.isArray(value));

export function oneOf(...names: string[]): Shape {
  return shape(`one of ${names.join(", ")}`, (value) => names.includes(value as string));
}

/** Either `null` or `undefined` means that there is none. */
export function optional(present: Shape): Shape {
  return (value, path) => {
    if (value != null) present(value, path);
  };
}

/** It may be left out, but is never `null`. */
export function omissible(present: Shape): Shape {
  return (value, path) => {
    if (value !== undefined) present(value, path);
  };
}

export function arrayOf(item: Shape): Shape {
  return (value, path) => {
    array(value, path);
    for (const [index, each] of (value as unknown[]).entries()) item(each, `${path}[${index}]`);
  };
}

/** A shape for each field of `T`, so that a new field does not compile until it is checked. */
export type Fields<T> = Record<keyof T, Shape>;

export function objectOf<T>(fields: Fields<T>): Shape {
  return (value, path) => {
    object(value, path);
    for (const [key, field] of Object.entries<Shape>(fields))
      field((value as Record<string, unknown>)[key], `${path}.${key}`);
  };
}

/** `parameters` names the arguments of `entry`, in order. */
export function checked<Args extends unknown[], Result>(
  name: string,
  parameters: Record<string, Shape>,
  entry: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    for (const [index, [parameter, check]] of Object.entries(parameters).entries())
      check(args[index], `${name}: ${parameter}`);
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
