// Map tiles, which the card fetches from the hosts that the app lists.

import { Blob } from "../builtins.ts";
import { ask, loadOf } from "./asking.ts";
import { bytesOf, suppliedOutside } from "./files.ts";

export function hasTiles(template: string): boolean {
  return suppliedOutside().tiles.some((listed) => listed.endsWith(template));
}

export async function loadTile(address: string): Promise<Blob | undefined> {
  const { file } = await ask(loadOf("tile", address));
  return file ? new Blob([bytesOf(file.text)], { type: file.type }) : undefined;
}
