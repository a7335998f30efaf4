// The browser's own names, taken before the widget can hide them.
//
// The runtime shares a realm with the widget. A script may declare its own `Node` or `performance`,
// and `<img name=body>` or `<input name=contains>` hides that member of its document or form. So no
// other module here names a global, which `scripts/bare-globals.ts` checks.

/** For installing shims and comparing event targets. Whatever is read from it later may be the widget's. */
export const realm = window;

export const {
  addEventListener,
  Animation,
  Array,
  atob,
  Attr,
  Blob,
  Boolean,
  cancelAnimationFrame,
  clearTimeout,
  console,
  crypto,
  CSS,
  CSSMediaRule,
  CSSStyleSheet,
  CSSTransition,
  customElements,
  DataTransfer,
  Date,
  decodeURIComponent,
  dispatchEvent,
  Document,
  DOMException,
  DOMMatrix,
  DOMParser,
  DOMPoint,
  Element,
  encodeURIComponent,
  Error,
  ErrorEvent,
  Event,
  EventTarget,
  fetch,
  FontFace,
  Function,
  getComputedStyle,
  HashChangeEvent,
  history,
  HTMLAnchorElement,
  HTMLCanvasElement,
  HTMLDetailsElement,
  HTMLDialogElement,
  HTMLElement,
  HTMLFormElement,
  HTMLIFrameElement,
  HTMLInputElement,
  HTMLLabelElement,
  HTMLLinkElement,
  HTMLOptionElement,
  HTMLScriptElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
  Image,
  Intl,
  JSON,
  KeyboardEvent,
  KeyframeEffect,
  location,
  Map,
  Math,
  matchMedia,
  MediaQueryListEvent,
  MessageChannel,
  MouseEvent,
  MutationObserver,
  navigator,
  Node,
  NodeFilter,
  Number,
  Object,
  OffscreenCanvas,
  parent,
  Path2D,
  performance,
  PointerEvent,
  PopStateEvent,
  Promise,
  Proxy,
  queueMicrotask,
  ReferenceError,
  Reflect,
  RegExp,
  removeEventListener,
  reportError,
  Request,
  requestAnimationFrame,
  ResizeObserver,
  Response,
  scrollBy,
  scrollTo,
  Set,
  setInterval,
  setTimeout,
  ShadowRoot,
  stop,
  String,
  structuredClone,
  SVGElement,
  SVGForeignObjectElement,
  SVGGeometryElement,
  SVGGraphicsElement,
  SVGRectElement,
  SVGSVGElement,
  SVGTextPathElement,
  SyntaxError,
  Text,
  TextDecoder,
  TypeError,
  Uint8Array,
  Uint32Array,
  URL,
  visualViewport,
  WeakMap,
  WeakSet,
  WheelEvent,
  XMLHttpRequest,
  XMLSerializer,
} = window;

/** `var scrollY` replaces the window's property, but not its getter. */
function reading(name: keyof Window): () => number {
  const get = Object.getOwnPropertyDescriptor(window, name)?.get;
  return () => get?.call(window);
}

export const scrollX = reading("scrollX");
export const scrollY = reading("scrollY");
export const frameWidth = reading("innerWidth");
export const frameHeight = reading("innerHeight");

function throughPrototype<T extends object>(node: T): T {
  const prototype = Object.getPrototypeOf(node);
  return new Proxy({} as T, {
    get(_, name): unknown {
      const value = Reflect.get(prototype, name, node);
      return typeof value === "function" ? value.bind(node) : value;
    },
    set: (_, name, value) => Reflect.set(prototype, name, value, node),
  });
}

/** The document's real members. It is no node: where one is needed, pass `realm.document`. */
export const document = throughPrototype(window.document);

/** The real members of an element that may be a form. Use the result at once, and never pass it on. */
export function native<T extends Node>(node: T): T {
  return node instanceof HTMLFormElement ? throughPrototype(node) : node;
}
