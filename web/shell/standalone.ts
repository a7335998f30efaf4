// Stands in for the card in an exported interactive file, so that the widget keeps its sandbox.

import {
  DOWNLOAD_BYTES,
  EXPORT_NAME_UNITS,
  FRAME_MESSAGE_UNITS,
  FRAME_PERMISSIONS,
  LIVE_SANDBOX_FLAGS,
} from "#generated/limits.ts";
import type { Envelope, FromFrame, Restart, Saved, Start, ToFrame } from "#generated/wire.ts";
import type { Linkage } from "../widget/protocol.ts";
import { dismiss, element, offer, quote, show, unpin } from "./notices.ts";
import type { Words } from "./words.ts";

export interface Export {
  /** Tells this file from another that is later saved under its name. */
  id: string;
  shell: string;
  view: Extract<ToFrame, { type: "view" }>;
  run: Extract<ToFrame, { type: "run" }>;
  linkage?: Linkage;
  /** A page with no script, for a widget whose record cannot rebuild what it showed. The file opens on it. */
  still?: string;
  words: Words;
}

declare const EXPORT: Export;

const WORDED_FEATURES = ["print", "requestPointerLock", "srcdoc"] as const;
/** Long enough for any browser to have started the download. */
const URL_LIFE_MS = 60_000;

const { words } = EXPORT;
const closes = { [words.dismiss]: (): void => {} };
const { port1, port2 } = new MessageChannel();
const isReloaded = history.state?.id === EXPORT.id;
const saved: Saved = isReloaded ? history.state.saved : EXPORT.run.saved;
let current = 0;
let restart: Restart | null = null;
let dismissed = "";
let openQuestion: number | undefined;

function send(message: ToFrame, attachment?: unknown): void {
  port1.postMessage([JSON.stringify({ document: current, message }), attachment]);
}

function run(start: Start): void {
  current++;
  withdraw();
  send({ ...EXPORT.run, saved, start }, EXPORT.linkage);
}

/** The tab's history outlasts a reload, and unlike storage no other local file can read it. */
function keep(change: Partial<Saved>): void {
  Object.assign(saved, change);
  try {
    history.replaceState({ id: EXPORT.id, saved }, "");
  } catch {
    // Some browsers limit how often it may change.
  }
}

function showRestoring(): void {
  const unplaced = saved.fields.filter(({ place, shown }) => place === "waiting" && shown);
  const text = unplaced.map(({ label, shown }) => (label ? `${label}: ${shown}` : shown)).join("\n");
  const restarted = restart && (restart === "moving" ? words.movingRestarted : words.restarted);
  const said = [restarted, text && words.unplaced].filter(Boolean).join(" ");
  if (!said || said + text === dismissed) return void dismiss("restoring");
  const forget = (): void => {
    dismissed = said + text;
  };
  show("restoring", text ? [said, quote(text)] : [said], { [words.dismiss]: forget });
}

function withdraw(): void {
  openQuestion = undefined;
  dismiss("question");
}

function ask(request: number, text: string, initial: string | null): void {
  if (openQuestion === request) return;
  openQuestion = request;
  const field = element("input", { value: initial ?? "", ariaLabel: text });
  const answer = (text: string | null): void => {
    withdraw();
    send({ type: "answer", request, text });
  };
  show("question", [words.question, quote(text), initial === null ? "" : field], {
    [words.ok]: () => answer(field.value),
    [words.cancel]: () => answer(null),
  });
}

function offerLink(text: string): void {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) {
    const link = element("a", {
      href: url.href,
      textContent: url.href,
      target: "_blank",
      rel: "noopener noreferrer",
    });
    offer("link", [words.link.split("{}").join(url.host), link], closes);
  } else offer("link", [words.linkRefused, quote(text)], closes);
}

function offerFile(given: string, content: unknown): void {
  if (!(content instanceof Blob)) return;
  const safe = given.replace(/[\p{Cc}\p{Bidi_Control}/\\:*?"<>|]/gu, "-").slice(0, EXPORT_NAME_UNITS);
  const name = safe.replace(/^[. -]+|[. -]+$/g, "") || document.title;
  const save = (): void => {
    // The type is never the widget's own, so its file cannot open as a page of this origin.
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, URL_LIFE_MS, href);
  };
  if (content.size > DOWNLOAD_BYTES) offer("file", [words.fileTooLarge, quote(name)], closes);
  else offer("file", [words.file, quote(name)], { [words.save]: save, ...closes });
}

function receive(message: FromFrame, attachment: unknown): void {
  switch (message.type) {
    case "opened":
      ({ restart } = message);
      showRestoring();
      break;
    case "engaged":
      unpin();
      break;
    case "save":
      keep(message.changes);
      if (message.changes.fields) showRestoring();
      break;
    case "navigated":
      // Restarting without a gesture could loop for ever.
      if (message.byUser) run("reload");
      else show("navigated", [words.navigated], { [words.run]: () => run("afresh") });
      break;
    case "fullscreen": {
      const refuse = (): void => show("denied", [words.fullscreen], closes);
      // Safari on a phone has no such method.
      if (message.gesture && frame.requestFullscreen) frame.requestFullscreen().catch(refuse);
      else refuse();
      break;
    }
    case "escape":
      if (document.fullscreenElement) void document.exitFullscreen();
      break;
    case "denied": {
      const worded = WORDED_FEATURES.find((feature) => feature === message.feature);
      show("denied", worded ? [words[worded]] : [words.denied, quote(message.feature)], closes);
      break;
    }
    case "alert":
      show("alert", [words.alert, quote(message.text)], closes);
      break;
    case "question":
      ask(message.request, message.text, message.initial);
      break;
    case "load":
      // All that the file has went with the document.
      send({ type: "libraries", request: message.request }, { items: [] });
      break;
    case "withdrawn":
      withdraw();
      break;
    case "link":
      offerLink(message.url);
      break;
    case "download":
      offerFile(message.name, attachment);
      break;
    case "follow-up":
      send({ type: "follow-up-result", request: message.request, queued: false, reason: words.noChat });
      show("follow-up", [words.noChat, quote(message.text)], closes);
      break;
  }
}

port1.onmessage = ({ data: [json, attachment] }): void => {
  if (json.length > FRAME_MESSAGE_UNITS) return;
  const { document: number, message }: Envelope<FromFrame> = JSON.parse(json);
  if (number === current) receive(message, attachment);
};

const frame = element("iframe", { title: document.title, allow: FRAME_PERMISSIONS });
frame.setAttribute("sandbox", LIVE_SANDBOX_FLAGS);
frame.srcdoc = EXPORT.shell;
frame.onfullscreenchange = (): void =>
  send({ type: "view", view: { ...EXPORT.view.view, fullscreen: document.fullscreenElement !== null } });

function startWidget(): void {
  const connect = (): void => {
    frame.contentWindow?.postMessage(null, "*", [port2]);
    send(EXPORT.view);
    run(isReloaded ? "replay" : EXPORT.run.start);
  };
  document.body.prepend(frame);
  frame.addEventListener("load", connect, { once: true });
}

function showStill(srcdoc: string): void {
  const copy = element("iframe", { title: document.title });
  copy.setAttribute("sandbox", "");
  document.body.prepend(Object.assign(copy, { srcdoc }));
  const runAfresh = (): void => {
    copy.remove();
    startWidget();
  };
  show("restoring", [words.stillCopy], { [words.runAfresh]: runAfresh });
}

if (EXPORT.still && !isReloaded) showStill(EXPORT.still);
else startWidget();
