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

async function workspaceFile(
  context: Context,
  agent: Agent,
  execution: Execution,
  path: string,
): Promise<string> {
  const tools = context.get("tools");
  if (!tools?.get("read", agent)) throw new Error("this Agent may not read files");
  const { callId, token, signal } = execution;
  const files = context.get("fs") as Files;
  const directories = context.get("workingDirectory") as { get(session: object): string };
  const target = await files.resolve(path, { cwd: directories.get(agent.session) });
  const { cwd } = agent.session.header;
  if (!cwd || !files.contains(await files.resolve(cwd), target))
    throw new Error("it is outside the workspace");
  const { size = 0 } = (await files.stat(target)) ?? {};
  if (size > DATA_BYTES) throw new TooLarge(size);
  // Other plugins' rules are about tool calls, so the Agent's own tool reads the first line.
  const call = { callId: `${callId}:data`, rootCallId: callId, parent: token, agent, signal };
  const trial = await tools.execute({
    ...call,
    name: "read",
    arguments: { file_path: path, limit: 1 },
  });
  if (trial.isError) throw new Error(trial.content.map(({ text }) => text).join(" "));
  return decodeText(await files.readBytes(target, signal, DATA_BYTES));
}

export function readerFor(context: Context, execution: Execution): ReadData {
  const { agent } = execution;
  return (reference) => agent && workspaceFile(context, agent, execution, reference);
}
