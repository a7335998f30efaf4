// An entry of its own, `linker.js`, which is loaded when a source first has a cue.

export { linkageForFile, perform } from "../linker/linker.ts";
