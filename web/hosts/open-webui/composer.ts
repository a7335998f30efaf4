// Sends a card's message through the app's composer, which empties itself, and puts the user's draft back.

import { languageOf } from "../../element/language.ts";

/** The part of Tiptap's editor that we use. */
interface Editor {
  isEmpty: boolean;
  getJSON(): object;
  commands: { setContent(content: object, options: { emitUpdate: boolean }): void };
}

const EMPTIED_MS = 10_000;
const LOOK_MS = 20;
const HAS_FILES = {
  en: "It would take the files in your draft with it. Send or remove those first.",
  zh: "草稿中的文件会随它一同发出。请先发送或移除这些文件。",
};

/** Throws if a message cannot go now. The app would send the draft's attachments with it. */
export function checkComposer(card: Element): void {
  if (document.querySelector("#message-input-container > .flex-wrap button"))
    throw new Error(HAS_FILES[languageOf(card)]);
}

export async function submit(text: string): Promise<void> {
  const editor: Editor | undefined = Reflect.get(document.getElementById("chat-input") ?? {}, "editor");
  let draft = editor?.isEmpty === false ? editor.getJSON() : undefined;
  postMessage({ type: "input:prompt:submit", text }, location.origin);
  for (const end = performance.now() + EMPTIED_MS; editor && draft && performance.now() < end; ) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    if (editor.isEmpty) return editor.commands.setContent(draft, { emitUpdate: true });
    draft = editor.getJSON();
  }
}
