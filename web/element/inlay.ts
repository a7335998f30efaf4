// The entry point of `inlay-widget/element`. Importing it defines `<inlay-widget>`.

import { defineElement } from "./element.ts";

export { forgetWork } from "./tabs.ts";
export type * from "./types.ts";

// There is no registry during server rendering, and a second copy of this module finds it taken.
if (typeof customElements !== "undefined" && !customElements.get("inlay-widget")) defineElement();
