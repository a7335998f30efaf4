import { createUIMessageStreamResponse, streamText, toUIMessageStream } from "ai";
import { withWidgets } from "inlay-widget/ai-sdk"; // Inlay
import { model } from "../../model";

export async function POST(request: Request): Promise<Response> {
  const { id, messages } = await request.json();
  const settings = await withWidgets({ id, messages, instructions: "Be brief." }); // Inlay
  const { stream } = streamText({ model, ...settings }); // Inlay
  return createUIMessageStreamResponse({ stream: toUIMessageStream({ stream }) });
}
