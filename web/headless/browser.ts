// One headless browser, driven by the DevTools protocol over a pipe, so that it opens no port.
//
// Playwright would double the package, and Puppeteer needs a later Node than the package does.

import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";
import { findBrowser } from "./find.ts";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  // Threat: a widget's script can open a bare connection. No name or number resolves, loopback included.
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-proxy-server",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter",
  // A widget that loops must not take the page with it.
  "--site-per-process",
  "--enable-features=IsolateSandboxedIframes",
  // WebGL, on a machine with no GPU.
  "--enable-unsafe-swiftshader",
  ...["background-networking", "breakpad", "component-update", "dev-shm-usage", "extensions", "sync"].map(
    (name) => `--disable-${name}`,
  ),
  // On Windows, without these, the browser may start itself again and lose the pipe.
  "--do-not-de-elevate",
  "--edge-skip-compat-layer-relaunch",
  "--mute-audio",
  "--no-first-run",
  "--no-startup-window",
  "--password-store=basic",
  "--use-mock-keychain",
];
const COMPLAINT_LENGTH = 600;

export class Ended extends Error {}

export class Browser {
  readonly #child: ChildProcess;
  readonly #profile: string;
  readonly #waiting = new Map<number, [resolve: (result: never) => void, reject: (error: Error) => void]>();
  readonly #listeners = new Map<string, (params: never) => void>();
  #lastId = 0;
  #session: string | undefined;
  #failure: Error | undefined;

  constructor() {
    const program = findBrowser();
    this.#profile = mkdtempSync(join(tmpdir(), "inlay-browser-"));
    // Chrome will not start as root with its sandbox on.
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    this.#child = spawn(program, [...FLAGS, ...asRoot, `--user-data-dir=${this.#profile}`], {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      // Its own group, to end as one. If this process is killed, the pipe closes and it ends by itself.
      detached: process.platform !== "win32",
      env: { ...process.env, TMPDIR: this.#profile },
    });
    let complaint = "";
    this.#child.stderr?.on("data", (text) => {
      complaint = (complaint + text).slice(-COMPLAINT_LENGTH);
    });
    const end = (): void => {
      // Its log is for the user. The error may go to a model.
      if (!this.#failure && complaint) console.error(complaint.trim());
      this.#end(new Ended(`${program} ended early.`));
    };
    this.#child.on("error", end).on("close", end);
    // The cause comes with `close`.
    for (const pipe of this.#child.stdio) pipe?.on("error", () => undefined);
    this.#read((this.#child.stdio[4] as Readable).setEncoding("utf8"));
    process.on("exit", this.close);
  }

  /** Later commands go to this page. */
  async openPage(): Promise<void> {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    this.#session = (await this.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
  }

  send<M extends keyof Commands>(
    method: M,
    ...[params]: Commands[M]["paramsType"]
  ): Promise<Commands[M]["returnType"]> {
    return this.#sendTo(this.#session, method, params);
  }

  /** The most memory that the scripts of any frame hold. It never comes while one of them is looping. */
  async frameBytes(): Promise<number> {
    const { targetInfos } = await this.send("Target.getTargets", {});
    const bytesOf = async ({ targetId }: { targetId: string }): Promise<number> => {
      const { sessionId } = await this.#sendTo(undefined, "Target.attachToTarget", {
        targetId,
        flatten: true,
      });
      const { usedSize, backingStorageSize = 0 } = await this.#sendTo(sessionId, "Runtime.getHeapUsage");
      return usedSize + backingStorageSize;
    };
    return Math.max(
      0,
      ...(await Promise.all(targetInfos.filter(({ type }) => type === "iframe").map(bytesOf))),
    );
  }

  #sendTo<M extends keyof Commands>(
    sessionId: string | undefined,
    method: M,
    params?: object,
  ): Promise<Commands[M]["returnType"]> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      const id = ++this.#lastId;
      this.#waiting.set(id, [resolve, reject]);
      const message = JSON.stringify({ id, method, params, sessionId });
      (this.#child.stdio[3] as Writable).write(`${message}\0`);
    });
  }

  on<E extends keyof Events>(event: E, listener: (params: Events[E][0]) => void): void {
    this.#listeners.set(event, listener);
  }

  readonly close = (): void => this.#end(new Ended("The browser was closed."));

  #end(failure: Error): void {
    if (this.#failure) return;
    this.#failure = failure;
    process.off("exit", this.close);
    for (const [, reject] of this.#waiting.values()) reject(failure);
    try {
      if (process.platform === "win32") this.#child.kill();
      else process.kill(-Number(this.#child.pid), "SIGKILL");
    } catch {
      // It has ended already.
    }
    try {
      rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
    } catch {
      // Windows may still hold a file. It is a temporary folder.
    }
  }

  #read(pipe: Readable): void {
    let unfinished = "";
    pipe.on("data", (text: string) => {
      const messages = text.split("\0");
      messages[0] = unfinished + messages[0];
      unfinished = messages.pop() ?? "";
      for (const message of messages) {
        const { id, method, params, result, error } = JSON.parse(message);
        const [resolve, reject] = this.#waiting.get(id) ?? [];
        this.#waiting.delete(id);
        if (method) this.#listeners.get(method)?.(params as never);
        else if (error) reject?.(new Error(error.message));
        else resolve?.(result as never);
      }
    });
  }
}
