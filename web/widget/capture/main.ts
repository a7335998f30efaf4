// Copies the widget as it is now, in the format that the card asked for.

import { html } from "./html.ts";
import { deliver, format } from "./lent.ts";
import { png } from "./png.ts";
import { svg } from "./svg.ts";

deliver({ html, png, svg }[format]());
