// A bundle of its own, `linker.js`, which is loaded when a source first needs it.

export { linkageForFile, perform, start } from "../linker/linker.ts";
