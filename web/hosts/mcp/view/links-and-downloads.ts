// Links and downloads, which a view's sandbox would swallow.

import { base64Of } from "../../../element/base64.ts";
import { glue } from "../../../element/glue.ts";
import { request } from "./bridge.ts";
import { say, unsay } from "./words.ts";

export function sendOutThroughHost(): void {
  glue.save = async (content, name, mimeType): Promise<void> => {
    const blob = await base64Of(new Blob([await content]));
    const resource = { uri: `file:///${encodeURIComponent(name)}`, mimeType, blob };
    await request("ui/download-file", { contents: [{ type: "resource", resource }] });
  };
  // The card has checked the address, and shows it whole.
  addEventListener("click", (event) => {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (!link) return;
    event.preventDefault();
    request("ui/open-link", { url: link.href }).then(
      () => unsay("unopened"),
      (error) => say("unopened", error),
    );
  });
}
