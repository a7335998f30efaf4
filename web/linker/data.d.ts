// The built linker finds `data.js` beside itself.

export * from "../element/data.ts";
