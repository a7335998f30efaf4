// One client's tools and resources, on the official SDK. Its low-level server leaves checking the
// arguments to the host crate, whose errors are written for a model.

import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  ResourceNotFoundError,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { VERSION, VIEW_BUILD } from "#built/view.ts";
import { EDIT_TOOL, GUIDELINES_TOOL } from "#generated/limits.ts";
import type { ToolDefinition } from "#generated/wire.ts";
import { messageOf } from "../abort.ts";
import { toJson } from "../boundary/json.ts";
import { oversized } from "../oversized.ts";
import { answer } from "./asks.ts";
import { type Client, textResult } from "./client.ts";
import { pieceOf, viewPage } from "./files.ts";
import { ASKS_URI, FILES_URI, READ_ASKS, VIEW_TOOL } from "./wire.ts";

const EXTENSION = "io.modelcontextprotocol/ui";
const PIECE_LENGTH = 1_000_000;
/** Hosts cache a view by its URI, and a stored chat may ask for an old one. */
const ANY_VIEW = /^ui:\/\/inlay\/view-\w+\.html$/;
const VIEW = {
  uri: `ui://inlay/view-${VIEW_BUILD}.html`,
  mimeType: "text/html;profile=mcp-app",
  _meta: {
    ui: {
      prefersBorder: false,
      permissions: { clipboardWrite: {} },
      availableDisplayModes: ["inline", "fullscreen"],
    },
  },
};
const annotations = { readOnlyHint: true, openWorldHint: false };
const FOR_VIEWS: Tool = {
  name: VIEW_TOOL,
  description: "Used by a widget's card. A model has no need of it.",
  // OpenAI refuses a whole request if any tool's schema has no `properties`.
  inputSchema: { type: "object", properties: { kind: { type: "string" } } },
  annotations,
  _meta: { ui: { visibility: ["app"] } },
};

/** It has no `outputSchema`: given structured content, terminal agents drop the text or the picture. */
function toolOf({ name, description: own, parameters }: ToolDefinition, notes: string): Tool {
  const description = name === "show_widget" ? `${own}\n\n${notes}` : own;
  const view = { ui: { resourceUri: VIEW.uri }, "ui/resourceUri": VIEW.uri };
  const _meta = { "anthropic/alwaysLoad": true, ...(name !== GUIDELINES_TOOL && view) };
  return { name, description, inputSchema: parameters as Tool["inputSchema"], annotations, _meta };
}

async function call(client: Client, name: string, args: Record<string, unknown>): Promise<CallToolResult> {
  const refusal = name === VIEW_TOOL ? undefined : oversized(name, args);
  if (refusal) return textResult(refusal, true);
  if (name === "show_widget" || name === EDIT_TOOL) return client.draw(name, args);
  if (name === GUIDELINES_TOOL) return textResult(client.session.guidelines(toJson(args), performance.now()));
  if (name === VIEW_TOOL) return textResult(await answer(args, client));
  throw new Error(`There is no tool named ${JSON.stringify(name.slice(0, 60))}.`);
}

export function serverFor(client: Client): Server {
  const server = new Server(
    { name: "inlay", title: "Inlay", version: VERSION },
    {
      capabilities: { tools: {}, resources: {}, extensions: { [EXTENSION]: {} } },
      instructions: client.session.instructions(),
    },
  );
  const definitions: ToolDefinition[] = JSON.parse(client.session.tools());
  const tools = definitions.map((definition) => toolOf(definition, client.session.descriptionNotes()));
  server.setRequestHandler("tools/list", () => ({ tools: [...tools, FOR_VIEWS] }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
    const declared = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
    if ((declared ?? server.getClientCapabilities())?.extensions?.[EXTENSION]) client.session.noteViews();
    return call(client, params.name, params.arguments ?? {}).catch((error) =>
      textResult(messageOf(error), true),
    );
  });
  server.setRequestHandler("resources/list", () => ({ resources: [{ ...VIEW, name: "Widget card" }] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    if (ANY_VIEW.test(uri)) return { contents: [{ ...VIEW, uri, text: await viewPage() }] };
    if (uri.startsWith(ASKS_URI)) {
      const request = JSON.parse(decodeURIComponent(uri.slice(ASKS_URI.length)));
      if (!READ_ASKS.includes(request?.kind)) throw new ResourceNotFoundError(uri);
      return { contents: [{ uri, mimeType: "application/json", text: await answer(request, client) }] };
    }
    const [, name, from] =
      (uri.startsWith(FILES_URI) && /^(.+)\?(\d+)$/.exec(uri.slice(FILES_URI.length))) || [];
    if (!name) throw new ResourceNotFoundError(uri);
    const text = JSON.stringify(await pieceOf(name, Number(from), PIECE_LENGTH));
    return { contents: [{ uri, mimeType: "application/json", text }] };
  });
  return server;
}
