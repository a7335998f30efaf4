// Makes a copy show this very moment, in a picture that has no scripts, clock, top layer or shadow trees.

import { document, getComputedStyle, native } from "../builtins.ts";
import { isSecret } from "../work/secrets.ts";
import { addStyle, computed, is, type Pairs, SVG, scratch } from "./copy.ts";
import type { Overrides } from "./overrides.ts";

/** States that a copy is never in. Each becomes an attribute. */
export const STATES = ["target", "modal", "popover-open", "indeterminate", "user-invalid", "user-valid"];
const UNIT_SECONDS: Record<string, number> = { ms: 0.001, s: 1, min: 60, h: 3600 };

function allProperties(element: Element, pseudo = ""): string[] {
  return [...getComputedStyle(element, pseudo)].filter((name) => !name.startsWith("--"));
}

function pixels(source: HTMLCanvasElement | HTMLImageElement | HTMLVideoElement): string {
  // Reading the widget's own canvas would make the browser draw it another way from then on.
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = is(source, "img")
    ? [source.naturalWidth, source.naturalHeight]
    : is(source, "canvas")
      ? [source.width, source.height]
      : [source.videoWidth, source.videoHeight];
  if (canvas.width > 0 && canvas.height > 0) canvas.getContext("2d")?.drawImage(source, 0, 0);
  return canvas.toDataURL();
}

export function carryPixels(element: HTMLCanvasElement | HTMLVideoElement, copy: Element): void {
  // A picture runs no scripts, so its canvas is an ordinary inline element.
  const display = getComputedStyle(element).display.replace(/^inline$/, "inline-block");
  const image = `url(${pixels(element)}) 0 0/100% 100% no-repeat content-box`;
  const behind = getComputedStyle(element).background;
  addStyle(copy, `background:${image},${behind || "none"}!important;display:${display}!important;`);
  addStyle(copy, computed(element, ["width", "height"]));
  copy.replaceChildren();
}

/** A picture shows time zero, so each animation begins that much earlier. */
function rewind(animation: SVGAnimationElement, copy: Element): void {
  const now = animation.ownerSVGElement?.getCurrentTime() ?? 0;
  const begins = (animation.getAttribute("begin") ?? "0").split(";").map((begin) => {
    const [, count, unit = "s"] = /^\s*([+-]?[\d.]+)(ms|s|min|h)?\s*$/.exec(begin) ?? [];
    return count ? `${(+count * (UNIT_SECONDS[unit] ?? 1) - now).toFixed(3)}s` : begin;
  });
  copy.setAttribute("begin", begins.join(";"));
}

/** A field has no place for the mark that scrolls it, so a box that looks the same stands in. */
function asBox(field: HTMLTextAreaElement, pairs: Pairs): void {
  const box = scratch().createElement("div");
  box.textContent = `${pairs.get(field)?.textContent}\n`;
  addStyle(
    box,
    computed(
      field,
      allProperties(field).filter((name) => !/^(position|scroll-)/.test(name)),
    ),
  );
  addStyle(box, computed(field, ["position"]).replace("static", "relative"));
  pairs.get(field)?.replaceWith(box);
  pairs.set(field, box);
}

/** Puts a modal dialog or a popover over everything else, where it is now. */
function raise(element: Element, pairs: Pairs, overrides: Overrides): void {
  const copy = pairs.get(element) as Element;
  const { left, top } = native(element).getBoundingClientRect();
  const root = document.documentElement;
  overrides.keep(element, ["display", "width", "height", "max-width", "max-height", "overflow"]);
  const place = `position:fixed;inset:${top + root.scrollTop}px auto auto ${left + root.scrollLeft}px;margin:0;transform:none;translate:none;z-index:2147483647;`;
  addStyle(copy, place.replaceAll(";", "!important;"));
  const backdrop = scratch().createElement("div");
  addStyle(backdrop, "all:initial;position:fixed;inset:0;z-index:2147483646;");
  addStyle(
    backdrop,
    computed(element, ["background-color", "background-image", "backdrop-filter"], "::backdrop"),
  );
  native(copy).after(backdrop);
}

function hasOverlayScrollbars(element: Element): boolean {
  const { offsetWidth, offsetHeight, clientWidth, clientHeight, scrollWidth, scrollHeight } = native(
    element as HTMLElement,
  );
  if (scrollWidth <= clientWidth && scrollHeight <= clientHeight) return false;
  const style = getComputedStyle(element);
  const border = (side: string): number => +style.getPropertyValue(`border-${side}-width`).slice(0, -2);
  return (
    /auto|scroll/.test(style.overflow) &&
    offsetWidth - clientWidth - border("left") - border("right") < 2 &&
    offsetHeight - clientHeight - border("top") - border("bottom") < 2
  );
}

export function holdStill(pairs: Pairs, overrides: Overrides): void {
  for (const [element, copy] of pairs) {
    const own = native(element);
    // The rules of a shadow tree would reach the whole picture, so their results are carried.
    if (own.shadowRoot || !document.contains(element)) {
      overrides.keep(element, allProperties(element));
      for (const part of ["::before", "::after"])
        if (getComputedStyle(element, part).content !== "none")
          overrides.keep(element, allProperties(element, part), part);
    }
    for (const state of STATES)
      if (own.matches(`:is(:${state})`)) native(copy).setAttribute(`data-inlay-${state}`, "");
    if (own.matches(":is(:modal,:popover-open)")) raise(element, pairs, overrides);

    if (is(element, "canvas") || is(element, "video")) carryPixels(element, copy);
    else if (is(element, "img") && element.currentSrc.startsWith("blob:"))
      copy.setAttribute("src", pixels(element));
    else if (is(element, "textarea") && (element.scrollTop || element.scrollLeft)) asBox(element, pairs);
    else if (is(element, "input") && element.type !== "file" && isSecret(element))
      copy.setAttribute("value", "*".repeat(element.value.length));
    else if (own.namespaceURI === SVG && /^(animate|set$)/.test(own.localName))
      rewind(element as SVGAnimationElement, copy);

    // A picture would give them room of their own.
    if (hasOverlayScrollbars(element)) overrides.add(element, "scrollbar-width:none!important");
  }
  overrides.keepUnwritten();
  overrides.keepAnimated(document.getAnimations());
  overrides.keepScrolled("scroll-snap-type:both mandatory!important", "scroll-snap-align:start!important");
}
