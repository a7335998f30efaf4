// The plugin's root row: the service, its Remote and the element's files.

import { INVOCATIONS, SERVICE } from "#generated/remote.ts";
import { toJson } from "../../boundary/json.ts";
import type { Context } from "./context.ts";
import { serveFiles } from "./files.ts";
import { createService } from "./service.ts";
import { Plugin, validateConfig } from "./wasm.ts";

export const name = "inlay-widget";
export const inject = ["agents"];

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
        // dsh prints the issue at boot, but not when the file is saved while it runs.
        console.warn(`inlay-widget: the configuration was not applied: ${message}`);
        return { issues: [{ message }] };
      }
    },
  },
};

export function apply(context: Context, config: object): void {
  const plugin = new Plugin(toJson(config));
  context.provide(SERVICE, createService(context, plugin));
  context.on("agent/disposed", ({ agent }) => plugin.forget(agent.id));
  // A profile with no web shell has neither of these, and still gets the tools.
  context.inject(["connection"], serveFiles);
  context.inject(["typert"], (scope) => {
    const model = { services: [], events: [], objects: [] };
    scope.effect(() =>
      scope.typert.register({ package: name, face: "host", schemas: [], model, invocations: INVOCATIONS }),
    );
  });
}
