// Faults planted in the clean samples: the sample, the finding expected, the text to find and what replaces it.
// `MISSED` marks each that measuring does not find.

const MISSED = true;
const styled = (css) => ["</style>", `${css}</style>`];
const before = (tag, markup) => [tag, markup + tag];

export const PLANTED = [
  ["diagram.svg", "clipped-text", 'x="554" y="58"', 'x="630" y="58"'],
  ["diagram.svg", "clipped-text", 'x="86" y="77"', 'x="10" y="77"'],
  ["diagram.svg", "clipped-text", "0 0 640 270", "0 0 640 220"],
  ["diagram.svg", "clipped-text", 'x="202" y="52"', 'x="202" y="2"'],
  ["diagram.svg", "clipped-text", 'x="330" y="140"', 'x="330" y="340"'],
  ["chinese.svg", "clipped-text", "以雨雪落下", "以雨、雪、冰雹等各种形式落回地面和海洋"],
  ["chinese.svg", "clipped-text", 'x="76" y="134"', 'transform="translate(4 134) rotate(-90)"'],
  ["comparison.html", "clipped-text", ...styled("section{height:82px;overflow:hidden}"), MISSED],
  ["timeline.html", "clipped-text", ...styled("span{width:140px;overflow:hidden;white-space:nowrap}")],
  ["calculator.html", "clipped-text", ...styled("#total{margin-left:-30px}")],

  ["diagram.svg", "overlapping-text", 'x="320" y="77"', 'x="320" y="61"'],
  ["diagram.svg", "overlapping-text", 'x="436" y="52"', 'x="210" y="52"'],
  ["chinese.svg", "overlapping-text", 'x="318" y="160"', 'x="318" y="176"'],
  ["timeline.html", "overlapping-text", ...styled("span{margin-top:-17px}")],
  ["timeline.html", "overlapping-text", ...styled("li{height:14px}"), MISSED],
  ["calculator.html", "overlapping-text", ...styled("#split{position:absolute;top:12px}")],
  ["comparison.html", "overlapping-text", ...styled("dl{grid-template-columns:10px 1fr}dd{text-align:left}")],

  ["diagram.svg", "tiny-text", 'class="ts" x="330"', 'font-size="6" x="330"'],
  [
    "chinese.svg",
    "tiny-text",
    '<g class="c-gray">',
    '<g class="c-gray" transform="translate(200) scale(.4)">',
  ],
  ["timeline.html", "tiny-text", ...styled("time{font-size:.5em}")],
  ["comparison.html", "tiny-text", ...styled(".best{transform:scale(.5)}")],
  ["follow-up.html", "tiny-text", ...styled("td button{font-size:7px}")],

  ["diagram.svg", "low-contrast", 'class="th" x="320" y="58"', 'fill="#fff" x="320" y="58"'],
  ["chinese.svg", "low-contrast", 'class="th" x="76"', 'style="fill:gold" x="76"'],
  ["timeline.html", "low-contrast", ...styled("span{color:#ccc}")],
  ["comparison.html", "low-contrast", ...styled(".best{background:#123}.best h3{color:#345}")],
  ["follow-up.html", "low-contrast", ...styled("td button{background:oklch(.85 .1 90);color:#fff}")],
  ["calculator.html", "low-contrast", ...styled("#total{color:rgb(0 0 0/.15)}")],

  ["comparison.html", "overflow", ...styled(".options{grid-template-columns:repeat(3,340px)}")],
  [
    "timeline.html",
    "overflow",
    "asks DNS",
    `asks <code style="white-space:nowrap">${"a-long-name.".repeat(12)}</code>`,
  ],
  ["diagram.svg", "overflow", "looks in memory", "looks in memory, then on the local disk"],
  ["comparison.html", "overflow", ...styled("h3{white-space:nowrap;font-size:28px}")],

  ["calculator.html", "script-error", "render();", "rendr();"],
  ["calculator.html", "script-error", "const money", "const const money"],
  ["calculator.html", "script-error", 'id="paid"', 'id="payed"'],
  ["follow-up.html", "script-error", ...before("</script>", "Promise.reject(new Error('no data'))")],
  ["chart.html", "script-error", "new Chart(", "new Chart.Bar("],

  ["timeline.html", "blocked-resource", ...before("<ol>", '<img src="https://example.test/a.png">')],
  [
    "timeline.html",
    "blocked-resource",
    ...before("<ol>", '<link rel="stylesheet" href="https://example.test/a.css">'),
  ],
  [
    "calculator.html",
    "blocked-resource",
    ...before("</script>", "fetch('https://example.test/rates').catch(()=>{})"),
  ],
  ["comparison.html", "blocked-resource", ...styled(".best{background:url(https://example.test/a.png)}")],
  [
    "diagram.svg",
    "blocked-resource",
    ...before("</svg>", '<image href="https://example.test/a.png" width="9" height="9"/>'),
  ],

  ["timeline.html", "blank", ...styled("ol{display:none}")],
  ["comparison.html", "blank", ...styled(".options{opacity:0}")],
  ["timeline.html", "blank", "</style>", ""],
  ["diagram.svg", "blank", "</defs>", ""],
  ["chart.html", "blank", ...before("<canvas", "<style>body{height:0;overflow:hidden}</style>"), MISSED],
];

/** Things that look like faults to a naive check, and to no reader. */
export const HARMLESS = {
  "a hidden tab": "<p>one</p><div hidden><p style='font-size:4px;color:#fff'>two</p></div>",
  "a closed panel": "<p>one</p><div style='max-height:0;overflow:hidden'><p>two</p></div>",
  "a scrolling table":
    "<div style='overflow-x:auto'><p style='width:2000px;text-align:right'>far</p>near</div>",
  "an ellipsis": `<p style="width:80px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">${"long ".repeat(20)}</p>`,
  "a marquee": `<style>@keyframes m{to{translate:-100%}}</style><div style="overflow:hidden;width:90px"><p style="white-space:nowrap;animation:m 9s infinite">${"news ".repeat(20)}</p></div>`,
  "a fade in": "<style>@keyframes f{from{opacity:0}}</style><p style='animation:f .6s'>text</p>",
  "text moved by a script": `<svg viewBox="0 0 600 40"><text id=t y=20>moving label</text></svg><p></p><script>setInterval(()=>t.setAttribute('x',-40-performance.now()/90%30),16)</script>`,
  "text for screen readers":
    "<p>one<span style='position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)'>two</span></p>",
  "a disabled button": "<button disabled style='color:#ccc'>off</button>",
  "an open menu":
    "<p>under the menu</p><div style='position:absolute;top:0;background:#eee;padding:2px 30px 20px 0'>menu item</div>",
  "a card that flips":
    "<style>p{position:absolute;top:0;backface-visibility:hidden}</style><div style='height:40px'><p>question</p><p style='transform:rotateY(180deg)'>the answer</p></div>",
  "a table that is too wide, and so scrolls": "<table style='min-width:1000px'><tr><td>a<td>b</table>",
  "a halo": "<p style='color:#fff;text-shadow:0 0 3px #000'>text</p>",
  "a subscript": "<p style='font-size:10px'>H<sub>2</sub>O</p>",
  "white on a gradient": "<p style='background:linear-gradient(navy,black);color:#fff'>text</p>",
  "the onload habit": `<p id=p></p><script src="https://cdnjs.cloudflare.com/ajax/libs/d3/7.8.5/d3.min.js" onload="init()"></script><script>function init(){p.append('x')}if(window.d3)init()</script>`,
};
