import { and, eq, inArray, not, or, sql, type SQL } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { importedLabels, sentences } from "@/db/schema/corpus";
import { SEARCHED_ROLES, TRAINING_ROLES } from "@/lib/corpus/import-kind";
import type { Document, Provenance, Sentence } from "@/lib/formats/document";
import { isUsableSentence } from "@/lib/instances/usable-sentences";
import { typeNamesById } from "@/lib/projects/event-types";
import { unpackSpans } from "@/lib/text/span";
import { chosen, type Selection } from "./choose-labels";

/** An excerpt of a stored document, with the row ids of its parts. */
export interface Excerpt extends Document {
  rowId: number;
  importId: number;
  sentenceIds: number[];
}

type LabelRow = [
  start: number,
  end: number,
  typeId: number | null,
  origin: Provenance["origin"],
  score: number | null,
  settledBy: Provenance["settledBy"] | null,
  raters: number | null,
  extra: string | null,
];
type SentenceRow = [
  id: number,
  documentId: number,
  complete: number,
  externalId: string | null,
  gap: string,
  text: string,
  tokens: string,
  extra: string | null,
  labels: string | null,
];
type DocumentRow = [
  id: number,
  importId: number,
  externalId: string,
  lang: string,
  extra: string | null,
  firstSentenceId: number,
];

const PAGE_ROWS = 500;

const having = (...uses: (typeof chosen.$inferSelect.use)[]) =>
  sql`exists (select 1 from ${chosen} c where c.sentence_id = sentences.id and ${inArray(sql`c.use`, uses)})`;

const isComplete = and(eq(sentences.complete, true), not(having("missing", "withheld")))!;

/** Each file of the export, with the condition on `sentences` that fills it. */
export function splitsOf({ only }: Selection): [name: string, condition: SQL | undefined][] {
  const isTraining = inArray(sql`+${sentences.role}`, TRAINING_ROLES);
  if (only === "candidates") return [["candidates", having("wanted")]];
  // A complete sentence without events has no label to tell its origin by.
  const ownRole =
    only && inArray(sentences.role, only === "seed" ? ["seed"] : only === "verified" ? SEARCHED_ROLES : []);
  const training: ReturnType<typeof splitsOf> = [
    ["train", and(isTraining, isComplete, ownRole && or(ownRole, having("wanted")))],
    ["train.partial", and(isTraining, having("wanted"), not(isComplete))],
  ];
  return only
    ? training
    : [...training, ["dev", eq(sentences.role, "dev")], ["test", eq(sentences.role, "test")]];
}

/** The arguments and attributes of an imported label stay with it after people confirm it. */
const LABELS = sql`(select json_group_array(json_array(c.start, c."end", c.type_id,
    c.origin, iif(c.blind, null, c.score), c.settled_by, c.raters,
    (select i.extra from ${importedLabels} i
     where i.sentence_id = c.sentence_id and i.start = c.start and i."end" = c."end" and i.type_id = c.type_id)))
  from ${chosen} c where c.sentence_id = sentences.id and c.use in ('wanted', 'context'))`;

function addLabels(sentence: Sentence, labels: LabelRow[], typeNames: Map<number, string>): void {
  for (const [start, end, typeId, origin, score, settledBy, raters, extra] of labels) {
    const label = {
      start,
      end,
      origin,
      score: score ?? undefined,
      settledBy: settledBy ?? undefined,
      raters: raters ?? undefined,
    };
    if (typeId === null) (sentence.negatives ??= []).push(label);
    else
      sentence.triggers.push(
        Object.assign(label, {
          type: typeNames.get(typeId) ?? "",
          extra: extra ? JSON.parse(extra) : undefined,
        }),
      );
  }
}

/**
 * Puts the ids of a split's sentences in a temporary table, and counts them. Read through it, they come in order;
 * otherwise SQLite would sort their whole text.
 */
export function chooseSentences(db: Database, projectId: number, split: string, condition: SQL | undefined) {
  const table = sql.identifier(`split ${split}`);
  db.run(sql`create temp table ${table} (id integer primary key)`);
  const ids = db
    .select({ id: sentences.id })
    .from(sentences)
    .where(and(isUsableSentence(projectId), condition));
  const size = db.run(sql`insert into ${table} ${ids.getSQL()}`).changes;
  return { size, table };
}

export type ChosenSentences = ReturnType<typeof chooseSentences>;

export function holdsImports(db: Database, { table }: ChosenSentences, importIds: number[]): boolean {
  const isHere = and(inArray(sentences.importId, importIds), sql`+${sentences.id} in ${table}`);
  return db.select({ id: sentences.id }).from(sentences).where(isHere).get() !== undefined;
}

/** Each sentence with its document. A query for every one would cost more than the rest of reading it. */
function* rowsOf(db: Database, { table }: ChosenSentences): Generator<[SentenceRow, DocumentRow]> {
  const { id, documentId, externalId, gap, text, tokens, extra } = sentences;
  const page = sql`(select id from ${table} where id > ${sql.placeholder("after")} order by id limit ${PAGE_ROWS})`;
  const query = db
    .select({ id, documentId, complete: isComplete, externalId, gap, text, tokens, extra, labels: LABELS })
    .from(sentences)
    .where(sql`${id} in ${page}`)
    .orderBy(id)
    .prepare();
  const documentsOf = db.$client
    .prepare<[string], DocumentRow>(
      `select d.id, import_id, external_id, lang, extra, (select min(id) from sentences where document_id = d.id)
       from json_each(?) wanted cross join documents d on d.id = wanted.value`,
    )
    .raw();
  for (let after = 0; ;) {
    const rows = query.values({ after }) as SentenceRow[];
    if (rows.length === 0) return;
    const found = documentsOf.all(JSON.stringify([...new Set(rows.map((row) => row[1]))]));
    const documents = new Map(found.map((document) => [document[0], document]));
    for (const row of rows) yield [row, documents.get(row[1])!];
    after = rows[rows.length - 1][0];
  }
}

/** Streams a split's sentences, gathered by document. */
export function* excerpts(db: Database, projectId: number, split: ChosenSentences): Generator<Excerpt> {
  const typeNames = typeNamesById(db, projectId);
  let excerpt: Excerpt | undefined;
  for (const [row, document] of rowsOf(db, split)) {
    const [id, , complete, externalId, gap, text, tokens, extra, labels] = row;
    const [rowId, importId, documentId, lang, about, firstId] = document;
    if (excerpt?.rowId !== rowId) {
      if (excerpt) yield excerpt;
      excerpt = {
        id: documentId,
        lang,
        extra: about ? JSON.parse(about) : undefined,
        sentences: [],
        rowId,
        importId,
        sentenceIds: [],
      };
    }
    const previous = excerpt.sentenceIds.at(-1);
    const follows = id === firstId || previous === id - 1;
    const sentence: Sentence = {
      id: externalId ?? `${excerpt.id}-${id - firstId}`,
      gap: follows ? gap : previous ? "\n" : "",
      text,
      tokens: unpackSpans(tokens),
      lemmas: [],
      triggers: [],
      partial: !complete,
      extra: extra ? JSON.parse(extra) : undefined,
    };
    addLabels(sentence, JSON.parse(labels ?? "[]"), typeNames);
    excerpt.sentences.push(sentence);
    excerpt.sentenceIds.push(id);
  }
  if (excerpt) yield excerpt;
}
