// Answers `fetch` and `XMLHttpRequest` from the card's files. Anything else meets the policy, and fails.

import {
  Blob,
  Event,
  Object,
  Reflect,
  Request,
  Response,
  realm,
  Set,
  WeakMap,
  XMLHttpRequest,
} from "../builtins.ts";
import { patchMethod, patchValue } from "../patch.ts";
import { ask, askFor, loadOf, use } from "./asking.ts";
import { bytesOf, fileWith, isRemote } from "./files.ts";

const ANSWER = ["readyState", "status", "statusText", "response", "responseText"] as const;

function isDownload(method: unknown, address: string): boolean {
  return /^get$/i.test(`${method}`) && isRemote(address);
}

const fetched = new Set<string>();

async function download(address: string): Promise<Blob | undefined> {
  const isRepeat = fetched.has(address);
  fetched.add(address);
  await askFor("data", address);
  const found = use("data", address);
  // The host's answer may have changed.
  const asksAgain = isRepeat && (!found || found.isHosted);
  const { file = found && fileWith(found.id) } = asksAgain
    ? await ask(loadOf("data-again", address))
    : { file: undefined };
  return file ? new Blob([file.isBase64 ? bytesOf(file.text) : file.text], { type: file.type }) : undefined;
}

/** The request itself is never sent, since a host's policy may forbid even a `blob:` address. */
async function answer(request: XMLHttpRequest, body: Blob): Promise<void> {
  const [type, responseText] = [request.responseType, await body.text()];
  const readers: Partial<Record<typeof type, () => unknown>> = {
    arraybuffer: () => body.arrayBuffer(),
    blob: () => body,
    json: () => new Response(body).json().catch(() => null),
  };
  const response = await (readers[type] ? readers[type]() : responseText);
  const values = { readyState: XMLHttpRequest.DONE, status: 200, statusText: "OK", response, responseText };
  for (const name of ANSWER)
    Object.defineProperty(request, name, { value: values[name], configurable: true });
  for (const event of ["readystatechange", "load", "loadend"]) request.dispatchEvent(new Event(event));
}

export function answerRequests(): void {
  const { fetch: refused } = realm;
  patchValue("fetch", async (input: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    const [address, method] = input instanceof Request ? [input.url, input.method] : [`${input}`, "GET"];
    const body = isDownload(init?.method ?? method, address) && (await download(address));
    return body ? Object.defineProperty(new Response(body), "url", { value: address }) : refused(input, init);
  });

  const addresses = new WeakMap<XMLHttpRequest, string>();
  patchMethod("XMLHttpRequest.prototype.open", (request, given, open) => {
    const [method, address, isAsync = true] = given;
    for (const name of ANSWER) Reflect.deleteProperty(request, name);
    if (isAsync && isDownload(method, `${address}`)) addresses.set(request, `${address}`);
    else addresses.delete(request);
    return open(...given);
  });
  patchMethod("XMLHttpRequest.prototype.send", (request, given, send) => {
    const address = addresses.get(request);
    if (!address) return send(...given);
    return void download(address).then((body) => (body ? answer(request, body) : send(...given)));
  });
}
