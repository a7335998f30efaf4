// Gathers evidence about a shell that has loaded and says nothing. `inlay-card` judges it.
//
// This is a bundle of its own, `diagnose.js`, since a page that works never needs it.

import type { Diagnosis } from "#generated/wire.ts";

/** The trial frame has no sandbox, so it runs in the page's process, which no widget can keep busy. */
async function tryInlineScript(): Promise<Partial<Diagnosis>> {
  const frame = Object.assign(document.createElement("iframe"), {
    hidden: true,
    srcdoc: "<script>document.title=1</script>",
  });
  await new Promise((resolve) => {
    document.documentElement.appendChild(frame).onload = resolve;
  });
  const title = frame.contentDocument?.title;
  frame.remove();
  return title === "" ? { pageLacks: "script-src 'unsafe-inline'" } : {};
}

async function tryFramePage(url: URL, refused: Set<string>): Promise<Partial<Diagnosis>> {
  if (refused.has(url.href) || refused.has(url.origin)) return { pageLacks: "frame-src" };
  const response = await fetch(url);
  return {
    status: response.status,
    isOtherPage: !(await response.text()).includes("<title>Inlay</title>"),
    policy: response.headers.get("content-security-policy"),
    frameOptions: response.headers.get("x-frame-options"),
  };
}

export async function diagnose(url: string | undefined, refused: Set<string>): Promise<string> {
  return JSON.stringify(
    await (url ? tryFramePage(new URL(url, document.baseURI), refused) : tryInlineScript()),
  );
}
