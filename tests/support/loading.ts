// Every way in which a widget loads a file. Each puts 3 into the element `o`.

export const CDN = "https://cdn.jsdelivr.net/npm";
export const D3 = `${CDN}/d3@7`;
/** What an MCP host allows a widget, and what the card itself needs. */
export const INLINE_ONLY = `/?csp=${encodeURIComponent(
  "default-src 'self'; script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:",
)}`;
export const module = (text) => `<script type=module>${text}</script>`;
export const SUM = "o.append(d3.sum([1,2]))";

export const WAYS = {
  "a tag": `<script src="${D3}"></script><script>${SUM}</script>`,
  "a deferred tag, after the parser": `<script defer src="${D3}" onload="o.append(d3.sum(n))"></script><script>n=[1,window.d3?0:2]</script>`,
  "a tag made by script": `<script>s=document.createElement('script');s.setAttribute('src','${D3}');s.onload=()=>${SUM};s.onerror=()=>o.append('!');document.head.append(s)</script>`,
  "an address put together later": `<script>setTimeout(()=>{s=document.createElement('script');s.src='https://unpkg.com/'+'d'+3;s.onload=()=>${SUM};document.body.append(s)})</script>`,
  "document.write": `<script>window.d3||document.write('<script src="${D3}"><\\/script>')</script><script>${SUM}</script>`,
  "a namespace import": module(`${SUM}\nimport * as d3 from "${D3}/+esm"`),
  "named imports": module(
    `import {sum as total,\nmax} from 'https://esm.sh/d3';o.append(total([1,max([2])]))`,
  ),
  "an import map": `<script type=importmap>{"imports":{"plot":"https://esm.sh/d3@7"}}</script>${module(`import * as d3 from 'plot';${SUM}`)}`,
  "import() in a classic script": `<script>import('${D3}/+esm').then(d3=>${SUM})</script>`,
  "import() of a computed name": module(`const d3=await import(['https://esm.sh','d3'].join('/'));${SUM}`),
  "import() in a handler": `<img src="data:," onerror="import('${D3}/+esm').then(d3=>${SUM})">`,
  "a module made by script": `<script>s=document.createElement('script');s.type='module';s.text='import * as d3 from "https://esm.sh/d3";${SUM}';document.head.append(s)</script>`,
  "a module made by script, through the import map": `<script type=importmap>{"imports":{"plot":"https://esm.sh/d3@7"}}</script><script>s=document.createElement('script');s.type='module';s.text='import * as d3 from "plot";${SUM}';document.head.append(s)</script>`,
  "a stylesheet, before the next script": `<link rel=stylesheet href="${CDN}/katex/dist/katex.min.css"><i id=k class=katex></i><script>o.append(/KaTeX/.test(getComputedStyle(k).fontFamily)?3:0)</script>`,
  "@import": `<style>@import url("${CDN}/katex/dist/katex.min.css");</style><i id=k class=katex></i><script>document.fonts.load('9px KaTeX_Size1').then(f=>o.append(2+f.length))</script>`,
};
