// What a pointer can do in a card, the keyboard can.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useChat } from "./support/browser.ts";
import { until } from "./support/server.ts";

const open = useChat();

test("whatever takes a click is reached and pressed once, and keeps the role that it needs", async () => {
  const page = await open();
  const card = await page.show(`<style>li,.hand{cursor:pointer}</style>
    <div id=a onclick="log(id)"><b>attribute</b></div><span id=b>listener</span>
    <ul><li id=c>delegated</li></ul><table><tr><td id=d onclick="log(id)">cell</td></tr></table>
    <div id=wrapper><button id=e>real</button></div>
    <div id=f class=hand onclick="log(id)">tile <a id=g href="#a">link</a></div>
    <label id=h>styled<input type=checkbox hidden onchange="log('h')"></label><output></output>
    <script>const log = (id) => document.querySelector("output").append(id);
    b.addEventListener("click", () => log("b"));
    for (const outer of [wrapper, c.parentNode]) outer.addEventListener("click", (event) => log(event.target.id));
    </script>`);
  const stops = await card.inside(() =>
    [...document.querySelectorAll("[tabindex],[role]")].map(({ id, role }) => `${id}:${role}`),
  );
  assert.deepEqual(stops, ["a:button", "b:button", "c:null", "d:null", "f:null", "h:null"]);
  await card.button("More actions").focus();
  let pressed = "";
  for (const [index, id] of [..."abcdefgh"].entries()) {
    await page.keyboard.press("Tab");
    await card.widget.locator(`#${id}:focus`).waitFor();
    if (id === "g") continue;
    await page.keyboard.press(index % 2 ? "Space" : "Enter");
    pressed += id;
    await until(async () => (await card.widget.locator("output").textContent()) === pressed);
  }
});

test("a root that listens for its children is no button, before or after it is filled", async () => {
  const page = await open();
  const card = await page.show(`<div id=root>Loading</div><div id=list>Empty</div><script>
    for (const type of ["click", "submit"]) root.addEventListener(type, () => {});
    list.onclick = () => { list.innerHTML = "<button>Row</button>" }</script>`);
  const stops = () =>
    card.inside(() => [...document.querySelectorAll("[tabindex],[role]")].map(({ id }) => id));
  assert.deepEqual(await stops(), ["list"]);
  await card.widget.getByText("Empty").click();
  await until(async () => (await stops()).length === 0);
});

test("a widget's own Enter does not also press what was last clicked", async () => {
  const page = await open();
  const card = await page.show(`<div onclick="out.append(7)">seven</div><p id=out></p>
    <script>onkeydown = ({ key }) => key === "Enter" && setTimeout(() => out.append("="), 20)</script>`);
  await card.widget.getByText("seven").click();
  await page.keyboard.press("Enter");
  assert.equal(await card.widget.getByText("=").textContent(), "7=");
});

test("in fullscreen, Tab and Shift+Tab go round the card", async () => {
  const page = await open();
  await page.show("<button>before</button>");
  const card = await page.show("<button>one</button><button>two</button>");
  await page.show("<button>after</button>");
  await card.button("Fullscreen").press("Enter");
  await card.button("Exit fullscreen").waitFor();
  const own = ["Test", "View source", "Exit fullscreen", "More actions"].map((name) => card.button(name));
  const round = [...own, card.widget.getByText("one"), card.widget.getByText("two")];
  let at = 2;
  for (const [key, step] of [
    ["Tab", 1],
    ["Shift+Tab", round.length - 1],
  ]) {
    for (const _ of round) {
      await page.keyboard.press(key);
      at = (at + step) % round.length;
      await until(() => round[at].evaluate((node) => node.matches(":focus")));
    }
  }
});
