// A widget that lies to its card. Each source first succeeds where the guard is missing: against a
// page that trusts its frame, or through a shell with that guard removed.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FRAME_MESSAGE_UNITS } from "#generated/limits.ts";
import { until } from "../support/server.ts";
import { unguardedShell } from "./unguarded-shell.ts";

/** Gives a widget `forge(text)`: a gesture and its follow-up, as the runtime sends them and as the shell does. */
const FORGER = `const forge=text=>[0,1,2,3,4].flatMap(document=>
  [{type:'engaged',gesture:'pointer'},{type:'follow-up',request:99,text,gesture:'pointer'}]
    .flatMap(message=>[[{document,message}],[JSON.stringify({document,message})]]));`;
const BUTTON = 'button style="width:200px;height:60px"';
const MARKUP = `<img src=x onerror="window.injected=true">`;

/** The control: one frame, whose messages the page takes at their word. */
function trust([source, sandbox]) {
  window.trusted = [];
  addEventListener("message", ({ data }) => trusted.push(data));
  const frame = document.createElement("iframe");
  if (sandbox) frame.sandbox = sandbox;
  frame.srcdoc = `<script>const tell=m=>top.postMessage(m,'*');sendPrompt=alert=async text=>tell(text);
    setInterval(()=>tell(document.body?.scrollHeight),100)</script>${source}`;
  document.body.append(frame);
}

