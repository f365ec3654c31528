import { z } from "zod";
import type { Document } from "../document";
import type { Output, Passage } from "../format";
import type { Fields } from "../io/json-records";
import {
  ABOUT_TEXT,
  aboutText,
  eventMention,
  Id,
  Label,
  list,
  optional,
  Place,
  remarksOf,
  Text,
} from "../reading/json-fields";
import { jsonLayout, keep } from "../reading/json-layout";
import { asSentenceRecords } from "../writing/flatten";
import { jsonArrayWriter } from "../writing/json-writers";
import { negativesInTokens } from "../writing/records";

const Entity = z.object({
  ...Place.shape,
  "entity-type": Text,
  entity_id: Id,
  head: optional(Place).catch(undefined),
});
const Argument = z.object({ ...Place.shape, role: Label, "entity-type": Text });
const Event = eventMention(Argument.loose());
const Sentence = z.object({
  sentence_id: Id,
  sentence: Text,
  words: z.array(z.string()),
  "golden-entity-mentions": list(Entity.loose()),
  "golden-event-mentions": z.array(Event.loose()),
  ...ABOUT_TEXT,
});

function read(record: z.infer<typeof Sentence>, given: Fields): Passage[] {
  const events = record["golden-event-mentions"].map((event) => ({
    ...remarksOf(event),
    id: event.id,
    ...event.trigger,
    type: event.event_type,
    arguments: event.arguments.map((argument) => {
      const { start, end, role, "entity-type": entityType } = argument;
      return { start, end, role, entityType, kept: keep("ace-json", argument, Argument) };
    }),
    kept: keep("ace-json", event, Event),
  }));
  const entities = record["golden-entity-mentions"].map((entity) => {
    const { start, end, head, entity_id: id, "entity-type": type = "" } = entity;
    return { id, type, start, end, head, kept: keep("ace-json", entity, Entity) };
  });
  return [
    {
      shape: "sentence",
      unit: "token",
      id: record.sentence_id,
      ...aboutText(record),
      text: record.sentence,
      words: record.words,
      events: [...events, ...record.negative_triggers],
      entities,
      kept: keep("ace-json", given, Sentence),
    },
  ];
}

function* sentencesOf(document: Document, output: Output) {
  for (const flat of asSentenceRecords(document, output)) {
    const typeOf = new Map(flat.entities.map(({ id, type }) => [id as string | undefined, type]));
    yield {
      doc_id: document.id,
      sentence_id: flat.id,
      lang: document.lang,
      sentence: flat.text,
      words: flat.words(),
      "golden-entity-mentions": flat.entities.map(({ id, type, text, tokens, head, kept }) => ({
        text,
        "entity-type": type,
        head: head && { text: head.text, ...head.tokens },
        entity_id: id,
        ...tokens,
        ...kept,
      })),
      "golden-event-mentions": flat.events.map((event) => ({
        id: event.id,
        trigger: { text: event.text, ...event.tokens },
        event_type: event.type,
        arguments: event.arguments.map(({ role, entityId, entityType, text, tokens, kept }) => ({
          role,
          "entity-type": entityType ?? typeOf.get(entityId) ?? "",
          text,
          ...tokens,
          ...kept,
        })),
        ...event.kept,
        ...event.remarks,
      })),
      negative_triggers: negativesInTokens(flat.negatives),
      partial: flat.partial,
      ...flat.kept,
    };
  }
}

export const aceJson = {
  ...jsonLayout({ knows: (record) => "golden-event-mentions" in record, schema: Sentence, read }),
  write: jsonArrayWriter(sentencesOf),
};
