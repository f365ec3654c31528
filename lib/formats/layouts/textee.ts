import { z } from "zod";
import { UserError } from "@/lib/errors";
import type { Document } from "../document";
import type { GivenEntity, GivenEvent, Output, Passage } from "../format";
import type { Fields } from "../io/json-records";
import {
  ABOUT_TEXT,
  aboutText,
  eventMention,
  Id,
  Label,
  list,
  Offset,
  optional,
  Place,
  remarksOf,
  Text,
} from "../reading/json-fields";
import { jsonLayout, keep } from "../reading/json-layout";
import type { Flat } from "../writing/flat";
import { asSentenceRecords } from "../writing/flatten";
import { jsonLinesWriter } from "../writing/json-writers";
import { entitiesForArguments, negativesInTokens } from "../writing/records";

const Entity = z.object({ ...Place.shape, id: Id, entity_type: Text });
const Argument = z.object({
  entity_id: Id,
  role: Label,
  text: Text,
  start: optional(Offset),
  end: optional(Offset),
});
const Event = eventMention(Argument.loose()).extend({ event_id: Id });
const Window = z.object({
  wnd_id: Id,
  sent_id: Id,
  text: Text,
  sentence: Text,
  tokens: z.array(z.string()),
  entity_mentions: list(Entity.loose()),
  event_mentions: optional(z.array(Event.loose())),
  ...ABOUT_TEXT,
});

/** Whole-document records mark sentences by `sentence_starts`, or by `sentences` as [tokens, text] pairs. */
function sentenceStartsOf(
  { sentence_starts: starts, sentences }: Fields,
  length: number,
): number[] | undefined {
  const given = z
    .array(z.number())
    .min(2)
    .safeParse(starts ?? []).data;
  if (given || !Array.isArray(sentences)) return given;
  let next = 0;
  const found = sentences.map((sentence) => {
    const tokens: unknown = Array.isArray(sentence?.[0]?.[0]) ? sentence[0] : sentence;
    const start = next;
    next += Array.isArray(tokens) ? tokens.length : NaN;
    return start;
  });
  return next === length ? found : undefined;
}

function read(window: z.infer<typeof Window>, given: Fields): Passage[] {
  const entities = window.entity_mentions.map((entity): GivenEntity => {
    const { id, start, end, text, entity_type: type = "" } = entity;
    return { id, start, end, text, type, kept: keep("textee", entity, Entity) };
  });
  const entityById = new Map(entities.map((entity) => [entity.id, entity]));
  const events = (window.event_mentions ?? []).map((event): GivenEvent => {
    const { id, event_id: eventId, event_type: type } = event;
    const eventArguments = event.arguments.map((argument) => {
      const entity = entityById.get(argument.entity_id);
      const { start = entity?.start, end = entity?.end, text, role, entity_id: entityId } = argument;
      return { start, end, text, role, entityId, kept: keep("textee", argument, Argument) };
    });
    const kept = keep("textee", event, Event);
    return { id, eventId, type, kept, arguments: eventArguments, ...event.trigger, ...remarksOf(event) };
  });
  if (window.tokens.length === 0 && window.text?.trim())
    throw new UserError("The record has text but no tokens.");
  return [
    {
      shape: "sentence",
      unit: "token",
      id: window.wnd_id ?? window.sent_id,
      ...aboutText(window),
      text: window.text ?? window.sentence,
      words: window.tokens,
      sentenceStarts:
        given.sentence_starts || given.sentences ? sentenceStartsOf(given, window.tokens.length) : undefined,
      events: [...events, ...window.negative_triggers],
      entities,
      partial: window.partial || !window.event_mentions,
      kept: keep("textee", given, Window),
    },
  ];
}

export function textEeWindow(flat: Flat, { id, lang }: Document) {
  const { entities, entityOf } = entitiesForArguments(flat);
  return {
    doc_id: id,
    wnd_id: flat.id,
    text: flat.text,
    lang,
    tokens: flat.words(),
    entity_mentions: entities.map(({ id, type, text, tokens, kept }) => ({
      id,
      entity_type: type || undefined,
      text,
      ...tokens,
      ...kept,
    })),
    event_mentions: flat.events.map((event) => ({
      id: event.id,
      event_id: event.eventId,
      event_type: event.type,
      trigger: { text: event.text, ...event.tokens },
      arguments: event.arguments.map((argument) => {
        const { role, text, tokens, kept } = argument;
        return { entity_id: entityOf(argument).id, role, text, ...tokens, ...kept };
      }),
      ...event.kept,
      ...event.remarks,
    })),
    negative_triggers: negativesInTokens(flat.negatives),
    partial: flat.partial,
    ...flat.kept,
  };
}

function windowsOf(document: Document, output: Output) {
  return Array.from(asSentenceRecords(document, output), (flat) => textEeWindow(flat, document));
}

export const textEe = {
  ...jsonLayout({
    knows: (record) =>
      "tokens" in record && ["event_mentions", "wnd_id", "entity_mentions"].some((key) => key in record),
    schema: Window,
    read,
  }),
  write: jsonLinesWriter(windowsOf),
};
