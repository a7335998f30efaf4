// Stands for other plugins: one that owns `show_widget`, restricts an Agent, or guards a file.

export const inject = ["tools"];

export function apply(ctx, { deny, secret }) {
  if (secret) {
    ctx.effect(() =>
      ctx.tools.guard((call) =>
        call.arguments?.file_path === secret ? "That file is off limits." : undefined,
      ),
    );
    return;
  }
  if (deny) {
    ctx.on("agent/created", ({ agent }) => void agent.ctx.tools.restrict({ deny }));
    return;
  }
  const output = { schema: { type: "string" }, render: (_, text) => [{ type: "text", text }] };
  ctx.effect(() =>
    ctx.tools.register({
      name: "show_widget",
      description: "Theirs",
      parameters: { type: "object" },
      output,
      execute: async () => "Their receipt",
    }),
  );
}
