// Gives an inert document the shipped styles that it names, and placeholders for its pictures.
// It runs again when the source has named more, so what it has done is marked on the document.

import { document, Object, Reflect, realm, Set } from "../builtins.ts";
import type { Wardrobe } from "../protocol.ts";
import { listen } from "../timing.ts";
import { apply } from "./apply.ts";
import { allNamed, fileWith, named, takeItems } from "./files.ts";
import { remotePicture, showPlaceholder } from "./pictures.ts";
import { watchStyles } from "./styles.ts";

declare const LOAN: Wardrobe;

const MARK = "inlay-worn";

function replacePicture(target: unknown): void {
  const address = remotePicture(target);
  if (address) showPlaceholder(target as Element, address);
}

const root = document.documentElement;
const before: { ids: Set<string>; observer?: MutationObserver } = Reflect.get(root, MARK) ?? {
  ids: new Set(),
};
const wear = (id: string, owner?: Element): unknown =>
  before.ids.has(id) || (before.ids.add(id) && apply(id, owner));

takeItems(LOAN.items);
if (!before.observer) listen("error", ({ target }) => replacePicture(target));
before.observer?.disconnect();
Reflect.set(root, MARK, before);
for (const { id, isImplied } of allNamed()) if (isImplied || fileWith(id).kind === "script") wear(id);
if (LOAN.config) Object.assign(Reflect.get(realm, "tailwind") ?? {}, { config: LOAN.config });
before.observer = watchStyles((address, owner) => {
  const found = named("style", address);
  if (found) wear(found.id, owner);
});
for (const picture of document.querySelectorAll("img,image")) replacePicture(picture);
