// Runs first in every widget document, inert or live.

import { adaptCanvas } from "./canvas.ts";
import { capture } from "./capture.ts";
import { beginDocument, onMessage, send } from "./channel.ts";
import { answerFollowUp, provideDialogs, provideFollowUps } from "./dialogs.ts";
import { deferToUser, watchEngagement } from "./engagement.ts";
import { reportUnloaded, watchFaults } from "./faults.ts";
import { followContent, followScripts, measureHeight, noteWritten } from "./height.ts";
import { reachByKeyboard } from "./keyboard.ts";
import { aliasLibraries, runDeferredOnload } from "./libraries.ts";
import { measureWhenSettled } from "./measure/settle.ts";
import { narrowConnections } from "./narrow.ts";
import { announceLeaving, catchDetachedLinks, watchNavigation } from "./navigation.ts";
import { pauseOffScreen } from "./pause.ts";
import type { Boot, Inbound } from "./protocol.ts";
import { rescueText } from "./rescue.ts";
import { answerSchemeQueries } from "./scheme.ts";
import { loadState, provideStorage, restoreControls, watchControls } from "./state.ts";
import { later, onMutation, throttled } from "./timing.ts";
import { applyView, onView } from "./view.ts";
import { steadyViewport } from "./viewport.ts";
import { watchZoom } from "./zoom.ts";

declare const BOOT: Boot;

/** A widget whose `load` never comes is shown anyway. */
const LOAD_PATIENCE_MS = 2500;

let isDrawn = false;

function tidyNow(): void {
  if (!isDrawn) return;
  rescueText();
  if (BOOT.live) reachByKeyboard();
}

const tidy = throttled(tidyNow, 250);

/** `document.open` removes every listener, so this runs again for each inert document. */
function watch(): void {
  watchEngagement();
  watchNavigation();
  watchFaults(BOOT.live !== undefined);
  watchControls();
  watchZoom();
  followContent();
}

function drawn(): void {
  if (isDrawn) return;
  isDrawn = true;
  restoreControls();
  tidyNow();
  measureHeight({ announce: () => send({ type: "drawn" }) });
  reportUnloaded();
  measureWhenSettled(BOOT.live !== undefined);
}

function receive({ document: number, message }: Inbound): void {
  switch (message.type) {
    case "view":
      applyView(message.view);
      break;
    case "preview":
      beginDocument(number);
      isDrawn = false;
      document.open();
      document.write("<!doctype html><html>");
      applyView();
      watch();
      break;
    case "write":
      document.write(message.text);
      noteWritten(message.text);
      break;
    case "finish":
      document.close();
      loadState(message.saved);
      drawn();
      break;
    case "follow-up-result":
      answerFollowUp(message);
      break;
    case "capture":
      capture(message.format).then(
        (content) => send({ type: "captured", request: message.request }, content),
        () => send({ type: "captured", request: message.request }),
      );
      break;
    case "ping":
      send({ type: "pong" });
      break;
  }
}

document.currentScript?.remove();
applyView(BOOT.view);
onView(tidy);
onMessage(receive);

if (BOOT.live) {
  beginDocument(BOOT.live.document);
  narrowConnections();
  loadState(BOOT.live.saved);
  provideStorage();
  provideDialogs();
  provideFollowUps();
  aliasLibraries(BOOT.live.aliases);
  catchDetachedLinks();
  announceLeaving();
  deferToUser();
  steadyViewport();
  answerSchemeQueries();
  adaptCanvas();
  pauseOffScreen();
  watch();
  followScripts();
  onMutation(tidy);
  document.addEventListener("DOMContentLoaded", runDeferredOnload);
  // The widget's own `load` listeners run first.
  window.addEventListener("load", () => later(drawn));
  later(drawn, LOAD_PATIENCE_MS);
}
