import { resolveColours, type Three } from "./colours.ts";

/** The module's exports. */
declare const LOAN: Three;

resolveColours(LOAN);
