// The plugin's browser half. dsh loads it as one classic script.

import { DRAWING_TOOLS } from "#generated/limits.ts";
import { remoteClient } from "#generated/remote.ts";
import { toJson } from "../../boundary/json.ts";
import type { Context, Primitives, React } from "./context.ts";
import { definition, NODE_KIND } from "./definition.ts";
import { reportPageWidth } from "./page-width.ts";
import { createViews } from "./views.ts";

declare const __ModuleLoader__: {
  load(module: { id: string; factory(require: (name: string) => unknown): object }): void;
};

/** Whatever dsh refuses, the page must stay up. */
function attempt<T>(what: string, register: () => T): T | undefined {
  try {
    return register();
  } catch (error) {
    console.warn(`inlay-widget: dsh refused ${what}`, error);
    return undefined;
  }
}

function mount(context: Context, require: (name: string) => unknown): void {
  const primitives = attempt(
    "its components",
    () => require("@deepseek-ai/dsh-client-ui-primitives") as Primitives,
  );
  const remote = remoteClient(async <T>(method: string, args: object): Promise<T> => {
    const answer = await context.connection.rpc.call<T>("/api", method, { args: JSON.parse(toJson(args)) });
    if (!answer.ok) throw new Error(answer.error.message);
    return answer.value;
  });
  context.effect(() => reportPageWidth(remote));
  let hasDefinition = false;
  const { StepCards, ToolRow } = createViews(
    require("react") as React,
    primitives ?? {},
    remote,
    () => hasDefinition,
  );
  const claim = (name: string, key: string, component: unknown): void =>
    context.slots.inject(
      name,
      () =>
        attempt(`${name} for ${key}`, () => context.slots.register({ name, key }, component)) ??
        (() => undefined),
    );

  claim("conversation.chat.node", NODE_KIND, StepCards);
  for (const tool of DRAWING_TOOLS) claim("tool.call.toolview", tool, ToolRow);
  context.inject(["uiConversation"], (scope) =>
    scope.effect(() => {
      const dispose = attempt("the chat Definition", () => scope.uiConversation.events.register(definition));
      hasDefinition = dispose !== undefined;
      return () => {
        hasDefinition = false;
        dispose?.();
      };
    }),
  );
}

__ModuleLoader__.load({
  id: "inlay-widget",
  // A service that is missing from this list's dsh would take the whole page down, so it is empty.
  factory: (require) => ({
    inject: [],
    apply: (context: Context): void =>
      void context.inject(["slots", "connection"], (scope) => mount(scope, require)),
  }),
});
