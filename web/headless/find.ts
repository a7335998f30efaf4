// Finds an installed browser. None is ever downloaded.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const COMMANDS = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "microsoft-edge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];
const HELP = "Install Google Chrome, Microsoft Edge or Chromium, or set INLAY_CHROMIUM to the path of one.";

function within(folders: (string | undefined)[], names: string[]): string[] {
  return names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
}

function candidates({ env, platform }: NodeJS.Process): string[] {
  if (platform === "win32") {
    // An MCP host may pass on only some of the environment.
    const usual = ["Program Files", "Program Files (x86)"].map((name) => `${env.HOMEDRIVE ?? "C:"}/${name}`);
    return within([env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"], ...usual], WINDOWS_PROGRAMS);
  }
  const apps = platform === "darwin" ? MAC_APPS.map((name) => `${name}.app/Contents/MacOS/${name}`) : [];
  return [...within(["/Applications", join(homedir(), "Applications")], apps), ...onPath(COMMANDS)];
}

function onPath(commands: string[]): string[] {
  return within(process.env.PATH?.split(delimiter) ?? [], commands);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findBrowser(): string {
  const named = process.env.INLAY_CHROMIUM;
  const found = (named ? [named, ...onPath([named])] : candidates(process)).find(isProgram);
  if (found) return found;
  const cause = named
    ? `INLAY_CHROMIUM is ${JSON.stringify(named)}, which is no program.`
    : "No browser was found.";
  throw new Error(`${cause} ${HELP}`);
}
