// Lets three.js take `var(--x)` wherever it takes a colour's name.

import { resolved } from "../../web/widget/shims/variables.ts";
import { wrapMethod } from "../wrap.ts";

export interface Three {
  Color: { prototype: { setStyle(style: string): unknown } };
}

export function resolveColours({ Color }: Three): void {
  wrapMethod(Color.prototype, "setStyle", ([style, ...rest], original) => original(resolved(style), ...rest));
}
