import { openAiSdk } from "../released/46e83bb/apps/ai-sdk.ts";
import { useProject } from "../released/installed.ts";
import { FILES } from "./cases.ts";
import { chatOver, runCases } from "./hosts.ts";

const project = useProject();
const open = (messages, storage) => openAiSdk(project, { messages, storage, files: FILES });
const stored = (page) => page.evaluate(() => JSON.parse(JSON.stringify(chat.messages)));

runCases(async () =>
  chatOver(await open(), async ({ page }, trim, work) => open(trim(await stored(page)), work)),
);
