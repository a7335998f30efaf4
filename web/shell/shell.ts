// The trusted frame between a card and its widget.
//
// Threat: a lone sandboxed frame can navigate itself to any URL. Under this document's
// `frame-src 'none'` it cannot. The shell also sees real gestures, which the card cannot tell
// from a click anywhere else on the page.

import { FRAME_PERMISSIONS, LIVE_SANDBOX_FLAGS, SANDBOX_FLAGS } from "#generated/limits.ts";
import type { Envelope, FromFrame, Gesture, Saved, View } from "#generated/wire.ts";
import { isolated } from "../widget/isolation.ts";
import { type Inbound, type Linkage, type Loaded, type Outbound, withItems } from "../widget/protocol.ts";
import { compile } from "./compile.ts";
import { awaitsFiles, inertDocument, liveDocument, type Run, stopAwaitingFiles } from "./documents.ts";

/** One widget document. */
interface WidgetFrame {
  frame: HTMLIFrameElement;
  isLive: boolean;
  inbox: MessagePort;
  /** Handed over when the document first speaks. */
  handover: MessagePort | undefined;
  outbox?: MessagePort;
  /** Its line to the card, which gets it once this is the current document. */
  heartbeat?: MessagePort;
  loads: number;
  /** One gesture buys one follow-up, or fullscreen. */
  credit: Gesture | null;
  /** The user answered its question in the card, so it may be opened again with the answer. */
  isAnswered?: boolean;
  awaitsFiles?: boolean;
}

let card: MessagePort | undefined;
let view: View;
/** The document that the card is talking to, and the one still on screen while that loads. */
let current: WidgetFrame | undefined;
let outgoing: WidgetFrame | undefined;
/** The current document again, in a new theme. It takes its place only if it comes out the same. */
let redrawn: WidgetFrame | undefined;
let failedTheme: string | undefined;
let running: { run: Run; linkage: Linkage | undefined; isRetry: boolean };

/** The number of the document that the card last addressed. */
let addressed = 0;

/** Rust cannot read half a surrogate pair, which a widget can write and an excerpt can cut. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

function isEnvelope(envelope: Envelope<{ type: unknown } | null> | null): boolean {
  return Number.isInteger(envelope?.document) && typeof envelope?.message?.type === "string";
}

function tell(
  message: FromFrame,
  attachment?: unknown,
  document = addressed,
  ports: MessagePort[] = [],
): void {
  card?.postMessage([JSON.stringify({ document, message }, wellFormed), attachment], ports);
}

function discard(widget: WidgetFrame | undefined): void {
  widget?.frame.remove();
  widget?.inbox.close();
  widget?.outbox?.close();
}

function addFrame(html: string, isLive: boolean, before: Node | null): WidgetFrame {
  const frame = document.createElement("iframe");
  const { port1, port2 } = new MessageChannel();
  const widget: WidgetFrame = { frame, isLive, inbox: port1, handover: port2, loads: 0, credit: null };
  frame.setAttribute("sandbox", isLive ? LIVE_SANDBOX_FLAGS : SANDBOX_FLAGS);
  frame.allow = FRAME_PERMISSIONS;
  frame.title = view.title;
  frame.srcdoc = html;
  // Not `visibility`: browsers stop rendering a hidden cross-origin frame.
  frame.style.cssText = "opacity:0;pointer-events:none";
  frame.tabIndex = -1;
  document.body.insertBefore(frame, before);
  frame.onload = (): void => {
    if (isLive && ++widget.loads === 2) left(widget);
  };
  return widget;
}

function open(html: string, isLive: boolean): void {
  redraw(null);
  if (isLive && !outgoing && !current?.frame.style.opacity) outgoing = current;
  else discard(current);
  current = addFrame(html, isLive, null);
  if (!isLive) reveal(current);
}

function handIn(widget: WidgetFrame | undefined): void {
  const { linkage } = running;
  if (!widget || !linkage || !awaitsFiles(linkage)) return;
  const attachment: Loaded = { items: linkage.items };
  widget.awaitsFiles = true;
  widget.inbox.postMessage({ document: addressed, message: { type: "libraries", request: 0 }, attachment });
}

function start(run: Run, linkage: Linkage | undefined, isRetry = false): void {
  running = { run, linkage, isRetry };
  tell({ type: "starting" });
  open(liveDocument(addressed, run, view, linkage), true);
  handIn(current);
}

function redraw(saved: Saved | null): void {
  discard(redrawn);
  redrawn = undefined;
  if (!saved || !current?.isLive || failedTheme === view.variables) return;
  const html = liveDocument(
    addressed,
    { ...running.run, saved, start: "replay" },
    view,
    running.linkage,
    true,
  );
  redrawn = addFrame(html, true, current.frame);
  handIn(redrawn);
}

function reveal(widget: WidgetFrame): void {
  widget.frame.style.cssText = "";
  widget.frame.removeAttribute("tabindex");
  discard(outgoing);
  outgoing = undefined;
}

function passHeartbeat(): void {
  if (!current?.isLive || !current.heartbeat) return;
  tell({ type: "pong" }, null, addressed, [current.heartbeat]);
  current.heartbeat = undefined;
}

function hasGesture(widget: WidgetFrame): boolean {
  return widget.credit !== null && navigator.userActivation.isActive;
}

function left(widget: WidgetFrame): void {
  if (widget !== current || startAfresh(widget)) return;
  tell({ type: "navigated", byUser: hasGesture(widget) });
  redraw(null);
  discard(widget);
  current = undefined;
}

function fromRedrawn(type: string): void {
  if (type === "drawn") {
    discard(current);
    [current, redrawn] = [redrawn, undefined];
    passHeartbeat();
  } else if (type === "diverged" || type === "navigated") {
    failedTheme = view.variables;
    redraw(null);
  }
}

/** A replay that ends badly, even by leaving, is followed by one fresh start. */
function startAfresh(widget: WidgetFrame): boolean {
  const canStart =
    running.run.start === "replay" && running.run.saved.journal !== "" && widget.frame.style.opacity !== "";
  if (canStart) start({ ...running.run, start: "afresh" }, running.linkage);
  return canStart;
}

