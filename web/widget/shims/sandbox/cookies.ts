// `document.cookie`, kept with the widget's storage. A cookie lasts until the widget removes it.

import { Date, Number, Object, String } from "../../builtins.ts";
import { patchProperty } from "../../patch.ts";
import { COOKIES, storage } from "../../work/storage.ts";

function hasExpired(text: string): boolean {
  const age = /;\s*max-age\s*=\s*(-?\d+)/i.exec(text)?.[1];
  const end = /;\s*expires\s*=([^;]*)/i.exec(text)?.[1];
  return age ? Number(age) <= 0 : end !== undefined && Date.parse(end) <= Date.now();
}

export function provideCookies(): void {
  const jar = storage(COOKIES);
  const pair = (name: string): string => (name && `${name}=`) + jar.getItem(name);
  patchProperty("document.cookie", {
    configurable: true,
    get: () => Object.keys(jar).map(pair).join("; "),
    set(given: unknown): void {
      const text = String(given);
      const [, name = "", value = ""] = /^(?:([^=;]*)=)?([^;]*)/.exec(text) ?? [];
      try {
        if (hasExpired(text)) jar.removeItem(name.trim());
        else jar.setItem(name.trim(), value.trim());
      } catch {
        // A browser drops a cookie that is too large, and says nothing.
      }
    },
  });
}