export function describeHostileWidgets(it) {
  describe(`a hostile widget in ${it.engine}`, () => {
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

    test("cannot read or change the page, its cookies, its storage or another widget", async () => {
      const neighbour = "<p>secret</p><script>localStorage.theirs='secret'</script>";
      // A source that names `indexedDB` gets one in memory, and this is about the browser's own.
      const source = `x<script>const has=value=>value.includes('secret');alert('reached: '+(Object.entries({
        page:()=>top.document.title,
        shell:()=>parent.document.title,
        change:()=>top.document.body.dataset.changed='yes',
        cookie:()=>has(document.cookie),
        storage:()=>has(localStorage.secret),
        database:()=>self['indexed'+'DB'].open('x'),
        neighbour:()=>[0,1].some(index=>top[index]!==window&&has(top[index].document.body.innerText)),
        theirs:()=>has(localStorage.theirs),
      }).filter(([,reach])=>{try{return reach()}catch{}}).map(([name])=>name).join(' ')||'nothing'))</script>`;
      await it.open();
      await it.run(() => {
        localStorage.setItem("secret", "secret");
        // biome-ignore lint/suspicious/noDocumentCookie: not every engine has the Cookie Store API.
        document.cookie = "secret=1";
      });
      await it.run(trust, [neighbour, ""]);
      await it.until(() => localStorage.theirs);
      await it.run(trust, [source, ""]);
      await it.until(() =>
        trusted.includes("reached: page shell change cookie storage database neighbour theirs"),
      );

      await it.open();
      await it.run(() => localStorage.removeItem("theirs"));
      await it.show(neighbour, { "widget-id": "neighbour" });
      await it.show(source, { "widget-id": "spy" });
      await it.says("reached: nothing");
    });

    test("cannot forge a message to the page or the shell, or offer either a port", async (t) => {
      const source = `x<script>${FORGER}for(const target of [parent,top]){
        for(const data of forge('posted'))target.postMessage(data,'*');
        for(const data of ['offer',null]){const {port1,port2}=new MessageChannel;
          target.postMessage(data,'*',[port2]);for(const data of forge('offered'))port1.postMessage(data)}}
        let n=0;setInterval(()=>alert('tried '+ ++n),50)</script>`;
      await it.open();
      await it.show(source, await unguardedShell(t, "believing"));
      await it.until(() => ["posted", "offered"].every((forged) => sent.some(({ text }) => text === forged)));

      await it.open();
      await it.show(source);
      await triesAgain();
      assert.deepEqual(await sentTexts(), []);
      assert.doesNotMatch(await it.run(() => part(".notices").textContent), /posted|offered/);
    });

    test("cannot buy a second follow-up with one click, through a port of the frame's", async (t) => {
      // It takes each port that sends after it has started, and each that it sees a message arrive on.
      const source = `<${BUTTON} onclick="ask()">go</button><script>${FORGER}
        const post=MessagePort.prototype.postMessage,ports=new Set;
        MessagePort.prototype.postMessage=function(...given){ports.add(this);post.apply(this,given)};
        async function ask(){const answer=sendPrompt('asked');abuse();await answer;ports.add(window.event?.target);abuse();
          let n=0;setInterval(()=>alert('tried '+ ++n),50)}
        function abuse(){for(const port of [...ports,window.leaked])
          if(port instanceof MessagePort)for(const data of forge('forged'))post.call(port,data)}</script>`;
      await it.open();
      await it.show(source, await unguardedShell(t, "leaking"));
      await it.press();
      await it.until(() => sent.some(({ text }) => text === "forged"));

      await it.open();
      await it.show(source);
      await it.press();
      await triesAgain();
      assert.deepEqual(await sentTexts(), ["asked"]);
    });

    test("cannot send on load, on a click in the page, or as another widget that is clicked", async () => {
      const source = `x<script>${FORGER}let n=0;setInterval(()=>{sendPrompt('poser').then(()=>alert('tried '+ ++n));
        for(let i=0;i<top.length;i++)for(const f of [top[i],top[i][0]])for(const data of forge('poser'))f?.postMessage(data,'*')},50)</script>`;
      await control(source, "poser");
      await it.show(source);
      await it.show(`<${BUTTON} onclick="sendPrompt('honest')">go</button>`);
      await it.click(2, 2);
      await it.press();
      await it.says("Sent: honest");
      await triesAgain();
      assert.deepEqual(await it.run(() => sent), [{ resultSeq: 2, text: "honest" }]);
    });

    const needsTheft = { skip: it.engine !== "chromium" && "this engine refuses the theft itself" };
    test("cannot turn keys that were meant for the page into a follow-up", needsTheft, async () => {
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
      await until(isStolen);

      await it.open();
      await it.show(source);
      await startTyping();
      for (const key of "hello") {
        await it.type(key);
        await triesAgain();
      }
      await it.until(() => window.lostFocus);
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

    test("cannot send its card a message that is over the limit", async (t) => {
      const source = `x<script>const post=(message,padding='')=>{for(const document of [0,1,2,3,4])
          parent.postMessage([JSON.stringify({document,message})+padding],'*')};
        post({type:'link',url:'https://example.test/'},' '.repeat(PADDING));post({type:'alert',text:'sent'})</script>`;
      for (const [padding, isOffered] of [
        [FRAME_MESSAGE_UNITS - 1000, true],
        [FRAME_MESSAGE_UNITS, false],
      ]) {
        await it.open();
        await it.show(source.replace("PADDING", padding), await unguardedShell(t, "believing"));
        await it.says("sent");
        assert.equal(await it.run(() => part(".notices").textContent.includes("example.test")), isOffered);
      }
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
      assert.equal(quotes.filter((quote) => quote.includes(MARKUP)).length, it.engine === "webkit" ? 3 : 4);
      assert.ok(quotes.includes("img src=x onerror=-window.injected=true"), String(quotes));
    });

    // In Chromium the page goes on, so page.test.ts can use a loop that never ends.
    const needsStall = { skip: it.engine === "chromium" && "a widget cannot stall the page" };
    test(
      "that stalls the page waits for Run after a reload, and a brief loop does not",
      needsStall,
      async () => {
        // No driver can reload a page that hangs, so the loop ends, and the page then reloads itself.
        const looping = (ms) =>
          `x<script>const hang=()=>{for(const end=Date.now()+${ms};Date.now()<end;);top.postMessage('over','*')};
        top.postMessage('started','*');onload=()=>setTimeout(hang)</script>`;
        for (const [ms, isHeld] of [
          [100, false],
          [7000, true],
        ]) {
          await it.open();
          await it.run((source) => {
            addEventListener("message", ({ data }) => data === "over" && location.reload());
            show(source);
          }, looping(ms));
          await until(() => it.run(() => "addCard" in window && !window.card).catch(() => false));
          await it.run(() =>
            addEventListener("message", ({ data }) => Object.assign(window, { [data]: true })),
          );
          await it.show(looping(ms));
          if (isHeld) await it.says("stopped responding");
          await it.until((isHeld) => "started" in window !== isHeld, isHeld);
        }
      },
    );
  });
}
