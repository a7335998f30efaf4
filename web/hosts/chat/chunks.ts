// One way to take chunks from each form that a stream comes in.

/** A response, its body as bytes or text, or the event objects that a provider's SDK yields. */
export type StreamSource = Response | ReadableStream<unknown> | AsyncIterable<unknown>;

export interface Chunks {
  next(): Promise<{ done?: boolean; value?: unknown }>;
  /** Ends the request too, where the source allows that. */
  close(): void;
}

/** What `messages.stream()` and its like give. Each passes on only the events that come while it is read. */
interface Helper extends AsyncIterable<unknown> {
  controller?: AbortController;
  ended?: boolean;
  currentMessage?: object;
  currentChatCompletionSnapshot?: object;
  finalChatCompletion?(): Promise<object>;
  finalResponse?(): Promise<object>;
  finalMessage?(): Promise<object>;
}

const ERROR_LENGTH = 500;
const ignore = (): undefined => undefined;

/** Safari cannot iterate a `ReadableStream`. */
function ofStream(stream: ReadableStream<unknown>): Chunks {
  const reader = stream.getReader();
  return { next: () => reader.read(), close: () => void reader.cancel().catch(ignore) };
}

function ofIterable(source: Helper | Iterable<unknown>): Chunks {
  const iterator =
    Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  return {
    next: async () => iterator.next(),
    close(): void {
      // A generator that is waiting for the network does not see `return`.
      if ("controller" in source) source.controller?.abort?.();
      Promise.resolve(iterator.return?.()).catch(ignore);
    },
  };
}

/** If events went by before we had the helper, only its final answer has the whole reply. */
function ofHelper(helper: Helper, final: () => Promise<object>): Chunks {
  const chunks = ofIterable(helper);
  let isLate = Boolean(helper.ended || helper.currentMessage || helper.currentChatCompletionSnapshot);
  let count = 0;
  return {
    ...chunks,
    async next(): ReturnType<Chunks["next"]> {
      const isFirst = count++ === 0;
      const step = isLate ? undefined : await chunks.next();
      if (isFirst && helper.finalResponse) isLate ||= Object(step?.value).type !== "response.created";
      if (step && !isLate) return step;
      return isFirst ? { value: await final.call(helper) } : { done: true };
    },
  };
}

function ofRefusal({ status, body }: Response): Chunks {
  const chunks = body ? ofStream(body) : ofIterable([]);
  return {
    ...chunks,
    async next(): Promise<never> {
      const decoder = new TextDecoder();
      let text = "";
      for (let step = await chunks.next(); !step.done; step = await chunks.next()) {
        text += decoder.decode(step.value as Uint8Array, { stream: true });
        if (text.length >= ERROR_LENGTH) break;
      }
      throw new Error(`HTTP ${status}: ${text.slice(0, ERROR_LENGTH)}`);
    },
  };
}

/** It starts to listen at once, so that nothing is missed while the WASM loads. */
export function chunksOf(source: StreamSource): Chunks {
  try {
    if ("status" in source)
      return source.ok ? chunksOf(source.body ?? new Blob().stream()) : ofRefusal(source);
    if ("getReader" in source) return ofStream(source);
    const helper: Helper = source;
    const final = helper.finalChatCompletion ?? helper.finalResponse ?? helper.finalMessage;
    return final ? ofHelper(helper, final) : ofIterable(source);
  } catch (error) {
    return { next: () => Promise.reject(error), close: ignore };
  }
}
