// The one way to change a member of the widget's realm. Call these before the widget's first script.

import { Error, Object, Reflect, realm, Set } from "./builtins.ts";
import { type Member, PATCHED, REMOVED } from "./patched.ts";

/** The type of what holds the member at this path. */
type Owner<Path extends string, Outer = typeof realm> = Path extends `${infer Name}.${infer Rest}`
  ? Owner<Rest, Name extends keyof Outer ? Outer[Name] : object>
  : Outer;
export type Original = (...given: unknown[]) => unknown;

/** The widget can replace `Function.prototype.apply`, and would then be handed the original. */
const { apply } = Reflect;
const unpatched = new Set<string>(PATCHED.flatMap(({ members }) => members));

/** Does nothing if this engine lacks the member's owner. */
function patch(member: Member, change: (owner: object, name: string) => unknown): void {
  if (!unpatched.delete(member)) throw new Error(`${member} is not listed, or is patched already.`);
  const path = member.split(".");
  const name = path.pop() as string;
  const owner = path.reduce<object | undefined>((outer, key) => outer && Reflect.get(outer, key), realm);
  if (owner) change(owner, name);
}

export function patchValue(member: Member, value: unknown): void {
  patch(member, (owner, name) => Reflect.set(owner, name, value));
}

export function patchProperty(member: Member, descriptor: PropertyDescriptor): void {
  patch(member, (owner, name) => Object.defineProperty(owner, name, descriptor));
}

export function patchGetter(member: Member, get: () => unknown): void {
  patch(member, (owner, name) => defineGetter(owner, name, get));
}

/** Does nothing if this engine lacks the method. */
export function patchMethod<Path extends Member>(
  member: Path,
  wrapper: (self: Owner<Path>, given: unknown[], original: Original) => unknown,
): void {
  patch(member, (owner, name) => {
    const original = Reflect.get(owner, name);
    if (!original) return;
    Reflect.set(owner, name, function (this: Owner<Path>, ...given: unknown[]): unknown {
      return wrapper(this, given, (...passed) => apply(original, this, passed));
    });
  });
}

/** For an accessor. `original` reads it of any object of its kind. */
export function patchReading<Path extends Member>(
  member: Path,
  wrapper: (self: Owner<Path>, original: (of: object) => unknown) => unknown,
  set?: (this: Owner<Path>, value: unknown) => void,
): void {
  patch(member, (owner, name) => {
    const original = Object.getOwnPropertyDescriptor(owner, name)?.get as Original;
    Object.defineProperty(owner, name, {
      get(this: Owner<Path>): unknown {
        return wrapper(this, (of) => apply(original, of, []));
      },
      ...(set && { set }),
    });
  });
}

export function patchSetter<Path extends Member>(
  member: Path,
  wrapper: (self: Owner<Path>, value: unknown, original: (value: unknown) => void) => void,
): void {
  patch(member, (owner, name) => {
    const original = Object.getOwnPropertyDescriptor(owner, name)?.set as Original;
    Object.defineProperty(owner, name, {
      set(this: Owner<Path>, value: unknown): void {
        wrapper(this, value, (passed) => apply(original, this, [passed]));
      },
    });
  });
}

export function removeGlobals(): void {
  for (const name of Object.getOwnPropertyNames(realm))
    if (REMOVED.test(name)) Reflect.deleteProperty(realm, name);
}

/** The widget can still assign to the property, or declare a variable of that name. */
export function defineGetter(owner: object, name: string, get: () => unknown): void {
  const set = (value: unknown): void => {
    Object.defineProperty(owner, name, { value, writable: true });
  };
  Object.defineProperty(owner, name, { get, set, configurable: true });
}
