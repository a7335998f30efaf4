// Does what the script at cdn.tailwindcss.com does, which is not published as a package.

import forms from "@tailwindcss/forms";
import typography from "@tailwindcss/typography";
import type { Config } from "tailwindcss";
import colors from "tailwindcss/colors.js";
import defaultConfig from "tailwindcss/defaultConfig.js";
import defaultTheme from "tailwindcss/defaultTheme.js";
import plugin from "tailwindcss/plugin.js";
import resolveConfig from "tailwindcss/resolveConfig.js";
import {
  document,
  JSON,
  MutationObserver,
  native,
  Object,
  Promise,
  Reflect,
  realm,
  reportError,
  Set,
  String,
} from "../../web/widget/builtins.ts";
import { type Compile, compiler } from "./compiler.ts";

const address = String(Reflect.get(document.currentScript ?? {}, "src"));
const asked = /[?&]plugins=([^&#]*)/.exec(address)?.[1] ?? "";
const plugins = Object.entries({ forms, typography }).flatMap(([name, each]) =>
  asked.includes(name) ? [each] : [],
);

const sheet = document.createElement("style");
const classes = new Set<string>();
let config: Partial<Config> = {};
let compile: Compile | undefined;
/** The configuration and the widget's own rules that `compile` was made for. */
let setting = "";

async function restyle(): Promise<void> {
  // Until there is a body, more of the widget's styles may come, and this sheet must follow them.
  if (!document.body) return;
  const known = classes.size;
  for (const element of document.querySelectorAll("[class]"))
    for (const name of native(element).classList) classes.add(name);
  const blocks = [...document.querySelectorAll('style[type="text/tailwindcss"]')];
  const css = blocks.map((block) => block.textContent).join("\n");
  const wanted =
    css + JSON.stringify(config, (_, value) => (typeof value === "function" ? String(value) : value));
  if (!sheet.isConnected) document.head.append(sheet);
  const whole = { ...config, plugins: [...plugins, ...(config?.plugins ?? [])] };
  if (!compile || wanted !== setting) compile = compiler(whole, css);
  else if (classes.size === known) return;
  setting = wanted;
  sheet.textContent = await compile(classes).catch((error) => {
    if (document.readyState !== "loading") throw error;
    // The widget's own rules may be half written, or need a part of the configuration that has not run.
    compile = compiler(whole, "");
    document.addEventListener("DOMContentLoaded", startOver);
    return compile(classes);
  });
}

function startOver(): void {
  compile = undefined;
  schedule();
}

let turn: Promise<void> = Promise.resolve();
let isWaiting = false;

/** Compiling waits only on microtasks, so the rules are there by the next paint. */
function schedule(): void {
  if (isWaiting) return;
  isWaiting = true;
  const next = (): Promise<void> => {
    isWaiting = false;
    return restyle();
  };
  turn = turn.then(next).catch(reportError);
}

Reflect.set(realm, "tailwind", {
  colors,
  defaultConfig,
  defaultTheme,
  plugin,
  resolveConfig,
  /** Whoever reads it may be about to change a part of it. */
  get config(): Partial<Config> {
    schedule();
    return config;
  },
  set config(given: Partial<Config>) {
    config = given;
    schedule();
  },
});

new MutationObserver(schedule).observe(realm.document, {
  attributeFilter: ["class", "type"],
  characterData: true,
  childList: true,
  subtree: true,
});
schedule();
