// Tailwind 4's rules are in layers. Inlay's defaults are in an adopted sheet, whose layer would
// come last, and so win, unless the document names it first.

import { document } from "../../web/widget/builtins.ts";

const order = document.createElement("style");
order.textContent = "@layer inlay;";
document.head.prepend(order);
