// The shapes of what a card sends to its host.

import type { Finding, FixRequest, FollowUpRequest, ReportRequest, Seen } from "#generated/wire.ts";
import { arrayOf, count, number, objectOf, omissible, optional, string } from "./shape.ts";

export const findings = arrayOf(
  objectOf<Finding>({ code: string, message: string, severity: omissible(string) }),
);
export const seen = optional(objectOf<Seen>({ width: count, theme: string, digest: string }));
export const followUpRequest = objectOf<FollowUpRequest>({ resultSeq: number, text: string });
export const fixRequest = objectOf<FixRequest>({ resultSeq: number, findings });
export const reportRequest = objectOf<ReportRequest>({ callId: string, findings, seen });
