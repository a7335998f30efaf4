// A call that has been accepted and not yet answered, and what its view has said so far.

import { isOfADrawing } from "#built/bindings.js";
import type { Report } from "#generated/wire.ts";
import { toJson } from "../boundary/json.ts";
import type { Stored } from "./wire.ts";

export class OpenCall {
  readonly args: object;
  readonly stored: Stored;
  isJoined = false;
  hasReported = false;
  /** The latest report, if the view could measure. */
  report: Report | undefined;
  #changed = (): void => undefined;

  constructor(args: object, stored: Stored) {
    [this.args, this.stored] = [args, stored];
  }

  join(): Stored {
    this.isJoined = true;
    this.#changed();
    return this.stored;
  }

  hear(report: Report): void {
    this.hasReported = true;
    if (isOfADrawing(toJson(report))) this.report = report;
    this.#changed();
  }

  /** Resolves to whether it came true in time. */
  until(test: () => boolean, limitMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, limitMs, false);
      this.#changed = (): void => {
        if (!test()) return;
        clearTimeout(timer);
        resolve(true);
      };
      this.#changed();
    });
  }
}
