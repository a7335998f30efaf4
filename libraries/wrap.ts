// Wraps a method of a library's own. The browser's are patched only through `web/widget/patch.ts`.

type Method = (...given: unknown[]) => unknown;

export function wrapMethod<T extends object, K extends keyof T>(
  owner: T,
  name: K,
  wrapper: (given: unknown[], original: Method) => unknown,
): void {
  const original = owner[name] as Method;
  owner[name] = function (this: T, ...given: unknown[]): unknown {
    return wrapper(given, (...passed) => original.apply(this, passed));
  } as T[K];
}
