// Reads a file of the workspace that a widget's `data` names.
//
// Threat: the model chooses the path. It gets no file that its own `read` tool would refuse, and none
// outside the workspace, whatever `..` or a link says.

import { DATA_BYTES } from "#generated/limits.ts";
import { type ReadData, TooLarge } from "../../sources.ts";
import { decodeText } from "../../text-file.ts";
import type { Agent, Context, Execution } from "./context.ts";

type Target = object;

interface Files {
  resolve(path: string, options?: { cwd: string }): Promise<Target>;
  contains(parent: Target, child: Target): boolean;
  stat(target: Target): Promise<{ size?: number } | undefined>;
  readBytes(target: Target, signal: AbortSignal, most: number): Promise<Uint8Array>;
}

const UNDER_REVIEW =
  "Auto review cannot check a file that `data` names. Read it with a tool first, and name that tool's result";

/** It follows a worktree. Never the working directory, which the model can move anywhere. */
function workspaceOf(context: Context, { session }: Agent): string | undefined {
  const policy = context.get("sandboxPolicy") as
    | { resolve(request: object): { workspaceRoot?: string } }
    | undefined;
  return policy?.resolve({ session }).workspaceRoot ?? session.header.cwd;
}

/** Other plugins' rules are about tool calls, so the Agent's own tool reads the first line. */
async function checkPermission(
  tools: Context["tools"],
  { agent, callId: rootCallId, token, signal }: Execution,
  path: string,
): Promise<void> {
  const [callId, name, args] = [`${rootCallId}:data`, "read", { file_path: path, limit: 1 }];
  // Up to 0.2.1-rc.2 this takes one call, and later a batch. Each form ignores the other's fields.
  const one = { callId, rootCallId, parent: token, name, arguments: args };
  const calls = [{ type: "tool-call", id: callId, name, arguments: JSON.stringify(args) }];
  const answer = await tools.execute({ ...one, calls, agent, signal });
  const { isError, content, error } = answer?.results?.[0]?.result ?? answer ?? {};
  if (isError === false) return;
  const reason = (content ?? []).map(({ text }) => text).join(" ");
  const isUnderReview = error?.info?.code === "AUTO_REVIEW_FAILED" || /auto[ -]review/i.test(reason);
  throw new Error(isUnderReview ? UNDER_REVIEW : reason || "dsh did not say that this Agent may read it");
}

async function workspaceFile(
  context: Context,
  agent: Agent,
  execution: Execution,
  path: string,
): Promise<string> {
  const tools = context.get("tools");
  if (!tools?.get("read", agent)) throw new Error("this Agent may not read files");
  const files = context.get("fs") as Files;
  const directories = context.get("workingDirectory") as { get(session: object): string };
  const target = await files.resolve(path, { cwd: directories.get(agent.session) });
  const root = workspaceOf(context, agent);
  if (!root || !files.contains(await files.resolve(root), target))
    throw new Error("it is outside the workspace");
  const { size = 0 } = (await files.stat(target)) ?? {};
  if (size > DATA_BYTES) throw new TooLarge(size);
  await checkPermission(tools, execution, path);
  return decodeText(await files.readBytes(target, execution.signal, DATA_BYTES));
}

export function readerFor(context: Context, execution: Execution): ReadData {
  const { agent } = execution;
  return (reference) => agent && workspaceFile(context, agent, execution, reference);
}
