// Notices a widget that copies the theme's colours, and so will not follow a change of theme.

import { document, Object, Proxy, Reflect, realm, Set, String } from "../builtins.ts";
import { patchMethod, patchValue } from "../patch.ts";
import { isListenedFor, isWidgetRunning, lastGesture } from "../replay/recorder.ts";
import { runningTask, waitingFrames } from "../replay/tasks.ts";

const COLOUR_PROPERTY = /^(color|background(-?color)?)$/i;
const COLOUR = /^\s*(#|rgb|hsl|okl|color|light-dark)/;

/** Where a colour that was read on a click could still be. */
const PAINTED = "canvas,svg,[style*=color],[style*=background]";

let [isCopied, isCopiedInFrames, isReadOnInput] = [false, false, false];
const askedSchemes = new Set<MediaQueryList>();

export function noteColourCopied(): void {
  if (runningTask()?.isFrame) isCopiedInFrames = true;
  else isCopied = true;
}

export function noteSchemeAsked(list: MediaQueryList): void {
  if (isWidgetRunning()) askedSchemes.add(list);
}

export function readsThemeColours(): boolean {
  return isCopied || isCopiedInFrames || isReadOnInput;
}

/** An animation takes its colours anew for each frame, and a listener follows the scheme itself. */
export function hasCopiedColours(): boolean {
  const lists = [...askedSchemes];
  const isSchemeStale = lists.length > 0 && !lists.some((list) => isListenedFor(list, "change"));
  const isPainted = isReadOnInput && document.querySelector(PAINTED) !== null;
  return isCopied || isPainted || isSchemeStale || (isCopiedInFrames && waitingFrames().length === 0);
}

function seen(name: string, value: string): string {
  const isColour = name.startsWith("--") ? COLOUR.test(value) : COLOUR_PROPERTY.test(name);
  if (isColour && lastGesture()?.eventPhase) isReadOnInput = true;
  else if (isColour && isWidgetRunning()) noteColourCopied();
  return value;
}

export function watchColourReads(): void {
  const unwatched = realm.getComputedStyle;
  const watcher: ProxyHandler<CSSStyleDeclaration> = {
    get(style, name): unknown {
      if (name === "getPropertyValue") return (key: string) => seen(String(key), style.getPropertyValue(key));
      const value = Reflect.get(style, name);
      if (typeof value === "string") return seen(String(name), value);
      return typeof value === "function" ? value.bind(style) : value;
    },
  };
  const watched: typeof unwatched = (...given) => new Proxy(unwatched(...given), watcher);
  // The libraries' adapters read `unwatched`, since they follow the theme themselves.
  patchValue("getComputedStyle", Object.assign(watched, { unwatched }));
  patchMethod("MediaQueryList.prototype.addListener", (list, [listener]) =>
    list.addEventListener("change", listener as EventListener),
  );
}
