import { resolveColours, type Three } from "./colours.ts";

/** The module's exports. */
declare const EXPORTS: Three;

resolveColours(EXPORTS);
