// Gives an inert document the shipped styles that it names, and placeholders for its pictures.

import { document, Object, Reflect, realm } from "../builtins.ts";
import { checkBlocked } from "../measure/faults.ts";
import type { PreviewStyles } from "../protocol.ts";
import { listen } from "../timing.ts";
import { applyOnce, forgetApplied } from "./apply.ts";
import { allNamed, fileWith, forgetItems, named, takeItems } from "./files.ts";
import { remotePicture, showPlaceholder } from "./pictures.ts";
import { watchStyles } from "./styles.ts";

/** Absent until the current document has had its first styles. */
let observer: MutationObserver | undefined;

function replacePicture(target: unknown): void {
  const address = remotePicture(target);
  if (address) showPlaceholder(target as Element, address);
}

/** The realm outlives its inert documents. */
export function forgetPreviewStyles(): void {
  observer?.disconnect();
  observer = undefined;
  forgetApplied();
}

/** Called again, with the whole set, each time the source has named more. */
export function applyPreviewStyles({ names, files }: PreviewStyles): void {
  checkBlocked((url, report) => names.some((name) => url.endsWith(name) || url === `${name}/`) || report());
  if (!files) return;
  forgetItems();
  takeItems(files.items);
  if (observer) observer.disconnect();
  else listen("error", ({ target }) => replacePicture(target));
  for (const { id, isImplied } of allNamed()) if (isImplied || fileWith(id).kind === "script") applyOnce(id);
  if (files.tailwindConfig)
    Object.assign(Reflect.get(realm, "tailwind") ?? {}, { config: files.tailwindConfig });
  observer = watchStyles((address, owner) => {
    const found = named("style", address);
    if (found) applyOnce(found.id, owner);
  });
  for (const picture of document.querySelectorAll("img,image")) replacePicture(picture);
}
