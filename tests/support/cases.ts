// Widgets that are broken in ways that raise no uncaught error, and sound ones that look broken.

import { readFileSync } from "node:fs";

const input = (name) => readFileSync(`tests/inputs/report/${name}`, "utf8");
export const tag = (path) => `<script src="https://cdn.jsdelivr.net/npm/${path}"></script>`;
const chart = (config, style = "height:200px", more = "") =>
  `<div style="position:relative;${style}"><canvas id=c></canvas></div>${tag("chart.js")}${more}<script>new Chart(c,${config})</script>`;
const echarts = (option, style = "height:240px") =>
  `<div id=e style="${style}"></div>${tag("echarts")}<script>echarts.init(e).setOption(${option})</script>`;
const vega = (spec) =>
  `<div id=v></div>${["vega@5", "vega-lite@5", "vega-embed@6"].map(tag).join("")}<script>vegaEmbed('#v',${spec}).catch(console.error)</script>`;
const katex = (formula) =>
  `<p id=p></p><link rel=stylesheet href="https://cdn.jsdelivr.net/npm/katex/dist/katex.min.css">${tag("katex")}\n<script>katex.render(String.raw\`${formula}\`,p,{throwOnError:false})</script>`;
const drawing = (parts) => `<svg viewBox="0 0 680 100">${parts}</svg>`;
const NAMES = "Array.from({length:40},(_,n)=>'Department '+n)";
const FILL = "options:{maintainAspectRatio:false}";
const BARS = "xAxis:{type:'category',data:['a','b']},yAxis:{}";
const ROWS = "data:{values:[{a:'x',b:1}]}";