/** With a `width`, the widget is replayed at that and then resized, as if the user had resized the window. */
function retry(width: number | null): void {
  start(running.run, running.linkage, true);
  if (current && width) current.frame.style.width = `${Number(width)}px`;
}

function fromWidget(widget: WidgetFrame, [envelope, attachment]: Outbound): void {
  if (!isEnvelope(envelope)) return;
  const { document, message } = envelope;
  if (widget === redrawn) fromRedrawn(message.type);
  if (widget === outgoing && !widget.isLive && message.type === "save" && message.changes.fields) {
    const saved = { ...running.run.saved, fields: message.changes.fields };
    current?.inbox.postMessage({ document: addressed, message: { type: "finish", saved } });
  }
  if (widget !== current) return;
  const isHoldBlocked = message.type === "host-policy" && message.directive === "script-src blob:";
  if (widget.awaitsFiles && (isHoldBlocked || message.type === "hold-refused")) {
    stopAwaitingFiles();
    start(running.run, running.linkage, running.isRetry);
  }
  if (widget !== current || message.type === "hold-refused") return;
  if (message.type === "diverged") {
    if ((message.wasHidden || message.width) && !running.isRetry)
      retry(message.wasHidden ? null : message.width);
    else startAfresh(widget);
    return;
  }
  if (message.type === "redraw") return void redraw(message.saved);
  if (message.type === "reopen") {
    if (widget.isAnswered) start({ ...running.run, saved: message.saved, start: "replay" }, running.linkage);
    return;
  }
  if (message.type === "navigated") return void left(widget);
  if (message.type === "drawn") reveal(widget);
  if (message.type === "height" && outgoing) return;
  if (message.type === "engaged") widget.credit = message.gesture;
  if (message.type === "follow-up" || message.type === "fullscreen") {
    message.gesture = hasGesture(widget) ? widget.credit : null;
    widget.credit = null;
  }
  tell(message, attachment, document);
}

/** A document that is only being tried out cannot ask the card, so it gets what this one had. */
function keepItems({ items }: Loaded): void {
  const { linkage } = running;
  if (linkage) linkage.items = withItems(linkage.items, items);
}

function fromCard([json, attachment]: [string, unknown]): void {
  const envelope: Inbound = JSON.parse(json);
  if (!isEnvelope(envelope)) return;
  const { message } = envelope;
  // No document can be built without a view.
  if (!(message.type === "view" ? message.view : view)) return;
  addressed = envelope.document;
  if (message.type === "view") {
    view = message.view;
    // A frame whose scheme differs from its document's gets a solid backdrop.
    document.documentElement.style.colorScheme = view.scheme;
    document.documentElement.lang = view.lang;
    if (current) current.frame.title = view.title;
    for (const widget of [outgoing, redrawn]) widget?.inbox.postMessage(envelope);
  }
  if (message.type === "answer" && current) current.isAnswered = true;
  if (message.type === "libraries" && current?.isLive) keepItems(attachment as Loaded);
  if (message.type === "run") start(message, attachment as Linkage | undefined);
  else if (message.type === "compile") compile((attachment as Loaded).items);
  else {
    if (message.type === "preview" && current?.isLive !== false) open(inertDocument(view), false);
    current?.inbox.postMessage({ ...envelope, attachment });
  }
}

function connect(port: MessagePort): void {
  card = port;
  port.onmessage = isolated((event: MessageEvent) => fromCard(event.data));
  tell({ type: "hello" });
  if (getComputedStyle(document.documentElement).overflow !== "hidden") {
    tell({ type: "host-policy", directive: "style-src 'unsafe-inline'" });
  }
}

/** Our script runs before the widget's, so a document's first message is ours. */
function greet(widget: WidgetFrame, port: MessagePort, heartbeat?: MessagePort): void {
  if (!widget.handover) return;
  widget.heartbeat = heartbeat;
  passHeartbeat();
  widget.outbox = port;
  port.onmessage = isolated((event: MessageEvent) => fromWidget(widget, event.data));
  widget.frame.contentWindow?.postMessage(null, "*", [widget.handover]);
  widget.handover = undefined;
}

// Served as a file, this page could be framed without a sandbox. Then it does nothing.
if (origin === "null") {
  addEventListener("message", ({ source, ports: [port, heartbeat] }) => {
    if (!port || !source) return;
    if (source === parent && !card) connect(port);
    else
      for (const widget of [current, redrawn])
        if (source === widget?.frame.contentWindow) greet(widget, port, heartbeat);
  });
  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    if (effectiveDirective === "frame-src" && current && hasGesture(current))
      tell({ type: "link", url: blockedURI });
  });
}
