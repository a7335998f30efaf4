// A handler that will fail when it is used.

import type { Observation } from "#generated/wire.ts";
import { document, realm } from "../../builtins.ts";
import { quoted } from "../observation.ts";

const CALLED =
  /^\s*(?:return\s+)?(?!(?:if|for|while|switch|function|async|this|event|evt|void|return|typeof|await)\b)([a-z_$\x80-\uffff][\w$\x80-\uffff]*)\s*[(.]/i;

/** The handler's own scope is the only one that knows a `const`, or a field of its form. */
function isDefined(name: string, element: Element): boolean {
  if (name in realm || name in element || name in realm.document) return true;
  // Even `typeof` throws for a `const` that its script did not get as far as.
  const asker = document.createElement("i");
  asker.setAttribute("onclick", `try{return typeof ${name}}catch{return "undefined"}`);
  return (asker.onclick as () => string)() !== "undefined";
}

/** The name that a handler's code starts by using, if nothing has that name yet. */
export function missingNameIn(code: string, element: Element): string | undefined {
  const name = CALLED.exec(code)?.[1];
  return name && !isDefined(name, element) ? name : undefined;
}

export function deadHandler(element: Element, { name, value }: Attr): Observation | undefined {
  const missing = /^on(?!load|error)/.test(name) && name in element && missingNameIn(value, element);
  return missing ? { kind: "dead-handler", subject: quoted(value), detail: missing } : undefined;
}