/** The source, and what its first fault must read as: the code, a colon and the message. */
export const BROKEN = {
  "Mermaid's parse error": [
    input("mermaid-syntax.html"),
    /^library-error: Mermaid: .*brackets.* at line 2: A\[Start/,
  ],
  "a Mermaid error that is caught": [
    `<p>Flow</p>${tag("mermaid")}<script>mermaid.render('m','graph TD;A--').catch(()=>{})</script>`,
    /^library-error: Mermaid: /,
  ],
  "KaTeX's parse error": [katex("\\frac{1}{2"), /^library-error: KaTeX: ParseError.* at line 2/],
  "a command that KaTeX lacks": [
    katex("x=\\fract{1}{2}"),
    /^library-error: KaTeX: Undefined control sequence: \\fract/,
  ],
  "MathJax's error": [
    `<p>\\(x^a^b\\)</p>${tag("mathjax@3/es5/tex-mml-chtml.js")}`,
    /^library-error: MathJax: Double exponent/,
  ],
  "a series type that ECharts lacks": [
    echarts(`{${BARS},series:[{type:'column',data:[1,2]}]}`),
    /^library-error: ECharts: .*“column”/,
  ],
  "Vega's error": [vega(`{${ROWS},mark:'column'}`), /^library-error: Vega: /],
  "a caught error": [
    input("caught-error.html"),
    /^script-error: Caught and logged: ReferenceError: draw is not defined at line 1/,
  ],
  "an error that is logged as a warning": [
    "<p>x</p>\n<script>try{null.x}catch(e){console.warn('failed',e)}</script>",
    /^script-error: Caught and logged: failed TypeError.* at line 2/,
  ],
  "a sum in an attribute": [
    drawing('<text y="20">a</text>\n<rect x="50+20" width="9" height="9"/>'),
    /^bad-attribute: .*“x="50\+20"” \(line 2\) on a <rect>/,
  ],
  "a negative height": [
    drawing('<text y="20">a</text><rect width="9" height="-9"/>'),
    /^bad-attribute: .*height="-9"/,
  ],
  "a path with NaN": [
    `<div>${drawing('<text y="20">a</text><path id="p"/>')}</div><script>p.setAttribute('d','M0,0L'+0/0+',5')</script>`,
    /^bad-attribute: .*M0,0LNaN/,
  ],
  "a variable that does not exist": [
    drawing('<rect width="9" height="9" fill="var(--color-accent)"/>'),
    /^bad-attribute: .*--color-accent/,
  ],
  "a bar of no width": [
    "<div id=o></div><script>o.innerHTML='<p style=width:'+0/0+'%>a</p>'</script>",
    /^bad-attribute: .*NaN%/,
  ],
  "a bad transform": [
    drawing('<text y="20" transform="rotate(45deg">a</text>'),
    /^bad-attribute: .*transform/,
  ],
  NaN: [input("nan.html"), /^bad-value: A script put NaN on screen: “\$NaN for undefined/],
  "undefined, in a script that tests for it": [
    "<p id=o></p><script>if(typeof x==='undefined')o.textContent=''+window.x</script>",
    /^bad-value: .*undefined/,
  ],
  "a bad date in a field": [
    "<input id=o><script>o.value=new Date('soon')</script>",
    /^bad-value: .*Invalid Date/,
  ],
  "an object on an axis": [
    chart(`{type:'bar',data:{labels:[''+{},'b'],datasets:[{label:'n',data:[1,2]}]},${FILL}}`),
    /^bad-value: .*\[object Object\].*drawn by Chart.js/,
  ],
  "a legend with no name": [
    chart(`{type:'bar',data:{labels:['a','b'],datasets:[{data:[1,2]}]},${FILL}}`),
    /^bad-value: .*undefined.*drawn by Chart.js/,
  ],
  "Chart.js with no data": [
    input("chart-without-data.html"),
    /^empty-chart: The chart “#c”.*no data: .*“Revenue”/,
  ],
  "Chart.js with no height": [
    `<p>Sales</p>${chart(`{type:'bar',data:{labels:['a'],datasets:[{label:'n',data:[1]}]},${FILL}}`, "height:0;overflow:hidden")}`,
    /^empty-chart: .*has no height/,
  ],
  "ECharts with no data": [
    echarts(`{${BARS},series:[{type:'bar',data:[undefined,undefined]}]}`),
    /^empty-chart: .*ECharts.*no data/,
  ],
  "ECharts with no height": [
    `<p>Sales</p>${echarts(`{${BARS},series:[{type:'bar',data:[1,2]}]}`, "")}`,
    /^empty-chart: .*has no height/,
  ],
  "Vega with a wrong field": [
    vega(`{${ROWS},mark:'bar',encoding:{x:{field:'a'},y:{field:'B',type:'quantitative'}}}`),
    /^empty-chart: .*Vega.*no data/,
  ],
  "upright ticks that collide": [
    chart(
      `{type:'bar',data:{labels:${NAMES},datasets:[{label:'n',data:[1]}]},options:{maintainAspectRatio:false,scales:{x:{ticks:{autoSkip:false,maxRotation:0}}}}}`,
    ),
    /^overlapping-text: .*Department.*drawn by Chart.js/,
  ],
  "slanted ticks that collide": [
    echarts(
      `{xAxis:{data:${NAMES}.flatMap(n=>[n,n+'b']),axisLabel:{interval:0,rotate:20}},yAxis:{},series:{type:'bar',data:[1]}}`,
    ),
    /^overlapping-text: .*Department.*drawn by ECharts/,
  ],
  "a connector through a label": [input("arrow-through-label.svg"), /^crossed-text: .*“Gateway” \(line 1\)/],
  "content above the frame": [input("centred-top-cut.html"), /^clipped-text: The label “First”.* at the top/],
  "an unclosed script": [
    input("unclosed-script.html"),
    /^script-error: A script has no <\/script>.* at line 1/,
  ],
  "a handler with no function": [
    '<p>x</p>\n<button onclick="calcTotal()">go</button><script>function calculate(){}</script>',
    /^script-error: The handler “calcTotal\(\)” \(line 2\) uses calcTotal/,
  ],
  "a handler whose function is in a module": [
    '<button onclick="go()">go</button><script type=module>function go(){}</script>',
    /^script-error: The handler/,
  ],
};

/** None of these has a finding of any kind. */
export const SOUND = {
  "a dimmed step": input("dimmed-step.html"),
  "scrollers side by side": input("side-by-side-scrollers.html"),
  "a web font": input("web-font.html"),
  "a scale of variables": input("echarts-variable-scale.html"),
  "a node as the guidelines draw it": input("guideline-node.svg"),
  "prose about NaN": `<p><code>NaN</code> is not equal to NaN, and a missing key is undefined.</p><p id=o></p>
    <script>o.textContent="typeof NaN is 'number'; "+2+" things are undefined here"</script>`,
  "a lesson that computes NaN":
    "<p>NaN is what 0/0 gives: <b id=o></b></p><script>o.textContent=0/0</script>",
  "a Mermaid label on its lifeline": `<pre class=mermaid>sequenceDiagram\nA->>A: Check the password</pre>${tag("mermaid")}`,
  "a handler that calls a const": '<button onclick="go()">go</button><script>const go=()=>{}</script>',
  "a warning":
    "<p>x</p><script>console.warn('slow');console.error('Warning: each child needs a key')</script>",
  "a label on its own patch over a connector": drawing(
    '<path class="arr" d="M9 50H600"/><rect x="280" y="38" width="60" height="24" class="box"/><text class="t" x="310" y="55" text-anchor="middle">yes</text>',
  ),
  "a label on a grid line": drawing(
    '<line x2="600" y1="50" y2="50" stroke="var(--color-border-tertiary)"/><text x="99" y="55">Revenue</text>',
  ),
  "attributes that only look odd": drawing(
    '<text x="9 20 30" y="2em">abc</text><rect width="50%" height="1e1" rx=".5"/><path d="M0 0a1 1 0 011 1z"/>',
  ),
  "a chart in a closed tab": `<p>x</p><div hidden>${chart(`{type:'bar',data:{labels:['a'],datasets:[{label:'n',data:[1]}]},${FILL}}`)}</div>`,
  "a chart with many ticks": chart(
    `{type:'line',data:{labels:${NAMES},datasets:[{label:'n',data:[1,null,3]}]},${FILL}}`,
  ),
  "a scrolled-out label on its scroller's fill": `<div style="width:99px;overflow:auto;white-space:nowrap;background:#123;color:#fff">${"<b>word</b> ".repeat(30)}</div>`,
};
