// The shapes of what a card sends to its host.

import type {
  AskRequest,
  FieldValue,
  Finding,
  FixRequest,
  FollowUpRequest,
  ReportRequest,
  Seen,
  StoredSource,
  WidgetPart,
} from "#generated/wire.ts";
import { arrayOf, boolean, count, nullish, number, objectOf, optional, string } from "./shape.ts";

export const findings = arrayOf(
  objectOf<Finding>({ code: string, message: string, severity: optional(string) }),
);
export const seen = nullish(objectOf<Seen>({ width: count, theme: string, digest: string }));
export const values = arrayOf(objectOf<FieldValue>({ label: string, value: string }));
export const sources = arrayOf(
  objectOf<StoredSource>({
    name: string,
    reference: string,
    id: optional(string),
    text: optional(string),
    shape: optional(objectOf({})),
  }),
);
const said = optional(string);
const part = objectOf<WidgetPart>({
  kind: said,
  text: said,
  row: said,
  column: said,
  series: said,
  value: said,
  beside: said,
  place: said,
  anchors: optional(arrayOf(string)),
});
export const askRequest = objectOf<AskRequest>({ resultSeq: number, question: string, part });
export const followUpRequest = objectOf<FollowUpRequest>({ resultSeq: number, text: string });
export const fixRequest = objectOf<FixRequest>({ resultSeq: number, findings });
export const reportRequest = objectOf<ReportRequest>({
  callId: string,
  callSeq: optional(count),
  isRedrawn: optional(boolean),
  findings,
  seen,
});
