import { MODEL } from "../../open-webui/app.ts";
import { useOpenWebUi } from "../../open-webui/fixture.ts";
import { eventStream, scriptedModel } from "../../released/46e83bb/apps/model.ts";
import { readBody } from "../../support/server.ts";
import { FILES } from "../cases.ts";
import { chatOver, runCases } from "../hosts.ts";

const it = useOpenWebUi();
const LACKS = { trimming: "Open WebUI stores every message, even when it compacts a request" };
const GLOB = `class Tools:
    def glob(self, pattern: str = "") -> str:
        """Lists files."""
        if not pattern:
            raise ValueError("pattern is required")
        return "prices.csv"
`;
/** The app would otherwise paste each attachment's text into the prompt. */
const meta = { toolIds: ["glob"], capabilities: { file_upload: true, file_context: false } };
let added: Promise<unknown>;

runCases(async () => {
  added ??= it.app
    .api("/v1/tools/create", { id: "glob", name: "glob", content: GLOB, meta: {} })
    .then(() => it.app.api("/v1/models/create", { id: MODEL, name: MODEL, params: {}, meta }));
  await added;
  const model = scriptedModel();
  it.handle = async (request, response) => {
    const events = eventStream("openai", model.answer((await readBody(request)).messages));
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`${events}data: [DONE]\n\n`);
  };
  const over = (page) => ({ page, model, send: page.send, isIdle: page.isIdle });
  const page = await it.open({ height: 2000 });
  await page.attach(FILES);
  return chatOver(over(page), async ({ page }, _, stored) => {
    const path = `/c/${page.chatId()}`;
    await page.close();
    return over(await it.open({ path, stored, height: 2000 }));
  });
}, LACKS);
