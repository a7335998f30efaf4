// Answers the card's questions about the user's entries and the widget's parts.
//
// The widget shares this realm, and so can answer in our place. The card trusts no answer.

import type { InspectRequest } from "../protocol.ts";
import { restoreControls } from "../state/controls.ts";
import { enterValues } from "../state/restore.ts";
import { entries, placesFor } from "./entries.ts";
import { pick } from "./parts.ts";

export function inspect(request: InspectRequest, isLive: boolean): unknown {
  switch (request.kind) {
    case "entries":
      return entries(isLive);
    case "place":
      return placesFor(request, isLive);
    case "part":
      return pick(request);
    case "enter":
      (isLive ? enterValues : restoreControls)(request.controls);
      return isLive;
  }
}
