// Every member of the widget's realm that the runtime replaces or adds, by its path from `window`.
//
// `patch.ts` refuses any other, and `tests/patched.test.ts` compares this list with a real frame.
// Only a live document is patched. A member that the engine lacks is left out.

/** A user may refuse each of these in any page, so a widget is told the same as it would be then. */
export const REFUSED = [
  "navigator.share",
  "navigator.clipboard.read",
  "navigator.clipboard.readText",
  "navigator.locks.request",
  "navigator.mediaDevices.getDisplayMedia",
  "navigator.mediaDevices.getUserMedia",
  "navigator.requestMIDIAccess",
  "navigator.storage.estimate",
  "navigator.storage.getDirectory",
  "navigator.wakeLock.request",
  "screen.orientation.lock",
  "showDirectoryPicker",
  "showOpenFilePicker",
  "showSaveFilePicker",
] as const;

export const PATCHED = [
  // Guards.
  {
    reason: "A link tag or a nested frame could open a connection that no policy covers.",
    members: [
      "HTMLLinkElement.prototype.rel",
      "HTMLLinkElement.prototype.relList",
      "HTMLIFrameElement.prototype.srcdoc",
      "Element.prototype.setAttribute",
      "Element.prototype.setAttributeNS",
      "Attr.prototype.value",
      "Node.prototype.nodeValue",
      "Node.prototype.textContent",
      "XMLHttpRequest.prototype.response",
      "XMLHttpRequest.prototype.responseXML",
    ],
  },
  {
    reason: "Markup could hold such a tag. Patched only in an engine with no Trusted Types to show it to us.",
    members: [
      "Element.prototype.innerHTML",
      "Element.prototype.outerHTML",
      "Element.prototype.insertAdjacentHTML",
      "Element.prototype.setHTMLUnsafe",
      "ShadowRoot.prototype.innerHTML",
      "ShadowRoot.prototype.setHTMLUnsafe",
      "Document.parseHTMLUnsafe",
      "DOMParser.prototype.parseFromString",
      "Range.prototype.createContextualFragment",
    ],
  },
  {
    reason: "The same, and a script that is written so is answered from the card's files.",
    members: ["Document.prototype.write", "Document.prototype.writeln"],
  },
  {
    reason: "A blocked navigation would destroy the widget, so the card offers the link or the file.",
    members: [
      "open",
      "HTMLAnchorElement.prototype.click",
      "HTMLAnchorElement.prototype.dispatchEvent",
      "HTMLFormElement.prototype.submit",
    ],
  },
  {
    reason: "A host's policy may forbid fetching a blob, so downloads and workers look it up by its address.",
    members: ["URL.createObjectURL", "URL.revokeObjectURL"],
  },
  {
    reason: "It would hold up the page's navigation with a dialog. `addEventListener` passes over it too.",
    members: ["onbeforeunload"],
  },
  {
    reason: "They would take the focus or scroll the chat, so they wait for a gesture.",
    members: [
      "focus",
      "HTMLElement.prototype.focus",
      "SVGElement.prototype.focus",
      "HTMLInputElement.prototype.select",
      "HTMLTextAreaElement.prototype.select",
      "Element.prototype.scrollIntoView",
      "HTMLDialogElement.prototype.show",
      "HTMLDialogElement.prototype.showModal",
    ],
  },

  // Replay. It is frozen: add nothing here.
  {
    reason: "A replay gives the times and the random numbers that the user got.",
    members: [
      "Date",
      "Date.now",
      "Date.prototype.constructor",
      "performance.now",
      "Math.random",
      "crypto.randomUUID",
    ],
  },
  {
    reason:
      "A replay runs the same tasks with no waiting, a hang is blamed on one, and frames wait off screen.",
    members: [
      "setTimeout",
      "setInterval",
      "clearTimeout",
      "clearInterval",
      "requestAnimationFrame",
      "cancelAnimationFrame",
    ],
  },
  {
    reason:
      "Only what the widget listens for is recorded, made reachable by keyboard, or left to follow the theme.",
    members: ["EventTarget.prototype.addEventListener", "MediaQueryList.prototype.addListener"],
  },
  {
    reason: "A replay must not copy, capture the pointer or make a sound.",
    members: [
      "Clipboard.prototype.write",
      "Clipboard.prototype.writeText",
      "Document.prototype.execCommand",
      "Element.prototype.setPointerCapture",
      "Element.prototype.releasePointerCapture",
      "HTMLMediaElement.prototype.play",
      "SpeechSynthesis.prototype.speak",
      "AudioScheduledSourceNode.prototype.start",
      "AudioScheduledSourceNode.prototype.stop",
      "AudioBufferSourceNode.prototype.start",
    ],
  },
  {
    reason: "A replay never takes the real focus, but the widget may ask where it is.",
    members: ["document.activeElement"],
  },

  // What a plain page has and a sandboxed frame lacks.
  {
    reason: "The browser's own throw in a sandboxed frame.",
    members: ["localStorage", "sessionStorage", "document.cookie", "caches", "navigator.serviceWorker"],
  },
  {
    reason:
      "A dialog needs a gesture, its answer is replayed, and the card shows one that the browser cannot.",
    members: ["alert", "confirm", "prompt"],
  },
  {
    reason: "The browser's history is shared with the host page, and refuses most addresses.",
    members: [
      "history.pushState",
      "history.replaceState",
      "history.go",
      "history.back",
      "history.forward",
      "history.state",
      "history.length",
    ],
  },
  {
    reason: "The card goes fullscreen in the frame's place.",
    members: [
      "Element.prototype.requestFullscreen",
      "Element.prototype.webkitRequestFullscreen",
      "Element.prototype.webkitRequestFullScreen",
      "Document.prototype.exitFullscreen",
      "Document.prototype.webkitExitFullscreen",
      "document.fullscreenElement",
      "document.fullscreenEnabled",
      "document.webkitFullscreenElement",
      "document.webkitFullscreenEnabled",
    ],
  },
  {
    reason:
      "A nested frame has another origin, so the widget writes to a copy that is shown without scripts.",
    members: [
      "HTMLIFrameElement.prototype.setAttribute",
      "HTMLIFrameElement.prototype.contentWindow",
      "HTMLIFrameElement.prototype.contentDocument",
    ],
  },
  {
    reason: "The frame allows only its own policy for Trusted Types, and libraries such as Lit make one.",
    members: ["TrustedTypePolicyFactory.prototype.createPolicy"],
  },
  {
    reason: "A worker inherits the demand for Trusted Types without the policy that meets it.",
    members: ["Worker"],
  },
  {
    reason: "A chat that is served over plain HTTP has none. Patched only there.",
    members: ["navigator.clipboard"],
  },
  {
    reason: "The sandbox denies them. The card says so, and the widget is not blamed.",
    members: ["print", "Element.prototype.requestPointerLock", ...REFUSED],
  },

  // Theme, layout and the report.
  {
    reason: "A widget that copies one of the theme's colours must be redrawn for another theme.",
    members: ["getComputedStyle"],
  },
  {
    reason: "Not every engine passes the card's colour scheme down to a frame.",
    members: ["matchMedia"],
  },
  {
    reason: "Models pass theme variables to a canvas, which would draw them black.",
    members: [
      "CanvasRenderingContext2D.prototype.fillStyle",
      "CanvasRenderingContext2D.prototype.strokeStyle",
      "CanvasRenderingContext2D.prototype.shadowColor",
      "CanvasRenderingContext2D.prototype.font",
      "CanvasGradient.prototype.addColorStop",
    ],
  },
  {
    reason: "It tells which canvases are in use, and keeps what WebGL drew for a picture.",
    members: ["HTMLCanvasElement.prototype.getContext"],
  },
  {
    reason: "The frame's height follows its content, so content that is sized from it would grow for ever.",
    members: ["innerHeight", "document.documentElement.clientHeight"],
  },
  {
    reason: "In WebKit, the harmless error of an observer's loop can be told from others only by its time.",
    members: ["ResizeObserver"],
  },
  {
    reason: "An error that a widget only logs belongs in the report.",
    members: ["console.error", "console.warn", "console.log"],
  },

  // Only where the source has been linked.
  {
    reason: "A widget has no network, so its requests are answered from the card's files.",
    members: [
      "fetch",
      "XMLHttpRequest.prototype.open",
      "XMLHttpRequest.prototype.send",
      "HTMLImageElement.prototype.src",
    ],
  },
  {
    reason: "The labels on a chart's canvas are measured like any other text.",
    members: [
      "CanvasRenderingContext2D.prototype.fillText",
      "CanvasRenderingContext2D.prototype.strokeText",
      "CanvasRenderingContext2D.prototype.clearRect",
    ],
  },

  // Globals of our own.
  {
    reason: "A widget declares its state through it, and reads its data.",
    members: ["inlay"],
  },
  {
    reason: "Widgets call them, as they would in other chats.",
    members: ["sendPrompt", "dshWidget", "__widgetSendMessage", "openLink"],
  },
  {
    reason: "The linker rewrites a page's tags and imports into calls to it.",
    members: ["__inlay"],
  },
] as const;

/** Globals that are deleted: WebRTC sends data past every policy, and XSLT makes markup that no guard sees. */
export const REMOVED = /^(webkit|moz)?RTC|^XSLTProcessor\b/;

export type Member = (typeof PATCHED)[number]["members"][number];
