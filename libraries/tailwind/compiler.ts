// Tailwind 3 as a function from class names to CSS.

import postcss from "postcss";
import type { Config } from "tailwindcss";
import * as features from "tailwindcss/lib/processTailwindFeatures.js";
import resolveConfig from "tailwindcss/resolveConfig.js";

export type Compile = (classes: Iterable<string>) => Promise<string>;

const DIRECTIVES = "@tailwind base;@tailwind components;@tailwind utilities;";

/** It keeps Tailwind's context, so each call pays only for the classes that are new. */
export function compiler(config: Partial<Config>, css: string): Compile {
  let context: features.Context | undefined;
  return async (classes) => {
    const expand = features.default.default(({ createContext }) => () => {
      context ??= createContext(resolveConfig({ ...config, content: [] }), []);
      context.candidates = classes;
      return context;
    });
    const plugin = {
      postcssPlugin: "tailwindcss",
      Once: (root, { result }) => expand(root, result),
    } satisfies postcss.Plugin;
    return (await postcss([plugin]).process(DIRECTIVES + css, { from: undefined, map: false })).css;
  };
}
