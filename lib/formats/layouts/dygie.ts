import { z } from "zod";
import { firstIndex } from "@/lib/text/span";
import type { Document } from "../document";
import type { GivenEvent, Output, Passage } from "../format";
import type { Fields } from "../io/json-records";
import { Flag, Id, list, Negatives, optional, Place, REMARKS, remarksOf, Text } from "../reading/json-fields";
import { checked, type JsonLayout, jsonLayout, keep } from "../reading/json-layout";
import type { Located } from "../writing/flat";
import { asOneRecord } from "../writing/flatten";
import { jsonLinesWriter } from "../writing/json-writers";
import { negativesInTokens } from "../writing/records";

/** [token, label] or [first, last, label], which a model's scores may follow. */
const Labelled = z.union([
  z
    .tuple([z.number(), z.string()], z.unknown())
    .transform(([start, label]) => ({ start, end: start + 1, label })),
  z
    .tuple([z.number(), z.number(), z.string()], z.unknown())
    .transform(([start, last, label]) => ({ start, end: last + 1, label })),
]);
const Event = z.tuple([Labelled], Labelled);

const Article = z.object({
  doc_key: Id,
  sentences: z.array(z.array(z.string())),
  ner: list(z.array(Labelled)),
  events: optional(z.array(z.array(Event))),
  // EventSieve's own fields. `_triggers` has the whole span of each of `events`, in order.
  _text: Text,
  _lang: Text,
  _triggers: list(z.object({ ...Place.shape, id: Id, ...REMARKS })),
  _negative_triggers: Negatives,
  _partial: Flag,
});

/** EEQA has one sentence a record, whose first token is the document's `s_start`. */
const EeqaSentence = z.object({
  id: Id,
  sentence: z.array(z.string()),
  s_start: optional(z.number()),
  ner: list(Labelled),
  event: z.array(Event),
});

function spansOf(events: z.infer<typeof Event>[], entities: z.infer<typeof Labelled>[], base = 0) {
  const placeOf = ({ start, end }: z.infer<typeof Labelled>) => ({ start: start - base, end: end - base });
  return {
    events: events.map(([trigger, ...others]): GivenEvent => ({
      ...placeOf(trigger),
      type: trigger.label,
      arguments: others.map((argument) => ({ ...placeOf(argument), role: argument.label })),
    })),
    entities: entities.map((entity) => ({ ...placeOf(entity), type: entity.label })),
  };
}

function readArticle(article: z.infer<typeof Article>, given: Fields): Passage[] {
  const { events, entities } = spansOf(article.events?.flat() ?? [], article.ner.flat());
  article._triggers.forEach((whole, n) => {
    if (events[n]?.start === whole.start)
      Object.assign(events[n], { id: whole.id, end: whole.end }, remarksOf(whole));
  });
  let length = 0;
  return [
    {
      shape: "document",
      unit: "token",
      documentId: article.doc_key,
      lang: article._lang,
      text: article._text,
      words: article.sentences.flat(),
      sentenceStarts: article.sentences.map((words) => (length += words.length) - words.length),
      events: [...events, ...article._negative_triggers],
      entities,
      partial: article._partial || !article.events,
      kept: keep("dygie", given, Article),
    },
  ];
}

function readEeqa(record: Fields): Passage[] {
  const { id, sentence, s_start: base, ner, event } = checked(EeqaSentence, record);
  return [{ shape: "sentence", unit: "token", id, words: sentence, ...spansOf(event, ner, base) }];
}

function articleOf(document: Document, output: Output) {
  const flat = asOneRecord(document, output);
  const sentenceOf = ({ tokens }: Located) => {
    const n = firstIndex(flat.sentences.length, (index) => flat.sentences[index].tokens.end > tokens.start);
    return tokens.end <= flat.sentences[n].tokens.end ? n : undefined;
  };
  const labelled = ({ tokens }: Located, label: string) => [tokens.start, tokens.end - 1, label];
  const ner = flat.sentences.map((): unknown[] => []);
  const events = flat.sentences.map((): unknown[] => []);
  for (const entity of flat.entities) {
    const n = sentenceOf(entity);
    if (n === undefined) output.count("entity-unwritten");
    else ner[n].push(labelled(entity, entity.type));
  }
  for (const { tokens, type, sentence, arguments: all } of flat.events) {
    const beside = all.filter((argument) => sentenceOf(argument) === sentence);
    output.count("argument-unwritten", all.length - beside.length);
    if (tokens.end - tokens.start > 1) output.count("trigger-shortened");
    events[sentence].push([
      [tokens.start, type],
      ...beside.map((argument) => labelled(argument, argument.role)),
    ]);
  }
  output.count("character-replaced", flat.words().filter((word) => !word).length);
  return {
    doc_key: document.id,
    dataset: "eventsieve",
    sentences: flat.sentences.map(({ tokens }) =>
      flat
        .words()
        .slice(tokens.start, tokens.end)
        .map((word) => word || " "),
    ),
    ner,
    events,
    _text: flat.text,
    _lang: document.lang,
    _triggers: flat.events.map(({ id, text, tokens, remarks }) => ({ id, text, ...tokens, ...remarks })),
    _negative_triggers: negativesInTokens(flat.negatives),
    _partial: flat.partial,
    ...flat.kept,
  };
}

const isEeqa = (record: Fields) => Array.isArray(record.sentence) && "event" in record;

export const dygie = {
  ...jsonLayout({
    knows: (record) =>
      isEeqa(record) || ("doc_key" in record && "sentences" in record && !("evt_triggers" in record)),
    schema: z.unknown(),
    read: (_, record) => (isEeqa(record) ? readEeqa(record) : readArticle(checked(Article, record), record)),
  }),
  write: jsonLinesWriter((document, output) => [articleOf(document, output)]),
} satisfies JsonLayout;
