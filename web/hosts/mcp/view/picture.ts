// A picture from the server's browser, for a host that refuses frames. The widget never runs in the view itself.

import type { Scheme } from "#generated/wire.ts";
import type { StoredWidget } from "../wire.ts";
import { ask } from "./server.ts";

/** On a canvas, since a host's policy may forbid `data:` images. */
export async function pictureOf(widget: StoredWidget, theme: Scheme): Promise<HTMLCanvasElement> {
  const base64 = await ask("picture", { widget, theme, width: document.body.clientWidth });
  const bitmap = await createImageBitmap(
    new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]),
  );
  const { width, height } = bitmap;
  const canvas = Object.assign(document.createElement("canvas"), {
    width,
    height,
    role: "img",
    ariaLabel: widget.args.title,
  });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas;
}
