// A worker inherits the demand for Trusted Types without the policy that meets it, so `eval` would
// throw there. It has no markup to guard.

import { Blob, Map, Proxy, Reflect, realm, URL } from "../../builtins.ts";
import { wrapMethod } from "../../patch.ts";

/** On the script's first line, so that its errors keep their numbers. */
const POLICY = "self.trustedTypes?.createPolicy('default',{createScript:s=>s,createScriptURL:s=>s});";

export function freeWorkers(): void {
  const blobs = new Map<unknown, Blob>();
  const addressOf = URL.createObjectURL;
  wrapMethod(URL, "createObjectURL", (_, [content], original) => {
    const address = original(content);
    if (content instanceof Blob) blobs.set(address, content);
    return address;
  });
  wrapMethod(URL, "revokeObjectURL", (_, [address], original) => {
    blobs.delete(address);
    return original(address);
  });
  realm.Worker = new Proxy(realm.Worker, {
    construct(Worker, [given, options], kind): object {
      const script = blobs.get(`${given}`);
      const address = script && addressOf(new Blob([POLICY, script], { type: script.type }));
      return Reflect.construct(Worker, [address ?? given, options], kind);
    },
  });
}
