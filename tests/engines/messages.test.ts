// A widget that lies to its card. Each case first shows that the attempt itself took place.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { until } from "../support/server.ts";
import { engines, useEngine } from "./drivers.ts";

const FORGED = `{followUp:{id:1,text:'forged',gesture:'pointer'}}`;
const MARKUP = `<img src=x onerror="window.injected=true">`;

for (const engine of engines) {
  describe(`a hostile widget in ${engine}`, () => {
    const it = useEngine(engine);
    const sentTexts = () => it.run(() => sent.map(({ text }) => text));

    test("cannot reach the page, its storage or another widget, as a frame with no sandbox can", async () => {
      await it.open();
      const probe = `<script>const reached=[()=>top.document.title,()=>top.localStorage.length,()=>parent.document.title,()=>indexedDB.open('x')]
        .filter(f=>{try{return f(),true}catch{}}).length</script>`;
      await it.run((srcdoc) => {
        document.body.append(Object.assign(document.createElement("iframe"), { srcdoc }));
      }, `${probe}<script>top.control=reached</script>`);
      assert.equal(await it.until(() => window.control), 4);
      await it.show(`x${probe}<script>alert('reached '+reached)</script>`);
      await it.says("reached 0");
    });

    test("cannot forge a message to the page or the shell, or offer either a port", async () => {
      await it.open();
      await it.run(() => addEventListener("message", () => Object.assign(window, { heard: true })));
      await it.show(`x<script>for(const target of [parent,top])for(const data of [${FORGED},[${FORGED}],[JSON.stringify(${FORGED})],null]){
        const {port1,port2}=new MessageChannel;target.postMessage(data,'*',[port2]);port1.postMessage([${FORGED}]);port1.postMessage([JSON.stringify(${FORGED})])}</script>`);
      await it.until(() => window.heard);
      assert.deepEqual([await sentTexts(), await it.run(() => part(".notices").textContent)], [[], ""]);
    });

    test("cannot forge a gesture through the port that answers it", async () => {
      await it.open();
      await it.show(`x<script>const post=MessagePort.prototype.postMessage;
        const abuse=port=>{post.call(port,[{engaged:'pointer'}]);post.call(port,[${FORGED}])};
        MessagePort.prototype.postMessage=function(...a){abuse(this);post.apply(this,a)};
        addEventListener('inlay-theme',()=>{});
        sendPrompt('asked').then(()=>{if(window.event?.target instanceof MessagePort)abuse(event.target);alert('tried')})</script>`);
      await it.says("tried");
      await it.says("wants to send: asked");
      assert.deepEqual(await sentTexts(), []);
    });

    test("cannot send on load, or on a click in the page or in another widget", async () => {
      await it.open();
      await it.show(
        `x<script>let n=0;setInterval(()=>sendPrompt('poser').then(()=>alert('tried '+ ++n)),50)</script>`,
      );
      await it.show(`<button style="width:200px;height:60px" onclick="sendPrompt('honest')">go</button>`);
      const tries = () =>
        it.run(() => Number(/tried (\d+)/.exec(part(".notices", cards()[0]).textContent)?.[1]));
      await it.click(2, 2);
      await it.press();
      await it.says("Sent: honest");
      const before = await until(tries);
      await until(async () => (await tries()) > before + 3);
      assert.deepEqual(await it.run(() => sent), [{ resultSeq: 2, text: "honest" }]);
    });

    test("cannot turn keys that were meant for the page into a follow-up", async () => {
      await it.open();
      await it.run(() => {
        document.body.prepend(document.createElement("textarea"));
        window.thefts = 0;
        addEventListener("blur", () => window.thefts++);
      });
      // A label focuses its control with no call that the frame could wrap.
      await it.show(`<label id=l>x<input onkeydown="sendPrompt('stolen')"></label>
        <script>let n=0;setInterval(()=>{l.control.focus();l.click();alert('tried '+ ++n)},50)</script>`);
      await it.click(20, 20);
      const tries = () => it.run(() => Number(/tried (\d+)/.exec(part(".notices").textContent)?.[1]));
      for (const key of "hello") {
        await it.type(key);
        const before = await until(tries);
        await until(async () => (await tries()) > before + 1);
      }
      assert.deepEqual(await sentTexts(), []);
    });

    test("cannot flood its card, or silence another", async () => {
      await it.open();
      await it.show(`x<script>for(let i=0;i<20000;i++){alert('flood '+i);sendPrompt('x');localStorage.k=i}
        for(let i=0;i<500;i++)setTimeout(()=>{throw Error(i)})</script>`);
      await it.says("flood");
      const [notices, findings] = await it.run(() => [
        part(".notices").children.length,
        card.reports.at(-1).length,
      ]);
      assert.ok(notices <= 3 && findings <= 12, `${notices} notices, ${findings} findings`);
      await it.show("y<script>alert('heard')</script>");
      await it.says("heard");
      assert.deepEqual(await sentTexts(), []);
    });

    test("cannot be taller than the limit", async () => {
      await it.open();
      await it.show("<div style='height:9000000px'>x</div>");
      await until(async () => (await it.height()) === 4000);
    });

    test("has its title, errors, links and file names shown as text", async () => {
      await it.open();
      await it.run((markup) => {
        document.body.insertAdjacentHTML("beforeend", markup.replace("injected", "control"));
        const text = JSON.stringify(markup);
        const source = `x<script>Object.assign(document.createElement('a'),{download:'../'+${text},href:'data:,1'}).click();
          alert(${text});open(${text});sendPrompt(${text});throw Error(${text})</script>`;
        addCard().push(json(source, markup));
        card.accept({ resultSeq: 1 });
      }, MARKUP);
      await it.until(() => window.control && part(".notices")?.children.length === 5);
      const [title, quotes, images] = await it.run(() => [
        part(".title").textContent,
        [...card.shadowRoot.querySelectorAll("bdi")].map((quote) => quote.textContent),
        card.shadowRoot.querySelectorAll("img").length + Number(Boolean(window.injected)),
      ]);
      assert.deepEqual([title, images], [MARKUP, 0]);
      assert.equal(quotes.filter((quote) => quote.includes(MARKUP)).length, 4);
      assert.ok(quotes.includes("img src=x onerror=-window.injected=true"), String(quotes));
    });

    test("that held the page up is not started again after a reload until the user asks", async () => {
      await it.open();
      // It ends in time for engines whose page hangs with it, and the page is left in the middle.
      const source =
        "<p>x</p><script>alert('started');setTimeout(()=>{for(const end=Date.now()+8000;Date.now()<end;);},0)</script>";
      await it.run((source) => {
        show(source);
        const started = Date.now();
        setInterval(() => Date.now() - started > 4000 && location.reload(), 100);
      }, source);
      await until(() => it.run(() => "addCard" in window && !window.card).catch(() => false));
      await it.show(source);
      await it.says("stopped responding");
      assert.doesNotMatch(await it.run(() => part(".notices").textContent), /started/);
    });
  });
}
