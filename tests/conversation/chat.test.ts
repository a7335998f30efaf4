import { openChat } from "../released/46e83bb/apps/chat.ts";
import { useProject } from "../released/installed.ts";
import { FILES } from "./cases.ts";
import { chatOver, runCases } from "./hosts.ts";

const project = useProject();
const open = (messages) => openChat(project, "openai", { messages, files: FILES });

runCases(async () =>
  chatOver(await open(), async ({ page }, trim) => open(trim(await page.evaluate(() => chat.messages)))),
);
