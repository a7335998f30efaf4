import type { Code, Observation } from "#generated/wire.ts";
import { excerpt } from "../channel.ts";

export function observation(code: Code, subject = "", detail = "", amount = 0): Observation {
  const tenths = Math.min(Math.max(0, Math.floor(amount * 10)), 1e7) || 0;
  return { code, subject: excerpt(subject, 60), detail: excerpt(detail, 60), amount: tenths, others: 0 };
}
