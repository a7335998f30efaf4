// Mermaid bakes its colours into each drawing. So every drawing uses a light theme, and is
// inverted, with its hues kept, while the card is dark.

import type { Mermaid } from "mermaid";
import { CSSStyleSheet, document, getComputedStyle, Reflect, realm } from "../web/widget/builtins.ts";
import { followTheme, variable } from "./theme.ts";

const mermaid: Mermaid = Reflect.get(realm, "mermaid");
const initialize = mermaid.initialize;
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(sheet);

mermaid.initialize = (config = {}): void => {
  const theme = config.theme?.includes("dark") ? { theme: "default" as const } : {};
  initialize({ fontFamily: variable("--font-sans"), ...config, ...theme });
};
mermaid.initialize({ startOnLoad: true });

followTheme(() => {
  const isDark = getComputedStyle(document.documentElement).colorScheme === "dark";
  sheet.replaceSync(
    isDark ? "svg[aria-roledescription]{color:#000;filter:invert(.9) hue-rotate(180deg)}" : "",
  );
});
