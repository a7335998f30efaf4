// Words what the cards have stored in the UI messages, and keeps those words.
//
// A provider may refuse a history whose earlier part has changed. The server words each request with
// this, and the page then stores what it gives. So a later release, or Regenerate, changes nothing that
// the model has had.

import type { CardValues, Finding, Note } from "../../../generated/wire.ts";
import type { Conversation } from "../conversation.ts";
import {
  isInlayPart,
  type Message,
  type Metadata,
  type Output,
  type StoredValues,
  type ToolPart,
  UNRUN,
} from "./parts.ts";
import { restore, type Version, versionsIn, withSourceIfNeeded } from "./versions.ts";

/** What a card had to say once the model had gone on. */
type News = { findings: Finding[]; after: string } | StoredValues;

function isTakenBack(news: News): boolean {
  return "values" in news && news.values.length === 0 && !news.isReset;
}

/**
 * News that followed a message which has been regenerated moves forward, never back among what was sent.
 * But values that were taken back must not go at all.
 */
function placed<Kind extends News>(list: Kind[], ids: Set<string>, lastId: string): Kind[] {
  const all: Kind[] = [];
  for (const [index, news] of list.entries()) {
    const next = (): string => list.slice(index).find(({ after }) => ids.has(after))?.after ?? lastId;
    const earlier = isTakenBack(news) ? all.at(-1)?.after : undefined;
    all.push(ids.has(news.after) ? news : { ...news, after: earlier ?? next() });
  }
  return all;
}

/** Each accepted call's output, with its receipt and notes in words. It brings `conversation` up to date. */
export function sentOutputs(
  conversation: Conversation,
  messages: readonly Message[],
  versions: Map<object, Version>,
  sharesValues: boolean,
): Map<object, Output> {
  const [ids, lastId] = [new Set(messages.map(({ id }) => id)), messages.at(-1)?.id ?? ""];
  const outputs = new Map<object, Output>();
  /** By the id of the message that they follow. */
  const newsAfter = new Map<string, [Output, News][]>();
  const [reports, values] = [[] as [Output, Note][], new Map<Output, CardValues>()];

  function readCall(version: Version): void {
    const output = { ...version.output };
    const { resultSeq, report, isSent } = output;
    restore(conversation, version);
    // This also notes the faults that the model has heard of.
    const receipt = report && conversation.receipt(resultSeq, report);
    if (!isSent) Object.assign(output, { isSent: true, text: receipt ?? output.text });
    if (output.later) output.later = placed(output.later, ids, lastId);
    if (output.values) output.values = placed(output.values, ids, lastId);
    for (const news of [...(output.later ?? []), ...((sharesValues && output.values) || [])])
      newsAfter.set(news.after, [...(newsAfter.get(news.after) ?? []), [output, news]]);
    outputs.set(version.part, output);
  }

  function beginTurn({ id, metadata }: Message): void {
    conversation.apply({ type: "turn" });
    const sender = (metadata as Metadata)?.inlay?.followUp ? "widget" : "user";
    const due = [...values].flatMap(([output, card]) =>
      conversation.valuesDue(sender, [card]).map((note): [Output, Note] => [output, note]),
    );
    const isNew = ([output]: [Output, Note]): boolean => !output.notes?.some(({ before }) => before === id);
    for (const [output, note] of [...reports.splice(0), ...due].filter(isNew))
      output.notes = [...(output.notes ?? []), { ...note, before: id }];
    // Nothing more can be due of a card that has had its say.
    for (const output of sender === "user" ? values.keys() : [])
      if (!due.some(([each]) => each === output)) values.delete(output);
  }

  function readNews(output: Output, news: News): void {
    const { resultSeq } = output;
    if ("findings" in news) {
      const text = conversation.laterReport(resultSeq, news.findings);
      if (text) reports.push([output, { text, stored: { type: "report" } }]);
    } else if (isTakenBack(news)) values.delete(output);
    else values.set(output, { resultSeq, values: news.values });
  }

  for (const message of messages) {
    for (const version of message.parts.flatMap((part) => versions.get(part) ?? [])) readCall(version);
    if (message.role === "user") beginTurn(message);
    for (const [output, news] of newsAfter.get(message.id) ?? []) readNews(output, news);
  }
  return outputs;
}

function ended(part: ToolPart): ToolPart {
  const { rawInput: _, ...rest } = part;
  return {
    ...rest,
    state: "output-error",
    errorText: part.state === "input-streaming" ? UNRUN.cut : UNRUN.whole,
  };
}

/** For a chat that is idle: the messages as the page is to keep them. Those with no change are the same objects. */
export function asSent(
  conversation: Conversation,
  messages: readonly Message[],
  sharesValues: boolean,
): Message[] {
  const versions = versionsIn(messages);
  const outputs = sentOutputs(conversation, messages, versions, sharesValues);
  const lastTurn = messages.filter(({ role }) => role === "user").length;
  const kept = (part: Message["parts"][number]): Message["parts"][number] => {
    const [version, worded] = [versions.get(part), outputs.get(part)];
    if (!version || !worded) return isInlayPart(part) && part.state.startsWith("input-") ? ended(part) : part;
    const output = withSourceIfNeeded(version, worded, lastTurn);
    return JSON.stringify(output) === JSON.stringify(version.output)
      ? part
      : ({ ...part, output } as ToolPart);
  };
  return messages.map((message) => {
    const parts = message.parts.map(kept);
    return parts.every((part, index) => part === message.parts[index]) ? message : { ...message, parts };
  });
}
