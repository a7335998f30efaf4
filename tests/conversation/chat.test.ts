import { openChat } from "../released/46e83bb/apps/chat.ts";
import { useProject } from "../released/installed.ts";
import { FILES } from "./cases.ts";
import { chatOver, runCases } from "./hosts.ts";

const project = useProject();
const open = (messages, storage) => openChat(project, "openai", { messages, storage, files: FILES });

runCases(async () =>
  chatOver(await open(), async ({ page }, trim, work) =>
    open(trim(await page.evaluate(() => chat.messages)), work),
  ),
);
