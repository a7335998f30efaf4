/** `host.wasm` in base64. The build writes it, and browsers never load it. */
export const PACKED: string;
