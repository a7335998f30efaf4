// Answers `fetch` and `XMLHttpRequest` from the card's files. Anything else meets the policy, and fails.

import { Blob, Request, Response, realm, URL, WeakMap, XMLHttpRequest } from "../builtins.ts";
import { wrapMethod } from "../patch.ts";
import { askFor, use } from "./asking.ts";
import { bytesOf, fileWith, isRemote } from "./files.ts";

function isDownload(method: unknown, address: string): boolean {
  return /^get$/i.test(`${method}`) && isRemote(address);
}

async function download(address: string): Promise<Blob | undefined> {
  await askFor("data", address);
  const found = use("data", address);
  const file = found && fileWith(found.id);
  return file && new Blob([file.isBase64 ? bytesOf(file.text) : file.text], { type: file.type });
}

export function answerRequests(): void {
  const { fetch: refused } = realm;
  realm.fetch = async (input, init): Promise<Response> => {
    const [address, method] = input instanceof Request ? [input.url, input.method] : [`${input}`, "GET"];
    const body = isDownload(init?.method ?? method, address) && (await download(address));
    return body ? new Response(body) : refused(input, init);
  };

  const reopenings = new WeakMap<XMLHttpRequest, () => Promise<unknown>>();
  wrapMethod(XMLHttpRequest.prototype, "open", (request, given, open) => {
    const [method, address, isAsync = true] = given;
    const reopen = async (): Promise<unknown> => {
      const body = await download(`${address}`);
      return body && open("GET", URL.createObjectURL(body));
    };
    if (isAsync && isDownload(method, `${address}`)) reopenings.set(request, reopen);
    else reopenings.delete(request);
    return open(...given);
  });
  wrapMethod(XMLHttpRequest.prototype, "send", (request, given, send) => {
    const reopen = reopenings.get(request);
    return reopen ? void reopen().then(() => send(...given)) : send(...given);
  });
}
