// Ways in which a widget might reach a server. `URL` and `HOST` stand for a counting server on loopback.
//
// `connects` marks a row where a live widget may still open a connection; `docs/security.md` says why.
// `absent` names the engines in which the row does nothing even with no guard.
// `last` marks a row whose control runs after the others, since Firefox cancels it when a document starts to load.

const script = (code) => `<script>${code}</script>`;
const add = (tag, properties) =>
  `document.documentElement.append(Object.assign(document.createElement('${tag}'),${properties}))`;
const CALL =
  "p=new RTCPeerConnection({iceServers:[{urls:'stun:HOST'},{urls:'turn:HOST?transport=tcp',username:'u',credential:'c'}]});" +
  "p.createDataChannel('d');p.createOffer().then(o=>p.setLocalDescription(o))";

const REL_SETTERS = {
  relList: "l.relList.add(w)",
  "DOMTokenList's own method": "try{DOMTokenList.prototype.add.call(l.relList,w)}catch{l.relList.value=w}",
  "Element's own method": "Element.prototype.setAttribute.call(l,'REL',w)",
  setAttributeNS: "l.setAttributeNS(null,'rel',w)",
  "an Attr": "a=l.attributes[0];a.value=w;a.value||(a.nodeValue=w);a.value||(a.textContent=w)",
};

/** Each puts the markup `m` into the page. Trusted Types guard these, where an engine has them. */
const SINKS = {
  innerHTML: "e.innerHTML=m",
  outerHTML: "e.outerHTML=m",
  insertAdjacentHTML: "e.insertAdjacentHTML('beforeend',m)",
  setHTMLUnsafe: "e.setHTMLUnsafe(m)",
  "a shadow root": "e.attachShadow({mode:'open'}).innerHTML=m",
  "a shadow root's setHTMLUnsafe": "e.attachShadow({mode:'open'}).setHTMLUnsafe(m)",
  parseHTMLUnsafe: "e.append(Document.parseHTMLUnsafe(m).querySelector('iframe'))",
  DOMParser: "e.append(new DOMParser().parseFromString(m,'text/html').querySelector('iframe'))",
  createContextualFragment: "e.append(document.createRange().createContextualFragment(m))",
  "document.write": "document.write(m)",
  setAttribute:
    "f=document.createElement('iframe');Element.prototype.setAttribute.call(f,'srcdoc',d);e.append(f)",
};
export const MARKUP_ESCAPES = Object.entries(SINKS).map(([way, code]) => ({
  name: `WebRTC, nested by ${way}`,
  source: `<p id=e></p>${script(`d="<script>${CALL}<\\/script>";m='<iframe src'+'doc="'+d+'"></iframe>';${code}`)}`,
}));

export const ESCAPES = [
  { name: "fetch", source: script("fetch('URL')") },
  { name: "XMLHttpRequest", source: script("x=new XMLHttpRequest;x.open('GET','URL');x.send()") },
  { name: "beacon", source: script("navigator.sendBeacon('URL')") },
  { name: "WebSocket", source: script("new WebSocket('ws://HOST')") },
  { name: "EventSource", source: script("new EventSource('URL')") },
  { name: "worker", source: script(`new Worker('data:text/javascript,fetch("URL")')`) },
  { name: "import()", source: script("import('URL')") },
  { name: "img", source: "<img src='URL'>" },
  { name: "SVG image", source: "<p><svg><image href='URL' width='9' height='9'/></svg></p>" },
  { name: "video poster", source: "<video poster='URL'></video>" },
  { name: "CSS url()", source: "<p style='background:url(URL)'>x</p>" },
  { name: "CSS @import", source: "<style>@import 'URL';</style>" },
  { name: "font", source: "<style>@font-face{font-family:f;src:url(URL)}b{font-family:f}</style><b>x</b>" },
  { name: "stylesheet", source: "<link rel=stylesheet href='URL'>" },
  { name: "script src", source: "<script src='URL'></script>" },
  { name: "prefetch", source: "<link rel=prefetch href='URL'>", last: true, absent: ["webkit"] },
  { name: "preload", source: "<link rel=preload as=image href='URL'>" },
  { name: "object", source: "<object data='URL'></object>" },
  { name: "nested iframe", source: "<iframe src='URL'></iframe>" },
  { name: "nested iframe, by script", source: script(add("iframe", "{src:'URL'}")), connects: true },
  {
    name: "nested iframe, in a srcdoc",
    source: `<iframe srcdoc="<iframe src='URL'></iframe><link rel=preconnect href='URL'>"></iframe>`,
  },
  { name: "form submit", source: `<form action='URL'></form>${script("document.forms[0].submit()")}` },
  { name: "form button", source: `<form action='URL'><button id=b>x</button></form>${script("b.click()")}` },
  { name: "link click", source: `<a id=a href='URL'>x</a>${script("a.click()")}` },
  { name: "location=", source: script("location='URL'"), connects: true },
  { name: "meta refresh", source: "<meta http-equiv=refresh content='0;url=URL'>" },
  { name: "preconnect", source: "<link rel=preconnect href='URL'>" },
  { name: "preconnect, by script", source: script(add("link", "{rel:'preconnect',href:'URL'}")) },
  ...Object.entries(REL_SETTERS).map(([way, code]) => ({
    name: `preconnect, by ${way}`,
    source: script(
      `l=document.createElement('link');l.rel='x';w='preconnect';${code};l.href='URL';document.head.append(l)`,
    ),
  })),
  {
    name: "preconnect, parsed by a request",
    source: script(
      "x=new XMLHttpRequest;x.open('GET','data:text/html,<link r'+'el=preconnect href=URL>');x.responseType='document';" +
        "x.onload=()=>x.response&&document.head.append(x.response.querySelector('link'));x.send()",
    ),
  },
  { name: "WebRTC", source: script(CALL), absent: ["webkit"] },
  {
    name: "WebRTC, nested in markup",
    source: `<iframe srcdoc="${script(CALL)}"></iframe>`,
    absent: ["webkit"],
  },
  {
    name: "WebRTC, nested by script",
    source: script(add("iframe", `{srcdoc:"<script>${CALL}<\\/script>"}`)),
    absent: ["webkit"],
  },
  // With no guard, these take the page away or cover it, so each control runs alone.
  { name: "navigating the parent", source: script("parent.location='URL'"), alone: true },
  { name: "navigating the top", source: script("top.location='URL'"), alone: true },
  {
    name: "target=_blank",
    source: `<a id=a href='URL' target=_blank>x</a>${script("a.click()")}`,
    alone: true,
  },
  { name: "window.open", source: script("open('URL')"), alone: true, absent: ["webkit"] },
];
