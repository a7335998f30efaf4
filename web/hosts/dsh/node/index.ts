// The plugin's root row: the service, its Remote and the element's files.

import { INVOCATIONS, SERVICE } from "#generated/remote.ts";
import { toJson } from "../../boundary/json.ts";
import type { Agent, Context } from "./context.ts";
import { serveFiles } from "./files.ts";
import { guarded } from "./guarded.ts";
import { createService } from "./service.ts";
import { cautiousConfig, Plugin, validateConfig } from "./wasm.ts";

export const name = "inlay-widget";
export const inject = ["agents"];

/** Whether there are settings that a wrong change can leave in force. */
let hasStarted = false;

/** A Standard Schema. */
export const Config = {
  "~standard": {
    version: 1,
    vendor: name,
    validate(config: unknown): { value: object } | { issues: { message: string }[] } {
      try {
        return { value: JSON.parse(validateConfig(toJson(config))) };
      } catch (error) {
        const { message } = error as Error;
        if (!hasStarted) {
          // Without this row no card could be drawn, not even a stored one.
          console.warn(`inlay-widget: a setting was not applied: ${message}`);
          return { value: JSON.parse(cautiousConfig(toJson(config))) };
        }
        // dsh prints nothing when the file is saved while it runs.
        console.warn(`inlay-widget: the configuration was not applied: ${message}`);
        return { issues: [{ message }] };
      }
    },
  },
};

export function apply(context: Context, config: object): void {
  const plugin = new Plugin(toJson(config));
  hasStarted = true;
  context.provide(SERVICE, createService(context, plugin));
  context.on(
    "agent/disposed",
    guarded("forgetting an Agent", ({ agent }: { agent: Agent }) => plugin.forget(agent.id)),
  );
  // A profile with no web shell has neither of these, and still gets the tools.
  context.inject(["connection"], serveFiles);
  context.inject(["typert"], (scope) => {
    const model = { services: [], events: [], objects: [] };
    scope.effect(() =>
      scope.typert.register({ package: name, face: "host", schemas: [], model, invocations: INVOCATIONS }),
    );
  });
}
