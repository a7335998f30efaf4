// How a value crosses into Rust.

/** `JSON.stringify` escapes only the surrogates that have no partner. */
const BACKSLASH_OR_HALF = /\\\\|\\ud[89a-f]../g;

/**
 * JSON that Rust can read. Half of a surrogate pair becomes U+FFFD, in a key too. A number that JSON
 * cannot hold becomes -1, which is then refused as a value, where `null` would be the wrong type.
 */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value ?? {}, (_, item) =>
    typeof item === "number" && !Number.isFinite(item) ? -1 : item,
  );
  return json.replace(BACKSLASH_OR_HALF, (found) => (found === "\\\\" ? found : "\ufffd"));
}
