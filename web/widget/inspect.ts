// Answers the card's questions about the user's entries and the widget's parts. The script that does
// so comes with each question, so that a first card does not pay for it.

import { builtinsOnLoan } from "./capture.ts";
import { runWithLoan } from "./inline-script.ts";
import type { Inspection, InspectRequest } from "./protocol.ts";
import { keyed, plainValue, restoreControls } from "./state/controls.ts";
import { pathTo } from "./state/events.ts";
import { textIn } from "./state/fields.ts";
import { journal } from "./state/journal.ts";
import { enterValues } from "./state/restore.ts";

const loan = { ...builtinsOnLoan, journal, keyed, pathTo, plainValue, textIn };

/** The widget can see all of this, and so can answer in our place. The card trusts no answer. */
export type InspectLoan = typeof loan & {
  request: InspectRequest;
  isLive: boolean;
  reply(answer: unknown): void;
};

export function inspect(
  { port, script, request }: Inspection & { port: MessagePort },
  isLive: boolean,
): void {
  const reply = (answer: unknown): void => port.postMessage(answer);
  if (request.kind !== "enter") runWithLoan(script, { ...loan, request, isLive, reply });
  else (isLive ? enterValues : restoreControls)(request.controls);
  reply(isLive);
}
