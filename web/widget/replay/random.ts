// A `Math.random` that gives the same numbers again in a replay. `crypto` is never seeded.
//
// Each step and each timer draws from a stream of its own, so the number of frames that one
// animation happened to get does not change the next roll of the dice.

import { crypto, Math, Uint32Array } from "../builtins.ts";
import { patchValue } from "../patch.ts";

export type Seed = [number, number, number, number];

export interface Stream {
  seed: Seed;
  forks: number;
  next?: () => number;
}

const { imul } = Math;
let root: Stream;
let current: Stream;
let isUsed = false;

export function newSeed(): Seed {
  return [...crypto.getRandomValues(new Uint32Array(4))] as Seed;
}

/** The sfc32 generator. */
function generator([a, b, c, d]: Seed): () => number {
  return () => {
    const word = (a + b + d++) | 0;
    [a, b, c] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + word) | 0];
    return word >>> 0;
  };
}

function branch({ seed }: Stream, key: number): Stream {
  const next = generator(seed.map((word) => word ^ imul(key, 0x9e3779b1)) as Seed);
  for (let round = 0; round < 12; round++) next();
  return { seed: [next(), next(), next(), next()], forks: 0 };
}

/** For a task that the running code schedules. */
export function forkStream(): Stream {
  return branch(current, -++current.forks);
}

/** It stays in use after its task, for the promises that the task resolved. */
export function drawFrom(stream: Stream): void {
  current = stream;
}

export function drawForStep(at: number): void {
  current = branch(root, at);
}

/** Null until the widget has drawn a number. */
export function usedSeed(): Seed | null {
  return isUsed ? root.seed : null;
}

export function seedRandom(seed: Seed): void {
  root = { seed, forks: 0 };
  drawForStep(0);
  patchValue("Math.random", (): number => {
    isUsed = true;
    current.next ??= generator(current.seed);
    return (current.next() + (current.next() >>> 11) / 2 ** 21) / 2 ** 32;
  });
}
