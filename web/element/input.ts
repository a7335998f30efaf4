// Everything that the host has given an element. A card is freed when its element leaves the page,
// so this is replayed into a new one if the element comes back.

import type { MountedCard } from "#built/client.js";
import { originsOf } from "./origins.ts";
import type { Acceptance, WidgetArgs } from "./types.ts";

type MethodCall =
  | { kind: "push"; text: string }
  | { kind: "update"; args: Partial<WidgetArgs> }
  | { kind: "accept"; resultSeq: number | undefined; acceptance: Acceptance | undefined }
  | { kind: "reject"; message: string }
  | { kind: "cut" };

/** Half a surrogate pair would reach Rust as a replacement character, so it waits for the rest. */
function withoutHalfPair(text: string): string {
  return /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(0, -1) : text;
}

function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export class Input {
  /** What the current card has been given, merged where that loses nothing. */
  #given: MethodCall[] = [];
  #waiting: MethodCall[] = [];
  #args: Partial<WidgetArgs> = {};
  /** The source in the last snapshot given. */
  #source: string | undefined;
  #heldBack = "";

  push(delta: string): void {
    const all = this.#heldBack + delta;
    const whole = withoutHalfPair(all);
    this.#heldBack = all.slice(whole.length);
    this.add({ kind: "push", text: whole });
  }

  update(args: Partial<WidgetArgs>): void {
    const present = Object.entries(args).filter(([, value]) => value !== undefined && value !== null);
    this.#args = { ...this.#args, ...Object.fromEntries(present) };
    this.add({ kind: "update", args: this.#args });
  }

  add(call: MethodCall): void {
    merge(this.#waiting, call);
  }

  /** The next `feed` starts from the beginning. */
  rewind(): void {
    this.#waiting = [...this.#given, ...this.#waiting];
    this.#given = [];
    this.#source = undefined;
  }

  feed(card: MountedCard): void {
    for (const call of this.#waiting.splice(0)) {
      merge(this.#given, call);
      if (call.kind === "push") {
        this.#source = undefined;
        card.push(call.text);
      } else if (call.kind === "update") this.#feedSnapshot(card, call.args);
      else if (call.kind === "accept") card.accept(call.resultSeq, originsOf(call.acceptance ?? {}));
      else if (call.kind === "reject") card.reject(call.message);
      else card.cut();
    }
  }

  /** Passes only the new end of the source, so that a long stream of snapshots stays linear in Rust. */
  #feedSnapshot(card: MountedCard, args: Partial<WidgetArgs>): void {
    const snapshot = text(args[card.sourceKey() as keyof WidgetArgs]);
    const source = snapshot && withoutHalfPair(snapshot);
    const before = this.#source;
    const grows = before !== undefined && card.canExtend() && source?.slice(0, before.length) === before;
    const change = source === before ? undefined : source?.slice(grows ? before.length : 0);
    this.#source = source ?? before;
    card.update(text(args.title), change, grows, args.height, args.allowScripts === true);
  }
}

function merge(calls: MethodCall[], call: MethodCall): void {
  const last = calls.at(-1);
  if (last?.kind === "push" && call.kind === "push") last.text += call.text;
  else if (last?.kind === "update" && call.kind === "update") last.args = call.args;
  else calls.push({ ...call });
}
