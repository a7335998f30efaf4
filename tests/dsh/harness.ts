// The real dsh, in a throwaway home, with telemetry off and nothing to talk to but loopback.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { freeAddress, until } from "../support/server.ts";

export const TARBALL = resolve("dist/inlay-widget.tgz");
export const INSTALL_LINE = /^dsh plugin .*$/m.exec(readFileSync("README.md", "utf8"))[0];
const OUTWARD_ROWS = [
  "session-telemetry-otel",
  "session-log-deepseek",
  "plugin-package-inventory-deepseek",
  "web-search-deepseek",
  "web-deepseek-api",
  "session-title-llm",
  "office-to-pdf",
];

export class Dsh {
  home = mkdtempSync(join(tmpdir(), "inlay-dsh-"));
  output = "";

  constructor(modelUrl = "http://127.0.0.1:1") {
    this.env = {
      PATH: process.env.PATH,
      HOME: this.home,
      DSH_HOME: join(this.home, "dsh"),
      DSH_TELEMETRY_DISABLED: "1",
      DEEPSEEK_API_KEY: "scripted",
      DEEPSEEK_BASE_URL: modelUrl,
      DEEPSEEK_SEARCH_BASE_URL: modelUrl,
      npm_config_update_notifier: "false",
    };
    for (const directory of ["dsh", "workspace"]) mkdirSync(join(this.home, directory));
    this.patch([]);
  }

  /** dsh applies a change to this file while it runs. */
  patch(rows) {
    writeFileSync(
      join(this.home, "dsh/cordis.patch.yml"),
      JSON.stringify([...OUTWARD_ROWS.map((id) => ({ id, disabled: true })), ...rows]),
    );
  }

  plugin(verb, spec, env = this.env) {
    return promisify(execFile)(process.env.INLAY_DSH, ["plugin", "--profile", "web", verb, spec], {
      env,
      cwd: this.home,
      maxBuffer: 1 << 26,
    });
  }

  /** Runs a line of the manual as its reader would: in a shell, at the root of the checkout. */
  shell(line) {
    const PATH = dirname(process.env.INLAY_DSH) + delimiter + this.env.PATH;
    return promisify(execFile)("sh", ["-c", line], { env: { ...this.env, PATH } });
  }

  /** At the `address` that it had, an open page finds it again. */
  async start(address?) {
    const free = address ? new URL(address) : await freeAddress();
    const env = { ...this.env, NODE_OPTIONS: `--require ${JSON.stringify(resolve("tests/dsh/picker.cjs"))}` };
    const args = ["--profile", "web", "--no-open", "--port", free.port];
    this.process = spawn(process.env.INLAY_DSH, args, {
      env,
      cwd: this.home,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.closed = once(this.process, "close");
    this.output = "";
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.on("data", (data) => {
        this.output += data;
      });
    }
    this.url = free.origin;
    this.loginUrl = await until(() => /dsh web: (\S+)\s/.exec(this.output)?.[1]).catch(() =>
      assert.fail(this.output),
    );
    assert.doesNotMatch(this.output, /did not activate/);
    this.cookie = (await fetch(this.loginUrl, { redirect: "manual" })).headers
      .get("set-cookie")
      .split(";")[0];
    await this.api("settings/update", {
      ns: "ui-settings-general",
      patch: { welcomeNoticeVersion: "2026-09-28.1" },
    });
    this.workspaceId ??= (
      await this.api("workspace/create", { request: { path: join(this.home, "workspace") } })
    ).workspace.workspaceId;
  }

  async stop(signal = "SIGTERM") {
    if (this.process?.exitCode === null && !this.process.signalCode) process.kill(-this.process.pid, signal);
    await this.closed;
  }

  async dispose() {
    await this.stop("SIGKILL");
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }

  async api(method, args) {
    const response = await fetch(`${this.url}/api/${method}`, {
      method: "POST",
      headers: { cookie: this.cookie, "content-type": "application/json" },
      body: JSON.stringify({ type: "client-request", rpcId: randomUUID(), method, payload: { args } }),
    });
    const { result } = await response.json();
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`);
    return result.value;
  }

  async session(agentPreset) {
    return (await this.api("session/create", { request: { workspaceId: this.workspaceId, agentPreset } }))
      .sessionId;
  }

  async events(sessionId, type) {
    const { asOfSeq } = await this.api("session/projections", { request: { sessionId } });
    const { records } = await this.api("session/page", {
      request: { address: { kind: "session", sessionId }, throughSeq: asOfSeq, maxMessages: 500 },
    });
    return records.map(({ event }) => event).filter((event) => event?.type === type);
  }

  prompt(sessionId, text = "Go on.") {
    return this.api("session/prompt", {
      request: { requestId: randomUUID(), sessionId, mode: "queue", content: [{ type: "text", text }] },
    });
  }

  async turnsEnded(sessionId, count) {
    await until(async () => (await this.events(sessionId, "turn/end")).length >= count);
  }

  /** Sends a message, and waits for its turn to end. */
  async turn(sessionId, text) {
    const before = (await this.events(sessionId, "turn/end")).length;
    await this.prompt(sessionId, text);
    await this.turnsEnded(sessionId, before + 1);
  }
}
