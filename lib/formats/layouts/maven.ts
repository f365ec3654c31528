import { z } from "zod";
import { UserError } from "@/lib/errors";
import type { Document } from "../document";
import type { GivenEvent, Output, Passage } from "../format";
import {
  Flag,
  Id,
  Label,
  list,
  Offset,
  optional,
  Range,
  REMARKS,
  remarksOf,
  Text,
} from "../reading/json-fields";
import { jsonLayout } from "../reading/json-layout";
import type { FlatNegative } from "../writing/flat";
import { asSentenceRecords } from "../writing/flatten";
import { jsonLinesWriter } from "../writing/json-writers";
import { byEvent } from "../writing/records";

const Mention = z.object({ id: Id, trigger_word: Text, sent_id: Offset, offset: Range, ...REMARKS });
const Article = z.object({
  id: Id,
  title: Text,
  lang: Text,
  content: z.array(z.object({ id: Id, sentence: Text, tokens: z.array(z.string()), partial: Flag })),
  events: optional(
    z.array(z.object({ id: Id, type: Label, type_id: optional(Offset), mention: z.array(Mention) })),
  ),
  negative_triggers: list(Mention),
  candidates: list(Mention),
});

function read(article: z.infer<typeof Article>): Passage[] {
  const passages = article.content.map(({ id, sentence, tokens, partial }) => ({
    shape: "sentence" as const,
    unit: "token" as const,
    id,
    documentId: article.id ?? article.title,
    title: article.title,
    lang: article.lang,
    text: sentence,
    words: tokens,
    sentenceStarts: [0],
    partial: partial || !article.events,
    events: [] as GivenEvent[],
    kept: undefined as { maven: { candidates: object[] } } | undefined,
  }));
  const passageOf = ({ sent_id: index }: z.infer<typeof Mention>) => {
    if (passages[index]) return passages[index];
    throw new UserError(`A mention is in sentence ${index}, but there are only ${passages.length}.`);
  };
  const add = (mention: z.infer<typeof Mention>, event: Pick<GivenEvent, "type" | "eventId" | "kept">) =>
    passageOf(mention).events.push({
      id: mention.id,
      text: mention.trigger_word,
      ...mention.offset,
      ...remarksOf(mention),
      ...event,
    });
  for (const { id, type, type_id, mention: mentions } of article.events ?? []) {
    for (const mention of mentions)
      add(mention, { type, eventId: id, kept: type_id ? { maven: { type, type_id } } : undefined });
  }
  for (const mention of article.negative_triggers) add(mention, { type: "NA" });
  for (const candidate of article.candidates) {
    const { id, trigger_word, offset } = candidate;
    (passageOf(candidate).kept ??= { maven: { candidates: [] } }).maven.candidates.push({
      id,
      trigger_word,
      offset: [offset.start, offset.end],
    });
  }
  return passages;
}

function articleOf(document: Document, output: Output) {
  const sentences = [...asSentenceRecords(document, output)];
  const inSentences = <T>(itemsOf: (flat: (typeof sentences)[number]) => T[]) =>
    sentences.flatMap((flat, sentence) => itemsOf(flat).map((item) => ({ ...item, sentence })));
  const mentionOf = ({ id, text, sentence, tokens, remarks }: FlatNegative) => ({
    id,
    trigger_word: text,
    sent_id: sentence,
    offset: [tokens.start, tokens.end],
    ...remarks,
  });
  const candidates = inSentences(({ kept }) => (kept?.candidates ?? []) as object[]);
  return {
    id: document.id,
    title: document.extra?.title ?? document.id,
    lang: document.lang,
    content: sentences.map(({ id, text, words, partial }) => ({
      id,
      sentence: text,
      tokens: words(),
      partial,
    })),
    events: byEvent(inSentences(({ events }) => events)).map((mentions) => {
      const [{ id, eventId, type, kept }] = mentions;
      const typeId = kept?.type === type ? kept.type_id : output.types.indexOf(type) + 1;
      return { id: eventId ?? `${id}-event`, type, type_id: typeId, mention: mentions.map(mentionOf) };
    }),
    negative_triggers: inSentences(({ negatives }) => negatives).map(mentionOf),
    candidates:
      candidates.length > 0
        ? candidates.map(({ sentence, ...rest }) => ({ ...rest, sent_id: sentence }))
        : undefined,
  };
}

export const maven = {
  ...jsonLayout({
    knows: ({ content }) => Array.isArray(content) && Array.isArray(content[0]?.tokens),
    schema: Article,
    read,
  }),
  write: jsonLinesWriter((document, output) => [articleOf(document, output)]),
  lacks: ["entity" as const, "argument" as const],
};
