// dsh ends on an uncaught error, and later versions throw where this one does not.

import { messageOf } from "../../abort.ts";

const told = new Set<string>();

/** For what dsh calls, and what runs later. A failure is printed once, and gives `undefined`. */
export function guarded<Given extends unknown[], Result>(
  what: string,
  task: (...given: Given) => Result,
): (...given: Given) => Result | undefined {
  return (...given) => {
    try {
      return task(...given);
    } catch (error) {
      const line = `inlay-widget: ${what} failed (${messageOf(error)}). Inlay was tested with dsh 0.2.1-rc.2.`;
      if (!told.has(line)) console.warn(line);
      told.add(line);
      return undefined;
    }
  };
}
