// Widgets that are sound until "Go" is pressed or emptied, and the finding that each must then give.

const go = (action) => `<button onclick="${action}">Go</button>`;

export const STEP_FAULTS = {
  NaN: [
    `<p>Sum</p>\n<p id="o">Step 1</p>${go("o.textContent = 'Total £' + 0 / 0")}`,
    /^bad-value After the user pressed “Go”: .*“Total £NaN” \(line 2\)/,
  ],
  "an emptied field": [
    "<input aria-label=Go value=4 oninput=\"o.textContent = 8 / parseInt(value) + ' each'\"><p id=o>2 each</p>",
    /^bad-value After the user set “Go”/,
  ],
  "a division by zero": [
    `<p id=o>$80</p>${go("o.textContent = '$' + 80 / 0")}`,
    /^bad-value After.*Infinity/,
  ],
  "an overlap": [
    `<p>First label</p><p id=o>Second label</p>${go("o.style.translate = '0 -28px'")}`,
    /^overlapping-text After the user pressed “Go”/,
  ],
  "a label that no longer fits": [
    `<p id=o style="width:60px;overflow:hidden;white-space:nowrap">Short</p>${go("o.append(' and much longer')")}`,
    /^clipped-text After/,
  ],
  "a pressed state that cannot be read": [
    `<p id=o style="color:#fff;background:#036">Chosen</p>${go("o.style.background = '#eee'")}`,
    /^low-contrast After/,
  ],
  "a plain tab with no panel": [
    `<div><button>One</button>${go("one.hidden = true; document.getElementById('two')?.removeAttribute('hidden')")}</div><p id=one>Plan</p><p id=too hidden>List</p>`,
    /^blank After the user pressed “Go”: The tab “Go”.* shows nothing/,
  ],
  "an empty section": [
    "<viz-tabs><section title=One>Plan</section><section title=Go><ul></ul></section></viz-tabs><p>A footnote</p>",
    /^blank After the user pressed “Go”/,
  ],
  "a chart that lost its values": [
    `<viz-chart id=c>x,y\na,1\nb,2</viz-chart>${go("c.rows = [{ x: 'a', y: 0 / 0 }]")}`,
    /^bad-part After/,
  ],
};

export async function takeStep({ widget }) {
  const field = widget.locator("input[aria-label=Go]");
  if ((await field.count()) === 0) return widget.getByText("Go", { exact: true }).last().click();
  await field.click();
  await field.fill("");
}
