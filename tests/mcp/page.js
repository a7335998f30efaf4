// A chat that shows each call's view through the official bridge. The chat outlives a reload of its tab.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

const OFFERS = {
  openLinks: {},
  downloadFile: {},
  serverTools: {},
  serverResources: {},
  message: { text: {} },
  updateModelContext: { text: {} },
  viewState: { maxBytes: 200_000 },
};
const SERVED = { message: "message", openlink: "openLinks", downloadfile: "downloadFile" };

const calls = JSON.parse(sessionStorage.calls ?? "[]");
const store = () => sessionStorage.setItem("calls", JSON.stringify(calls));
/** What views have asked of the host. */
const seen = [];
const bridges = [];

async function mcp(method, params) {
  const response = await fetch("/mcp", { method: "POST", body: JSON.stringify({ method, params }) });
  const { result, error } = await response.json();
  if (error) throw new Error(error);
  return result;
}

async function mount(call) {
  const { policy = "spec", isOpaque, context, lacks = [], maxBytes, name = "test-host" } = call.options;
  const { tools } = await mcp("listTools");
  const uri = tools.find((tool) => tool.name === call.name)._meta.ui.resourceUri;
  const [{ text }] = (await mcp("readResource", { uri })).contents;
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts allow-same-origin allow-forms";
  frame.style = "display:block;width:720px;max-width:100%;height:150px;border:0";
  document.body.append(frame);
  frame.scrollIntoView();
  const offers = Object.fromEntries(Object.entries(OFFERS).filter(([name]) => !lacks.includes(name)));
  if (maxBytes) offers.viewState = { maxBytes };
  const hostContext = {
    theme: "light",
    displayMode: "inline",
    availableDisplayModes: ["inline", "fullscreen"],
    viewState: call.state ?? null,
    ...context,
  };
  const bridge = new AppBridge(null, { name, version: "1" }, offers, { hostContext });
  for (const [kind, offer] of Object.entries({ ...SERVED, updatemodelcontext: "updateModelContext" }))
    if (offers[offer] || kind === "message")
      bridge[`on${kind}`] = async (params) => seen.push({ kind, ...params }) && {};
  if (offers.serverResources) bridge.onreadresource = (params) => mcp("readResource", params);
  bridge.oncalltool = (params) => seen.push({ kind: "tool", ...params }) && mcp("callTool", params);
  bridge.onsetviewstate = async ({ state }) => {
    call.state = state;
    store();
    return {};
  };
  bridge.onrequestdisplaymode = async ({ mode }) => {
    const granted = lacks.includes("fullscreen") ? "inline" : mode;
    seen.push({ kind: "mode", mode: granted });
    if (granted === "fullscreen") frame.style.height = "100vh";
    return { mode: granted };
  };
  bridge.onsizechange = ({ height }) => Object.assign(frame.style, { height: `${height}px` });
  const { html = policy === "nonce" ? text.replace("<script>", '<script nonce="host">') : text } =
    call.options;
  const sandbox = `allow-scripts allow-forms${isOpaque ? "" : " allow-same-origin"}`;
  bridge.onsandboxready = () => bridge.sendSandboxResourceReady({ html, sandbox });
  const ready = new Promise((resolve) => Object.assign(bridge, { oninitialized: resolve }));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.src = `${document.body.dataset.proxy}/${policy}`;
  await ready;
  bridges.push(bridge);
  return bridge;
}

async function stream(bridge, args) {
  const source = args.widget_code ?? "";
  for (let tenths = 1; tenths <= 10; tenths++) {
    const partial = source && { widget_code: source.slice(0, Math.ceil((source.length * tenths) / 10)) };
    await bridge.sendToolInputPartial({ arguments: { ...args, ...partial } });
    await new Promise(requestAnimationFrame);
  }
}

function finish(bridge, { result, options }) {
  return bridge.sendToolResult(options.lacks?.includes("meta") ? { content: result.content } : result);
}

/**
 * `order` says when the view is mounted and given its input:
 * `stream` before the call, in pieces; `held` the same, but whole only with the result; `during` as the
 * call runs; `after` from its result; `cancel` streams, and never calls.
 */
async function call(name, args, { order = "stream", ...options } = {}) {
  const made = { name, args, options };
  const run = () => mcp("callTool", { name, arguments: args });
  const running = /during|after/.test(order) ? run() : undefined;
  if (order === "after") await running;
  const bridge = await mount(made);
  if (!running) await stream(bridge, args);
  if (order === "cancel") return bridge.sendToolCancelled({ reason: "The user stopped it." });
  if (order !== "held") await bridge.sendToolInput({ arguments: args });
  made.result = await (running ?? run());
  if (order === "held") await bridge.sendToolInput({ arguments: args });
  calls.push(made);
  store();
  await finish(bridge, made);
  return made.result;
}

async function reopen() {
  for (const made of calls) {
    const bridge = await mount(made);
    await bridge.sendToolInput({ arguments: made.args });
    await finish(bridge, made);
  }
}

window.host = { call, reopen, mount, seen, bridges, calls };
