// Three engines behind one small interface, each with the process isolation that its users have.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { ADDRESS_BAR_FEATURES } from "../support/browser.ts";
import { freeAddress, serveSite, until } from "../support/server.ts";
import { startWeb } from "../support/web.ts";

const [WIDTH, HEIGHT] = [800, 900];

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `./x` sets the variables, since on macOS a browser is not on the path. */
const PROGRAMS = {
  chromium: process.env.INLAY_CHROMIUM,
  firefox: process.env.INLAY_FIREFOX || onPath("firefox-esr", "firefox"),
  webkit: onPath("Xvfb") && onPath("WebKitWebDriver"),
};
const NEEDS = {
  chromium: "Chromium, at the path in INLAY_CHROMIUM",
  firefox: "Firefox, on the path or at the path in INLAY_FIREFOX",
  webkit: "WebKitWebDriver and Xvfb, on the path",
};

async function drive(options) {
  const defaultViewport = { width: WIDTH, height: HEIGHT };
  const browser = await puppeteer.launch({ ...options, defaultViewport, timeout: 120_000 });
  const [page] = await browser.pages();
  const dialogs = [];
  page.on("dialog", (dialog) => dialogs.push(dialog));
  return {
    /** Answers the browser's next dialog with its default, and gives its question. */
    async answer(isOk) {
      const dialog = await until(() => dialogs.shift());
      await (isOk ? dialog.accept(dialog.defaultValue()) : dialog.dismiss());
      return dialog.message();
    },
    version: await browser.version(),
    goto: (url) => page.goto(url),
    run: (action, argument) => page.evaluate(action, argument),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

/** An ordinary profile with no automation defaults. A private window would never preconnect. */
function chromium({ proxy }) {
  return drive({
    acceptInsecureCerts: Boolean(proxy),
    executablePath: PROGRAMS.chromium,
    ignoreDefaultArgs: true,
    args: [
      "--headless",
      "--no-sandbox",
      "--disable-dev-shm-usage",
      "--disable-background-networking",
      "--disable-popup-blocking",
      "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
      // WebRTC's control must be able to reach loopback, and must announce itself nowhere else.
      "--allow-loopback-in-peer-connection",
      `--disable-features=WebRtcHideLocalIpsWithMdns,${ADDRESS_BAR_FEATURES}`,
      ...(proxy ? [`--proxy-server=https=${proxy.host}`] : []),
      "about:blank",
    ],
  });
}

function firefox({ preferences, proxy }) {
  return drive({
    acceptInsecureCerts: Boolean(proxy),
    browser: "firefox",
    executablePath: PROGRAMS.firefox,
    extraPrefsFirefox: {
      // Puppeteer changes these two from their defaults.
      "fission.webContentIsolationStrategy": 1,
      "network.http.speculative-parallel-limit": 20,
      "media.peerconnection.ice.loopback": true,
      "media.peerconnection.ice.obfuscate_host_addresses": false,
      // Otherwise a prefetch waits until no document in its process is loading, which may be never.
      "network.prefetch-next.aggressive": true,
      ...(proxy && {
        "network.proxy.type": 1,
        "network.proxy.ssl": proxy.hostname,
        "network.proxy.ssl_port": Number(proxy.port),
      }),
      ...preferences,
    },
  });
}

async function webkit({ proxy }) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1200x24", "-nolisten", "tcp"]);
  const [display] = await once(screen.stdout, "data");
  const free = await freeAddress();
  const server = spawn(PROGRAMS.webkit, [`--port=${free.port}`], {
    env: {
      ...process.env,
      DISPLAY: `:${String(display).trim()}`,
      ...(proxy && { https_proxy: proxy.origin }),
    },
    stdio: "ignore",
    detached: true,
  });
  const post = async (path, body) => {
    const response = await fetch(free.origin + path, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await until(() => fetch(`${free.origin}/status`).catch(() => false));
  const alwaysMatch = { acceptInsecureCerts: Boolean(proxy) };
  const { sessionId, capabilities } = await post("/session", { capabilities: { alwaysMatch } });
  const command = (name, body) => post(`/session/${sessionId}/${name}`, body);
  const perform = (type, actions) => command("actions", { actions: [{ type, id: type, actions }] });
  // As long as Puppeteer allows the other two. The default of 30 s is too short on a busy machine.
  await command("timeouts", { script: 180_000 });
  await command("window/rect", { width: WIDTH, height: HEIGHT + 100 });
  return {
    async answer(isOk) {
      const question = await until(() => command("alert/text").catch(() => undefined));
      await command(isOk ? "alert/accept" : "alert/dismiss", {});
      return question;
    },
    version: capabilities.browserVersion,
    goto: (url) => command("url", { url }),
    run: (action, argument) =>
      command("execute/sync", { script: `return (${action})(arguments[0])`, args: [argument ?? null] }),
    click: (x, y) =>
      perform("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    type: (text) =>
      perform(
        "key",
        [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      ),
    close() {
      process.kill(-server.pid, "SIGKILL");
      screen.kill();
    },
  };
}

const DRIVERS = { chromium, firefox, webkit };

/** The chat page in one engine. Widgets are watched only through what a user sees of their cards. */
function useEngine(name, { preferences, hasWeb }) {
  const it = {
    engine: name,
    async open(query = "") {
      await it.goto(`${it.site.url}/${query}`);
      await it.until(() => "addCard" in window);
    },
    /** Removes the cards, which is much quicker than opening the page again. */
    clear: () => it.run(() => document.querySelector("main").replaceChildren()),
    until: (probe, argument) => until(() => it.run(probe, argument)),
    async show(source, attributes) {
      await it.run(([source, attributes]) => void show(source, attributes ?? {}), [source, attributes]);
      return it.until(() => card.reports[0]);
    },
    says: (text) => it.until((text) => part(".notices")?.textContent.includes(text), text),
    height: () => it.run(() => part(".stage")?.offsetHeight),
    /** A real click, 20 px inside the latest card's widget. */
    async press() {
      const [x, y] = await it.until(() => {
        const box = part(".stage")?.getBoundingClientRect();
        return box && [box.left + 20, box.top + Math.min(20, box.height / 2)];
      });
      await it.click(x, y);
    },
  };
  before(async () => {
    it.web = hasWeb ? await startWeb() : undefined;
    Object.assign(it, await DRIVERS[name]({ preferences, proxy: it.web?.proxy }), {
      site: await serveSite(),
    });
  });
  after(async () => {
    await it.close?.();
    it.site?.close();
    it.web?.close();
  });
  return it;
}

/** Runs the tests that `define` adds in one browser. If it is not installed they are skipped, except in CI. */
export function inEngine(name, define, options = {}) {
  if (PROGRAMS[name]) return describe(name, () => define(useEngine(name, options)));
  const reason = `Nothing was tested in ${name}, which needs ${NEEDS[name]}.`;
  test(name, { skip: process.env.CI !== "true" && reason }, () => {
    throw new Error(`${reason} CI needs all three engines.`);
  });
}
