// The built linker finds `talk.js` beside itself.

export * from "../element/talk.ts";
