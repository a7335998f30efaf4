// Imitates, in the dsh that we can run, changes that later versions' upgrade guides and source describe.

export const inject = ["tools", "sessionQuery", "sandboxPolicy"];

/** A service is reached through a proxy for each plugin, so the change goes on its class. */
function change(service, name, replacement) {
  let owner = service;
  while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
  const original = Object.getOwnPropertyDescriptor(owner, name).value;
  owner[name] = function (...given) {
    return replacement((...passed) => original.apply(this, passed), ...given);
  };
}

export function apply(ctx, { worktree }) {
  // `execute` takes a batch, whose arguments are text. A file named so gets an answer that we cannot read.
  change(ctx.tools, "execute", async (execute, request) => {
    if (!request.callId?.endsWith(":data") && !request.calls) return execute(request);
    const [{ id, name, arguments: json }] = request.calls;
    if (json.includes("unreadable")) return { outcomes: [] };
    const result = await execute({
      callId: id,
      name,
      arguments: JSON.parse(json),
      agent: request.agent,
      signal: request.signal,
    });
    return { results: [{ callId: id, result }], additionalContexts: [], concluded: false };
  });

  // A fork does not name its parent.
  change(ctx.sessionQuery, "readSession", async (read, id) => {
    const log = await read(id);
    return { ...log, session: { ...log.session, parentSession: undefined } };
  });

  // The workspace follows a worktree.
  change(ctx.sandboxPolicy, "resolve", (resolve, request) => ({
    ...resolve(request),
    workspaceRoot: worktree,
  }));

  // `get` throws while the registry is being loaded again, and an Agent that is closing refuses messages.
  let isUnavailable = false;
  change(ctx.tools, "get", (get, ...given) => {
    if (isUnavailable) throw new Error("TOOL_REGISTRY_UNAVAILABLE");
    return get(...given);
  });
  ctx.on("agent/created", ({ agent }) => {
    const { followup } = agent;
    agent.followup = (message) => {
      if (!message.content[0].text?.endsWith("while closing")) return followup.call(agent, message);
      isUnavailable = true;
      ctx.emit("tools/change");
      queueMicrotask(() => {
        isUnavailable = false;
      });
      throw new Error("AGENT_CLOSED");
    };
  });
}
