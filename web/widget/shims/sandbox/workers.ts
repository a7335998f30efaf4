// A worker inherits the demand for Trusted Types without the policy that meets it, so `eval` would
// throw there. It has no markup to guard.

import { Blob, Proxy, Reflect, realm, URL } from "../../builtins.ts";
import { blobAt } from "../../guards/contents.ts";
import { patchValue } from "../../patch.ts";

/** On the script's first line, so that its errors keep their numbers. */
const POLICY = "self.trustedTypes?.createPolicy('default',{createScript:s=>s,createScriptURL:s=>s});";

export function allowEvalInWorkers(): void {
  const { createObjectURL } = URL;
  const construct: ProxyHandler<typeof Worker>["construct"] = (Worker, [given, options], kind) => {
    const script = blobAt(`${given}`);
    const address =
      script instanceof Blob && createObjectURL(new Blob([POLICY, script], { type: script.type }));
    return Reflect.construct(Worker, [address || given, options], kind);
  };
  patchValue("Worker", new Proxy(realm.Worker, { construct }));
}
