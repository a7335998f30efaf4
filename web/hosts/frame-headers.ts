/**
 * For whoever serves `frame.html`. Threat: a script can make the browser connect to a host whose name
 * carries text, which no content security policy stops. An empty list allows no host.
 */
export const FRAME_HEADERS = { "connection-allowlist": "()" };
