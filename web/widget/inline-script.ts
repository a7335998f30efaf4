// Runs a script that came after the runtime did.

import { document, Object, Reflect, realm } from "./builtins.ts";

const HOOK = "inlay-loan";
/** Without it, an inert document runs no script. */
const nonce = document.currentScript?.nonce ?? "";

export function runInline(text: string, prepare?: (script: HTMLScriptElement) => void): void {
  const script = Object.assign(document.createElement("script"), { nonce, text });
  prepare?.(script);
  document.documentElement.append(script);
  script.remove();
}

/** The script knows `loan` as `LOAN`, and a stack trace knows the script as `name`. */
export function runWithLoan(text: string, loan: unknown, name = "inlay"): void {
  Reflect.set(realm, HOOK, loan);
  runInline(`(LOAN=>{${text}\n})(this["${HOOK}"])//# sourceURL=${name}`);
  Reflect.deleteProperty(realm, HOOK);
}
