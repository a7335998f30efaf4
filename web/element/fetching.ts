// Fetches a file of ours, once for all cards.

const loads = new Map<string, Promise<unknown>>();

/** Shares one load among all cards, and tries again after a failure. */
export function once<T>(name: string, load: () => Promise<T>): Promise<T> {
  const loading = (loads.get(name) as Promise<T> | undefined) ?? load();
  loads.set(name, loading);
  loading.catch(() => loads.delete(name));
  return loading;
}

export async function get(url: URL, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url.pathname}: HTTP ${response.status}`);
  return response;
}

export function within<T>(limitMs: number, task: Promise<T>, failure = "no answer"): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new DOMException(`${failure} in ${limitMs / 1000} s`, "TimeoutError")),
      limitMs,
    );
    Promise.resolve(task)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
