// One request on the AI SDK, after 200 edits of a 30 KB widget.

import { editedChat, editOf } from "../tests/support/ai-sdk.ts";
import { medians } from "./meter.ts";

const EDITS = 200;

export async function longChat(): Promise<object> {
  const app = await editedChat(EDITS, 30_000);
  await app.turn();
  const { body } = app;
  /** From the posted text to the end of the response, with a model that answers at once. */
  const request = (replies: object[][]) => async (): Promise<Record<string, number>> => {
    app.replies.push(...replies);
    const [before, start] = [process.cpuUsage(), performance.now()];
    await Array.fromAsync(await app.route(body));
    const { user, system } = process.cpuUsage(before);
    return {
      "CPU ms": (user + system) / 1000,
      ms: performance.now() - start,
      "KB posted": Buffer.byteLength(body) / 1000,
    };
  };
  return medians({
    "a reply in words": request([]),
    "another edit": request([[editOf(app.lastId(), EDITS)]]),
    "an edit to the hundredth version": request([[editOf("w200", 100)]]),
  });
}
