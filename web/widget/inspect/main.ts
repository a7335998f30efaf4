// Answers one of the card's questions.

import { entries, placesFor } from "./entries.ts";
import { reply, request } from "./lent.ts";
import { pick } from "./parts.ts";

if (request.kind === "entries") reply(entries());
else if (request.kind === "place") reply(placesFor(request));
else if (request.kind === "part") reply(pick(request));
