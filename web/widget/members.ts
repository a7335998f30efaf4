// The `inlay` global.

import { document, Object, Reflect, realm } from "./builtins.ts";
import { patchGetter } from "./patch.ts";

let members: object | undefined;

export function addMembers(more: object): void {
  if (!members) {
    // `inlay.csv` is there before the runtime.
    members = { ...Reflect.get(realm, "inlay") };
    // In any page an element's id is a global too.
    patchGetter("inlay", () =>
      Object.assign(document.getElementById("inlay") ?? (members as object), members),
    );
  }
  Object.assign(members as object, more);
}
