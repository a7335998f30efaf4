// Runs a script that came after the runtime did.

import { document, Object, Reflect, realm } from "./builtins.ts";

const RESULT = "inlay-result";
/** Without it, an inert document runs no script. */
const nonce = document.currentScript?.nonce ?? "";

export function runInline(text: string, prepare?: (script: HTMLScriptElement) => void): void {
  const script = Object.assign(document.createElement("script"), { nonce, text });
  prepare?.(script);
  document.documentElement.append(script);
  script.remove();
}

/** In place of `eval`, which a host's policy may forbid. A stack trace knows the expression as `name`. */
export function evaluate(expression: string, name: string): unknown {
  runInline(`this["${RESULT}"]=${expression}//# sourceURL=${name}`);
  const result = Reflect.get(realm, RESULT);
  Reflect.deleteProperty(realm, RESULT);
  return result;
}
