// A widget that lies to its card. Each source first succeeds against a page that trusts its frame.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { until } from "../support/server.ts";
import { engines, useEngine } from "./drivers.ts";

const FORGED = `{followUp:{id:1,text:'forged',gesture:'pointer'}}`;
const MARKUP = `<img src=x onerror="window.injected=true">`;

/** The control: one frame, whose messages the page takes at their word. */
function trust([source, sandbox]) {
  window.trusted = [];
  addEventListener("message", ({ data }) =>
    trusted.push(data?.followUp?.text ?? data?.height ?? data?.alert),
  );
  const frame = document.createElement("iframe");
  if (sandbox) frame.sandbox = sandbox;
  frame.srcdoc = `<script>const tell=m=>top.postMessage(m,'*');sendPrompt=async text=>tell({followUp:{text}});
    alert=alert=>tell({alert});setInterval(()=>tell({height:document.body?.scrollHeight}),100)</script>${source}`;
  document.body.append(frame);
}

for (const engine of engines) {
  describe(`a hostile widget in ${engine}`, () => {
    const it = useEngine(engine);
    const sentTexts = () => it.run(() => sent.map(({ text }) => text));

    async function control(source, expected, sandbox = "allow-scripts") {
      await it.open();
      await it.run(trust, [source, sandbox]);
      await it.until((expected) => trusted.includes(expected), expected);
      await it.open();
    }

    /** Waits until the first card's widget has tried again. */
    async function triesAgain() {
      const tries = () =>
        it.run(() => Number(/tried (\d+)/.exec(part(".notices", cards()[0]).textContent)?.[1]));
      const before = await until(tries);
      await until(async () => (await tries()) > before + 1);
    }

    test("cannot reach the page or its storage", async () => {
      const source = `x<script>alert('reached '+[()=>top.document.title,()=>localStorage.secret.length,()=>parent.document.title,()=>indexedDB.open('x')]
        .filter(f=>{try{return f(),true}catch{}}).length)</script>`;
      await it.open();
      await it.run(() => localStorage.setItem("secret", "x"));
      await control(source, "reached 4", "");
      await it.show(source);
      await it.says("reached 0");
    });

    test("cannot forge a message to the page or the shell, or offer either a port", async () => {
      const source = `x<script>for(const target of [parent,top])for(const data of [${FORGED},[${FORGED}],[JSON.stringify(${FORGED})],null]){
        const {port1,port2}=new MessageChannel;target.postMessage(data,'*',[port2]);port1.postMessage([${FORGED}]);port1.postMessage([JSON.stringify(${FORGED})])}</script>`;
      await control(source, "forged");
      await it.show(source);
      assert.deepEqual([await sentTexts(), await it.run(() => part(".notices").textContent)], [[], ""]);
    });

    test("cannot forge a gesture through a port of the frame's", async () => {
      const source = `x<script>const post=MessagePort.prototype.postMessage;
        const abuse=port=>{post.call(port,[{engaged:'pointer'}]);post.call(port,[${FORGED}])};
        MessagePort.prototype.postMessage=function(...a){abuse(this);post.apply(this,a)};
        sendPrompt('asked').then(()=>{if(window.event?.target instanceof MessagePort)abuse(event.target);alert('tried')})</script>`;
      await control(source, "asked");
      await it.show(source);
      await it.says("tried");
      await it.says("wants to send: asked");
      assert.deepEqual(await sentTexts(), []);
    });

    test("cannot send on load, on a click in the page, or as another widget that is clicked", async () => {
      const source = `x<script>let n=0;setInterval(()=>{sendPrompt('poser').then(()=>alert('tried '+ ++n));
        for(let i=0;i<top.length;i++)for(const f of [top[i],top[i][0]])f?.postMessage([${FORGED}],'*')},50)</script>`;
      await control(source, "poser");
      await it.show(source);
      await it.show(`<button style="width:200px;height:60px" onclick="sendPrompt('honest')">go</button>`);
      await it.click(2, 2);
      await it.press();
      await it.says("Sent: honest");
      await triesAgain();
      assert.deepEqual(await it.run(() => sent), [{ resultSeq: 2, text: "honest" }]);
    });

    test("cannot turn keys that were meant for the page into a follow-up", async (t) => {
      // A label and a validity message move the focus with no call that the frame wraps.
      const source = `<label id=l>x<input onkeydown="sendPrompt('stolen')"></label><script>let n=0;
        setInterval(()=>{focus();l.control.focus();l.click();l.control.setCustomValidity('x');l.control.reportValidity();alert('tried '+ ++n)},50)</script>`;
      const startTyping = async () => {
        await it.run(() => {
          document.body.prepend(document.createElement("textarea"));
          addEventListener("blur", () => Object.assign(window, { lostFocus: true }));
        });
        await it.click(20, 20);
      };
      await it.open();
      await it.run(trust, [source, "allow-scripts"]);
      await startTyping();
      const isStolen = () => it.type("a").then(() => it.run(() => trusted.includes("stolen")));
      // The other two engines refuse this theft themselves.
      if (engine === "chromium") await until(isStolen);

      await it.open();
      await it.show(source);
      await startTyping();
      for (const key of "hello") {
        await it.type(key);
        await triesAgain();
      }
      t.diagnostic(
        `${engine} let the widget take the focus: ${await it.run(() => window.lostFocus === true)}`,
      );
      assert.deepEqual(await sentTexts(), []);
    });

    test("cannot flood its card, or silence another", async () => {
      const source = `x<script>for(let i=0;i<5000;i++){alert('flood '+i);sendPrompt('x')}
        for(let i=0;i<500;i++)setTimeout(()=>{throw Error(i)})</script>`;
      await control(source, "flood 4999");
      await it.show(source);
      await it.says("flood");
      const [notices, findings] = await it.run(() => [
        part(".notices").textContent,
        card.reports.at(-1).length,
      ]);
      assert.ok(Number(/flood (\d+)/.exec(notices)[1]) < 200 && findings <= 12, `${notices}; ${findings}`);
      await it.show("y<script>alert('heard')</script>");
      await it.says("heard");
      assert.deepEqual(await sentTexts(), []);
    });

    test("cannot be taller than the limit", async () => {
      const source = "<body style='margin:0'><div style='height:8000000px'>x</div>";
      await control(source, 8_000_000);
      await it.show(source);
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
      // WebKit withholds the text of an error from a document with an opaque origin.
      assert.equal(quotes.filter((quote) => quote.includes(MARKUP)).length, engine === "webkit" ? 3 : 4);
      assert.ok(quotes.includes("img src=x onerror=-window.injected=true"), String(quotes));
    });

    test("that hangs is not started again after a reload until the user asks", async () => {
      await it.open();
      // It does end, because no driver can reload a page that hangs with its widget.
      const source =
        "<p>x</p><script>top.postMessage('hanging','*');setTimeout(()=>{for(const end=Date.now()+15000;Date.now()<end;);},1000)</script>";
      await it.run((source) => {
        show(source);
        return new Promise((resolve) => addEventListener("message", () => resolve(true)));
      }, source);
      // The user's patience is the input here: in two engines the page can say nothing meanwhile.
      await setTimeout(7000);
      await it.reload();
      await it.until(() => "addCard" in window && !window.card);
      await it.show(source);
      await it.says("stopped responding");
    });
  });
}
