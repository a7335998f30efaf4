// Stands for other plugins: one that owns `show_widget`, or one that restricts an Agent.

export const inject = ["tools"];

export function apply(ctx, { deny }) {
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
