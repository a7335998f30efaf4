// Wraps the browser's own methods and setters.

import { Object } from "./builtins.ts";

// biome-ignore lint/suspicious/noExplicitAny: any method may be wrapped
type Method = (...args: any[]) => unknown;

export function wrapMethod<T extends object, K extends keyof T>(
  owner: T,
  name: K,
  wrapper: (self: T, args: unknown[], original: (...args: unknown[]) => unknown) => unknown,
): void {
  const original = owner[name] as Method | undefined;
  if (!original) return;
  owner[name] = function (this: T, ...args: unknown[]): unknown {
    return wrapper(this, args, (...given) => original.apply(this, given));
  } as T[K];
}

/** Passes each value assigned to the property through `convert`. */
export function wrapSetter<T extends object>(
  owner: T,
  name: keyof T,
  convert: (value: unknown, self: T) => unknown,
): void {
  const original = Object.getOwnPropertyDescriptor(owner, name)?.set;
  Object.defineProperty(owner, name, {
    set(this: T, value: unknown): void {
      original?.call(this, convert(value, this));
    },
  });
}

/** The widget can still assign to the property, or declare a variable of that name. */
export function define(owner: object, name: string, get: () => unknown): void {
  const set = (value: unknown): void => {
    Object.defineProperty(owner, name, { value, writable: true });
  };
  Object.defineProperty(owner, name, { get, set, configurable: true });
}
