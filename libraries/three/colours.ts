// Lets three.js take `var(--x)` wherever it takes a colour's name.

import { wrapMethod } from "../../web/widget/patch.ts";
import { resolved } from "../../web/widget/shims/variables.ts";

export interface Three {
  Color: { prototype: { setStyle(style: string): unknown } };
}

export function resolveColours({ Color }: Three): void {
  wrapMethod(Color.prototype, "setStyle", (_, [style, ...rest], original) =>
    original(resolved(style), ...rest),
  );
}
