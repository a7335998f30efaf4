// A chat that shows each call's view through the official bridge, and keeps each view's state.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

const OFFERS = {
  serverTools: {},
  serverResources: {},
  message: { text: {} },
  updateModelContext: { text: {} },
  viewState: { maxBytes: 200_000 },
};
const POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:";

/** Each has a `name` and `args`, and later its `result`, its view's `state`, and the view's latest `context`. */
const calls = [];
const messages = [];

async function mount(call) {
  calls.push(call);
  const { tools } = await window.mcp("listTools");
  const uri = tools.find(({ name }) => name === call.name)._meta.ui.resourceUri;
  const [{ text }] = (await window.mcp("readResource", { uri })).contents;
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts allow-same-origin allow-forms";
  frame.style = "display:block;width:700px;height:150px;border:0";
  document.body.append(frame);
  const hostContext = { theme: "light", displayMode: "inline", viewState: call.state ?? null };
  const bridge = new AppBridge(null, { name: "pin", version: "1" }, OFFERS, { hostContext });
  bridge.onreadresource = (params) => window.mcp("readResource", params);
  bridge.oncalltool = (params) => window.mcp("callTool", params);
  bridge.onmessage = async ({ content }) => messages.push(content) && {};
  bridge.onupdatemodelcontext = async ({ content }) => Object.assign(call, { context: content }) && {};
  bridge.onsetviewstate = async ({ state }) => Object.assign(call, { state }) && {};
  bridge.onsizechange = ({ height }) => Object.assign(frame.style, { height: `${height}px` });
  const ready = new Promise((resolve) => Object.assign(bridge, { oninitialized: resolve }));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = text.replace("<script", `<meta http-equiv="content-security-policy" content="${POLICY}">$&`);
  await ready;
  return bridge;
}

/** Makes a call, or shows a stored one again. */
async function showCall(call) {
  const bridge = await mount(call);
  if (call.isStopped) {
    await bridge.sendToolInputPartial({ arguments: call.args });
    return bridge.sendToolCancelled({ reason: "The user stopped it." });
  }
  await bridge.sendToolInput({ arguments: call.args });
  call.result ??= await window.mcp("callTool", { name: call.name, arguments: call.args });
  await bridge.sendToolResult(call.result);
  return call.result;
}

Object.assign(window, { calls, messages, showCall });
