// The real Open WebUI, with the wheel installed outside the checkout and the function that its command prints.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { installWheel, run } from "../python/installed.ts";
import { freeAddress, listen, until } from "../support/server.ts";

export const MODEL = "scripted";
const PASSWORD = "only-for-a-test";
const START_MS = 300_000;

/** `handle` answers requests for completions. With `accounts`, people sign in, and the first is the admin. */
export async function startOpenWebUi(handle, { accounts = true } = {}) {
  const provider = await listen((request, response) => {
    if (request.url.endsWith("/chat/completions")) return handle(request, response);
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ data: [{ id: MODEL }] }));
  });
  const python = join(dirname(process.env.INLAY_OPEN_WEBUI), "python");
  const [wheel, address] = [await installWheel(python), await freeAddress()];
  const env = {
    ...wheel.env,
    PYTHONDONTWRITEBYTECODE: "",
    DATA_DIR: wheel.folder,
    STATIC_DIR: join(wheel.folder, "static"),
    WEBUI_SECRET_KEY: "a key of more than thirty-two bytes, for a test",
    WEBUI_AUTH: `${accounts}`,
    OPENAI_API_BASE_URL: `${provider.url}/v1`,
    OPENAI_API_KEY: "none",
    OLLAMA_BASE_URL: provider.url,
    RAG_EMBEDDING_ENGINE: "openai",
    ...Object.fromEntries(
      [
        "USE_SLIM_DOCKER",
        "OFFLINE_MODE",
        "BYPASS_MODEL_ACCESS_CONTROL",
        "BYPASS_EMBEDDING_AND_RETRIEVAL",
      ].map((name) => [name, "true"]),
    ),
    ...Object.fromEntries(
      [
        "OLLAMA_API",
        "TITLE_GENERATION",
        "TAGS_GENERATION",
        "FOLLOW_UP_GENERATION",
        "RETRIEVAL_QUERY_GENERATION",
      ].map((name) => [`ENABLE_${name}`, "false"]),
    ),
  };
  let server: ReturnType<typeof spawn>;
  const app = {
    url: address.origin,
    log: "",
    admin: undefined,

    async start() {
      const serve = ["serve", "--host", "127.0.0.1", "--port", address.port];
      server = spawn(process.env.INLAY_OPEN_WEBUI, serve, { cwd: wheel.folder, env });
      for (const output of [server.stdout, server.stderr])
        output.on("data", (data) => Object.assign(app, { log: app.log + data }));
      await until(async () => {
        if (server.exitCode !== null) throw new Error(`Open WebUI did not start:\n${app.log}`);
        return (await fetch(`${app.url}/health`).catch(() => undefined))?.ok;
      }, START_MS);
    },

    async stop() {
      if (server.kill("SIGKILL")) await once(server, "exit");
    },

    async api(path, body, { token } = app.admin ?? {}, method = body ? "POST" : "GET") {
      const headers = {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
      };
      const response = await fetch(`${app.url}/api${path}`, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
      return response.json();
    },

    async addUser(name) {
      const details = { name, email: `${name}@example.com`, password: PASSWORD, role: "user" };
      const user = await (accounts
        ? app.api(app.admin ? "/v1/auths/add" : "/v1/auths/signup", details)
        : app.api("/v1/auths/signin", { email: "", password: "" }));
      await app.api("/v1/users/user/settings/update", { ui: { showChangelog: false } }, user);
      return user;
    },

    async addFunction() {
      const { stdout: content } = await run(join(wheel.packages, "bin/inlay-open-webui"), { env });
      await app.api("/v1/functions/create", { id: "inlay", name: "Inlay", content, meta: {} });
      for (const path of ["toggle", "toggle/global"]) await app.api(`/v1/functions/id/inlay/${path}`, {});
    },

    async dispose() {
      await app.stop();
      provider.close();
      wheel.remove();
    },
  };
  await app.start();
  app.admin = await app.addUser("admin");
  await app.addFunction();
  return app;
}
