import type { Problem } from "#generated/wire.ts";

export class Failure extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(JSON.stringify(problem));
    this.problem = problem;
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Failure) return error.problem;
  return (error as Error | undefined)?.name === "TimeoutError" ? "stalled" : "unreachable";
}
