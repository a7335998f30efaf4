// All the words in a widget, whether or not they are on show at this moment.

import { document, NodeFilter, native, realm } from "../builtins.ts";

export function pageText(): string {
  const walker = document.createTreeWalker(realm.document, NodeFilter.SHOW_TEXT);
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode())
    if (!native(node.parentElement as Element).matches("script,style,textarea,option"))
      text += node.nodeValue;
  return text;
}
