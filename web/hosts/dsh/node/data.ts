// Reads a file of the workspace that a widget's `data` names.
//
// Threat: the model chooses the path. It gets no file that its own `read` tool would refuse, and none
// outside the workspace, whatever `..` or a link says.

import { join } from "node:path";
import { noSuchFile } from "#built/bindings.js";
import { DATA_BYTES } from "#generated/limits.ts";
import { type Listed, nearestFiles } from "../../listing.ts";
import { type ReadData, TooLarge } from "../../sources.ts";
import type { Agent, Context, Execution } from "./context.ts";

type Target = object;

interface Files {
  resolve(path: string, options?: { cwd: string }): Promise<Target>;
  contains(parent: Target, child: Target): boolean;
  stat(target: Target): Promise<{ size?: number } | undefined>;
  listDir(target: Target, signal: AbortSignal): Promise<{ name: string; type: string; target: Target }[]>;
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

/** Other plugins' rules are about tool calls, so the Agent's own tool reads the first line. Gives its refusal. */
async function refusalToRead(
  tools: Context["tools"],
  { agent, callId: rootCallId, token, signal }: Execution,
  path: string,
): Promise<{ reason: string; code?: string } | undefined> {
  const [callId, name, args] = [`${rootCallId}:data`, "read", { file_path: path, limit: 1 }];
  // Up to 0.2.1-rc.2 this takes one call, and later a batch. Each form ignores the other's fields.
  const one = { callId, rootCallId, parent: token, name, arguments: args };
  const calls = [{ type: "tool-call", id: callId, name, arguments: JSON.stringify(args) }];
  const answer = await tools.execute({ ...one, calls, agent, signal });
  const { isError, content, error } = answer?.results?.[0]?.result ?? answer ?? {};
  const code = error?.info?.code;
  // The tool finds that a file is not UTF-8 only once it has been allowed to open it.
  if (isError === false || code === "FS_NOT_TEXT") return undefined;
  const reason = (content ?? []).map(({ text }) => text).join(" ");
  if (code === "AUTO_REVIEW_FAILED" || /auto[ -]review/i.test(reason)) return { reason: UNDER_REVIEW };
  return { reason: reason || "dsh did not say that this Agent may read it", code };
}

/** Those that the Agent could have found and read itself. A rule may know a file by either form of its path. */
async function nearestAllowed(
  tools: Context["tools"],
  files: Files,
  execution: Execution,
  { path, cwd, root }: { path: string; cwd: string; root: Target },
): Promise<string[]> {
  const start = await files.resolve(cwd);
  if (!tools.get("glob", execution.agent) || !files.contains(root, start)) return [];
  const list = async (folder: Target): Promise<Listed<Target>[]> =>
    (await files.listDir(folder, execution.signal))
      .filter(({ target }) => files.contains(root, target))
      .map(({ name, type, target }) => ({
        name,
        isFile: type === "file",
        folder: type === "directory" ? target : undefined,
      }));
  const allowed: string[] = [];
  for (const name of await nearestFiles(path, [start], list)) {
    const refusal =
      (await refusalToRead(tools, execution, name)) ??
      (await refusalToRead(tools, execution, join(cwd, name)));
    if (!refusal) allowed.push(name);
  }
  return allowed;
}

async function workspaceFile(
  context: Context,
  agent: Agent,
  execution: Execution,
  path: string,
): Promise<Uint8Array> {
  const tools = context.get("tools");
  if (!tools?.get("read", agent)) throw new Error("this Agent may not read files");
  const files = context.get("fs") as Files;
  const cwd = (context.get("workingDirectory") as { get(session: object): string }).get(agent.session);
  const target = await files.resolve(path, { cwd });
  const workspace = workspaceOf(context, agent);
  const root = workspace && (await files.resolve(workspace));
  if (!root || !files.contains(root, target)) throw new Error("it is outside the workspace");
  const { size = 0 } = (await files.stat(target)) ?? {};
  if (size > DATA_BYTES) throw new TooLarge(size);
  const refusal = await refusalToRead(tools, execution, path);
  if (refusal?.code === "FS_NOT_FOUND")
    throw new Error(noSuchFile(await nearestAllowed(tools, files, execution, { path, cwd, root })));
  if (refusal) throw new Error(refusal.reason);
  return files.readBytes(target, execution.signal, DATA_BYTES);
}

export function readerFor(context: Context, execution: Execution): ReadData {
  const { agent } = execution;
  return (reference) => agent && workspaceFile(context, agent, execution, reference);
}
