import { streamText } from "ai";
import { withWidgets } from "inlay-widget/ai-sdk"; // Inlay
import { model } from "../../model";

export async function POST(request: Request): Promise<Response> {
  const { id, messages } = await request.json();
  const settings = await withWidgets({ id, messages, system: "Be brief." }); // Inlay
  return streamText({ model, ...settings }).toUIMessageStreamResponse(); // Inlay
}
