// The entry point of the page that an MCP host shows for each call.

import type { McpUiInitializeResult } from "@modelcontextprotocol/ext-apps";
import { VERSION } from "#built/view.ts";
import { defineElement } from "../../../element/element.ts";
import { notify, on, request } from "./bridge.ts";
import { followCall } from "./call.ts";
import { sendOutThroughHost } from "./links-and-downloads.ts";
import { fetchFile, meetHost } from "./server.ts";
import { ViewStorage } from "./storage.ts";
import { View } from "./view.ts";

async function start(): Promise<void> {
  const host = await request<McpUiInitializeResult>("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "inlay", version: VERSION },
    appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
  });
  // Values would need a call as each is entered.
  if (meetHost(host.hostInfo?.name)) delete host.hostCapabilities?.updateModelContext;
  defineElement();
  const storage = new ViewStorage(host);
  followCall(new View(host, storage));
  on("ui/resource-teardown", () => storage.finish());
  notify("initialized");
}

window.fetch = fetchFile;
sendOutThroughHost();
void start();
