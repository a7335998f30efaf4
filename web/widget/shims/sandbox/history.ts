// A session history of the widget's own. The browser's is shared with the host page, and refuses
// any address but a fragment.

import {
  dispatchEvent,
  HashChangeEvent,
  history,
  location,
  Math,
  Number,
  PopStateEvent,
  realm,
  String,
  structuredClone,
} from "../../builtins.ts";
import { isolated } from "../../isolation.ts";
import { patchGetter, patchValue } from "../../patch.ts";
import { listen } from "../../timing.ts";

interface Entry {
  state: unknown;
  hash: string;
}

export function provideHistory(): void {
  const replace = history.replaceState.bind(history);
  const entries: Entry[] = [{ state: null, hash: "" }];
  let index = 0;
  const current = (): Entry => entries[index] as Entry;
  const push = (entry: Entry): void => void entries.splice(++index, entries.length, entry);
  // Some browsers limit how often the address may change.
  const showHash = isolated(() => {
    if (location.hash !== current().hash) replace(null, "", `about:srcdoc${current().hash}`);
    current().hash = location.hash;
  });
  const entryFor = (state: unknown, url: unknown): Entry => ({
    state: structuredClone(state),
    hash: url === undefined || url === null ? location.hash : (/#.*/s.exec(String(url))?.[0] ?? ""),
  });

  function traverse(delta: number): void {
    if (!entries[index + delta]) return;
    const oldURL = location.href;
    index += delta;
    showHash();
    const newURL = location.href;
    dispatchEvent(new PopStateEvent("popstate", { state: current().state }));
    if (newURL !== oldURL) dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL }));
  }

  function go(given: unknown): void {
    const delta = Math.trunc(Number(given));
    // The widget's own timer, so that a replay runs it between the same steps.
    if (delta) realm.setTimeout(traverse, 0, delta);
    else location.reload();
  }

  patchValue("history.pushState", (state: unknown, _title: unknown, url: unknown): void => {
    push(entryFor(state, url));
    showHash();
  });
  patchValue("history.replaceState", (state: unknown, _title: unknown, url: unknown): void => {
    entries[index] = entryFor(state, url);
    showHash();
  });
  patchValue("history.go", go);
  patchValue("history.back", () => go(-1));
  patchValue("history.forward", () => go(1));
  patchGetter("history.state", () => current().state);
  patchGetter("history.length", () => entries.length);
  // A link to a fragment, or an assignment to `location.hash`.
  listen("popstate", ({ isTrusted }) => {
    if (isTrusted && location.hash !== current().hash) push({ state: null, hash: location.hash });
  });
}
