// The life of a widget's document: what is set up, in which order, and what the card can ask of it.

import { LOAD_WAIT_MS } from "#generated/limits.ts";
import { document } from "./builtins.ts";
import { capture } from "./capture/capture.ts";
import { beginDocument, send, sendThrough } from "./channel.ts";
import { narrowConnections } from "./guards/connections.ts";
import { deferToUser, watchEngagement } from "./guards/engagement.ts";
import { setUpGuards } from "./guards/lockdown.ts";
import { announceLeaving, catchDetachedLinks, watchNavigation } from "./guards/navigation.ts";
import { ignoreUnloadHandlers } from "./guards/unloading.ts";
import { announceEvents } from "./heartbeat.ts";
import { pick } from "./inspect/parts.ts";
import { isolated, runEach } from "./isolation.ts";
import { followContent, followScripts, followView, measureWhole, noteWritten } from "./layout/height.ts";
import { pinStyles, steadyViewport } from "./layout/viewport.ts";
import { refit, watchZoom } from "./layout/zoom.ts";
import { allArrived, answerLoad } from "./loading/asking.ts";
import { provideLoader } from "./loading/loader.ts";
import { holdEarlyOnload } from "./loading/onload.ts";
import { applyPreviewStyles, forgetPreviewStyles } from "./loading/preview-styles.ts";
import { reportUnloaded, watchFaults } from "./measure/faults.ts";
import { checkFixedColours } from "./measure/fixed-colours.ts";
import { watchConsole } from "./measure/logged.ts";
import { watchResizeObservers } from "./measure/resize-loop.ts";
import { measureWhenSettled } from "./measure/settle.ts";
import { measureStepsAfter, watchSteps } from "./measure/steps.ts";
import { defineParts, noteClosedCharts } from "./parts/parts.ts";
import type { Boot, Inbound, Loaded, PreviewStyles, Transport } from "./protocol.ts";
import { watchInput } from "./replay/recorder.ts";
import { adaptCanvas } from "./shims/canvas.ts";
import { watchColourReads } from "./shims/copied-colours.ts";
import { answerQuestion } from "./shims/dialogs.ts";
import { answerFollowUp, provideFollowUps } from "./shims/follow-ups.ts";
import { pressByKeyboard, reachByKeyboard } from "./shims/keyboard.ts";
import { resumeOnScreen } from "./shims/pause.ts";
import { ignoreRefusals } from "./shims/sandbox/denied.ts";
import { provideSandboxShims } from "./shims/sandbox.ts";
import { answerSchemeQueries, keepSchemeRules } from "./shims/scheme.ts";
import { later, listen, onMutation, throttled } from "./timing.ts";
import { adoptSheets, applyView, onView } from "./view.ts";
import { openInert, prepareOpening, takeFromPreview } from "./work/opening.ts";
import { saveAll, watchWork } from "./work/saving.ts";
import { watchPasswords } from "./work/secrets.ts";

/** Must be called before any of the widget's source is parsed. */
export function startRuntime({ view, live }: Boot, transport: Transport): void {
  const isLive = live !== undefined;
  let isDrawn = false;

  const tidyNow = (): void => {
    runEach(refit);
    if (isDrawn || !isLive) runEach(checkFixedColours, () => isLive && reachByKeyboard());
  };
  const tidy = throttled(tidyNow, 250);

  /** `document.open` removes every listener, so this runs again for each inert document. */
  function watchDocument(): void {
    setUpGuards(watchEngagement, watchNavigation);
    runEach(
      () => watchFaults(isLive),
      watchPasswords,
      isLive ? watchInput : () => watchWork(false),
      watchZoom,
      () => followContent(isLive),
    );
    // Colours change with no change of markup when they fade, and when the user draws on a canvas.
    for (const type of ["transitionend", "pointerup"] as const) listen(type, tidy);
  }

  function drawn(): void {
    if (isDrawn) return;
    isDrawn = true;
    runEach(
      // These change what the widget shows, so they come before the card does.
      tidyNow,
      pinStyles,
      // The shell passes on no height from a document that is still hidden.
      () => send({ type: "drawn" }),
      measureWhole,
      // The card's report closes with the measurement, so faults go first.
      reportUnloaded,
      () => measureWhenSettled(isLive).then((first) => isLive && measureStepsAfter(first)),
    );
  }

  function whenDrawn(task: () => void): void {
    if (isDrawn) task();
    else later(() => whenDrawn(task), 50);
  }

  function receive({ document: number, message, attachment }: Inbound): void {
    switch (message.type) {
      case "view":
        applyView(message.view);
        break;
      case "preview":
        beginDocument(number);
        isDrawn = false;
        document.open();
        document.write("<!doctype html><html>");
        runEach(forgetPreviewStyles, applyView, watchDocument);
        break;
      case "write":
        document.write(message.text);
        noteWritten(message.text);
        noteClosedCharts(message.text);
        tidy();
        break;
      case "finish":
        // A live document gets this when the user sets a control in the one that it replaces.
        if (isLive) whenDrawn(() => takeFromPreview(message.saved.fields));
        else runEach(document.close, () => openInert(message.saved), drawn);
        break;
      case "libraries":
        if (isLive) answerLoad(message.request, attachment as Loaded);
        else applyPreviewStyles(attachment as PreviewStyles);
        break;
      case "answer":
        answerQuestion(message);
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
      case "flush":
        runEach(saveAll, () => send({ type: "flushed" }));
        break;
      case "pick":
        whenDrawn(() => send({ type: "picked", picked: isolated(pick)(message.pointer) ?? null }));
        break;
      case "ping":
        send({ type: "pong" });
        break;
    }
  }

  sendThrough(transport);
  transport.open(isolated(receive));
  // Every later step reads the view. Its followers restyle first, and then measure.
  runEach(
    () => adoptSheets(isLive),
    () => applyView(view),
    defineParts,
    keepSchemeRules,
    followView,
    () => onView(refit),
    () => onView(tidy),
  );
  if (!live) return;

  beginDocument(live.document);
  setUpGuards(narrowConnections, catchDetachedLinks, announceLeaving, deferToUser, ignoreUnloadHandlers);
  let open = async (reveal: () => void): Promise<void> => reveal();
  runEach(
    // Ahead of the watch for faults.
    ignoreRefusals,
    // Ahead of every listener that could stop an event.
    () => announceEvents(transport),
    resumeOnScreen,
    // What the widget's first script may use.
    () => {
      open = prepareOpening(live);
    },
    watchColourReads,
    watchConsole,
    watchResizeObservers,
    watchSteps,
    provideFollowUps,
    pressByKeyboard,
    answerSchemeQueries,
    adaptCanvas,
    // It hides idle resizes from every later listener, ours included.
    steadyViewport,
    watchDocument,
    // What follows the widget's scripts once it is parsed.
    followScripts,
    () => onMutation(tidy),
    provideSandboxShims,
  );
  // The last goes after every shim, since it takes any newer global for a library's.
  if (live.files !== "none") runEach(() => provideLoader(live.files === "written"), holdEarlyOnload);
  // The widget's own `load` listeners run first, and so does a handler that was held.
  let isLoaded = false;
  const loaded = (): void => {
    // The journal's pointer positions are those of the fitted layout.
    runEach(refit);
    if (!isLoaded) open(drawn).catch(drawn);
    isLoaded = true;
  };
  listen("load", () => later(() => allArrived().then(loaded)));
  later(loaded, LOAD_WAIT_MS);
}
