// Small versions of what other renderers do. Each gets decoded text for free, which Inlay does not.

import { readFileSync } from "node:fs";

const morphdom = readFileSync("node_modules/morphdom/dist/morphdom-umd.min.js", "utf8");
const frame = (script: string, handle: string): string =>
  `<!doctype html><body><div id=root></div><script>${script};onmessage=({data,ports})=>{ports[0].onmessage=({data})=>{
    if(data===null)requestAnimationFrame(()=>setTimeout(()=>ports[0].postMessage(0)));else{${handle}}}}</script>`;

/** `whole` says whether an update carries the whole prefix, or only what is new. */
export const BASELINES: Record<string, { srcdoc: string; whole: boolean }> = {
  floor: {
    srcdoc: frame(
      "let open",
      "if(!open)document.open(),document.write('<!doctype html>'),open=1;document.write(data)",
    ),
    whole: false,
  },
  morphdom: {
    srcdoc: frame(morphdom, "const next=root.cloneNode();next.innerHTML=data;morphdom(root,next)"),
    whole: true,
  },
  innerHTML: { srcdoc: frame("", "root.innerHTML=data"), whole: true },
};
