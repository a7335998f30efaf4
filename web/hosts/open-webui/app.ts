// All that we rely on in Open WebUI's page. None of it is documented.

/** An item of a stored reply's `output`. */
export interface OutputItem {
  type?: string;
  call_id?: string;
  name?: string;
  arguments?: string;
  embeds?: unknown[];
  content?: { text?: string }[];
}

export interface StoredMessage {
  id: string;
  done?: boolean;
  output?: OutputItem[];
}

/** What the app shows for a run of calls and reasoning with no text between them. */
const ROW = /-detail-(group-\d+|\d+-(tool-call|detail))$/;
const GROUPED =
  /^(reasoning|function_call|open_webui:code_interpreter|(web_search|file_search|computer)_call)$/;

/** It changes at sign-in with no new page. */
export function userId(): string {
  try {
    const claims = localStorage.token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/");
    return JSON.parse(atob(claims)).id;
  } catch {
    return "anonymous";
  }
}

/** The stored chat that the address names. A temporary chat has none. */
export function openChat(): { id: string; isShared: boolean } | undefined {
  const [, kind, id] = /^\/([cs])\/([\w-]+)/.exec(location.pathname) ?? [];
  return id ? { id, isShared: kind === "s" } : undefined;
}

export async function request<T>(path: string, body?: object): Promise<T> {
  const token = localStorage.token && { authorization: `Bearer ${localStorage.token}` };
  const response = await fetch(path, {
    headers: { "content-type": "application/json", ...token },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok)
    throw new Error(typeof answer.detail === "string" ? answer.detail : `HTTP ${response.status}`);
  return answer;
}

export async function storedMessages(id: string, isShared: boolean): Promise<StoredMessage[]> {
  type Stored = { chat: { history: { messages: Record<string, StoredMessage> } } };
  const { chat } = await request<Stored>(`/api/v1/chats/${isShared ? "share/" : ""}${id}`);
  return Object.values(chat.history.messages);
}

export function messageElement(id: string): HTMLElement | null {
  return document.getElementById(`message-${id}`);
}

export function rowsIn(messageId: string): Element[] {
  const all = messageElement(messageId)?.querySelectorAll('[id*="-detail-"]') ?? [];
  const rows = [...all].filter(({ id }) => ROW.test(id));
  return rows.filter((row) => !rows.some((outer) => outer !== row && outer.contains(row)));
}

/** Each call of a stored reply, with the number of its row. */
export function callsIn({ output = [] }: StoredMessage): [call: OutputItem, row: number][] {
  let [row, isOpen] = [-1, false];
  return output.flatMap((item): [OutputItem, number][] => {
    if (GROUPED.test(item.type ?? "")) [row, isOpen] = [isOpen ? row : row + 1, true];
    else if (item.type === "open_webui:context_compaction" || item.content?.some(({ text }) => text?.trim()))
      isOpen = false;
    return item.type === "function_call" ? [[item, row]] : [];
  });
}

export function embedFrames(): HTMLIFrameElement[] {
  return [...document.querySelectorAll<HTMLIFrameElement>('[id^="message-"] [id*="-embed-"] iframe[srcdoc]')];
}

export function messageIdOf(element: Element): string {
  return element.closest('[id^="message-"]')?.id.slice("message-".length) ?? "";
}
