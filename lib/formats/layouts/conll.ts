import { UserError } from "@/lib/errors";
import type { Document } from "../document";
import type { Entry, Format, Input, Output, Passage, Piece } from "../format";
import { blocksOf, LINE_BREAK } from "../io/text";
import type { Flat, Located } from "../writing/flat";
import { asSentenceRecords } from "../writing/flatten";

export const TAG = /^(?:O|[BIESLU]-.+)$/;
const DOCUMENT_START = "-DOCSTART-";
/** Where some tags end in this, the others mark arguments. */
const TRIGGER_SUFFIX = /[._-]trigger$/i;
/** In a partly labelled sentence a middle column says this of undecided tokens, and tags decided negatives. */
const UNKNOWN = "unknown";
const MARK = /^(?:unknown|event|[BI]-NA)$/;

const columnsOf = (row: string) =>
  row
    .split(row.trim().includes("\t") ? "\t" : " ")
    .map((column) => column.trim())
    .filter(Boolean);
const isComment = (row: string) => row.startsWith("#") && !TAG.test(columnsOf(row).at(-1) ?? "");

/** Reads BIO, IO, BIOES and BILOU alike. */
export function spansOfTags(tags: string[]): { start: number; end: number; type: string }[] {
  const spans: ReturnType<typeof spansOfTags> = [];
  tags.forEach((tag, index) => {
    if (tag === "O" || !TAG.test(tag)) return;
    const [last, type] = [spans.at(-1), tag.slice(2)];
    const continues =
      last?.end === index &&
      last.type === type &&
      "IEL".includes(tag[0]) &&
      "BI".includes(tags[index - 1][0]);
    if (continues) last.end++;
    else spans.push({ start: index, end: index + 1, type });
  });
  return spans;
}

function passageOf(rows: string[][], hasSuffixes: boolean, documentId: string | undefined): Passage {
  const tags = rows.map((columns) => columns[columns.length - 1]);
  const bad = rows.find((columns, n) => columns.length < 2 || !TAG.test(tags[n]));
  if (bad)
    throw new UserError(
      `The row "${bad.join(" ").slice(0, 60)}" does not end in a tag such as O or B-Attack.`,
    );
  const isNumbered = rows.every(
    (columns, n) => columns.length > 2 && columns[0] === String(n + 1) && !MARK.test(columns[1]),
  );
  const marks = rows.map((columns) => (columns.length === 3 ? columns[1] : ""));
  const spans = spansOfTags(tags);
  const isTrigger = ({ type }: { type: string }) => !hasSuffixes || TRIGGER_SUFFIX.test(type);
  const triggers = spans
    .filter(isTrigger)
    .map((span) => ({ ...span, type: span.type.replace(TRIGGER_SUFFIX, "") }));
  const negatives = spansOfTags(marks).filter(({ type }) => type === "NA");
  return {
    shape: "sentence",
    unit: "token",
    documentId,
    words: rows.map((columns) => columns[isNumbered ? 1 : 0]),
    events: [...triggers, ...negatives],
    entities: spans.filter((span) => !isTrigger(span)),
    partial: marks.every((mark) => MARK.test(mark)),
  };
}

async function* read({ text }: Input): AsyncGenerator<Entry> {
  const hasSuffixes = text.head
    .split(LINE_BREAK)
    .some((row) => /\s[BIESLU]-\S+$/.test(row.trim().slice(-200)) && TRIGGER_SUFFIX.test(row.trim()));
  let documentId: string | undefined;
  for await (const block of blocksOf(text)) {
    const rows = block.rows.filter((row) => !isComment(row)).map(columnsOf);
    if (rows[0]?.[0] === DOCUMENT_START) {
      const [, id, ...rest] = rows.shift() ?? [];
      const isNamed = rest.length === 1 && id !== "-X-";
      documentId = isNamed ? id : `${text.name}:${block.line}`;
    }
    const owner = documentId;
    if (rows.length > 0)
      yield {
        line: block.line,
        raw: block.rows.join("\n"),
        passages: () => [passageOf(rows, hasSuffixes, owner)],
      };
  }
}

function rowsOf(flat: Flat, { count }: Output): string {
  const { events, negatives, partial } = flat;
  const words = flat.words();
  const cell = (text: string, forbidden: RegExp) => {
    const written = text.replace(forbidden, "_") || "_";
    if (written !== text) count("character-replaced");
    return written;
  };
  const tag = (column: string[], free: string, { tokens }: Located, type: string) => {
    if (column.slice(tokens.start, tokens.end).some((taken) => taken !== free)) return false;
    column.fill(`I-${type}`, tokens.start, tokens.end)[tokens.start] = `B-${type}`;
    return true;
  };
  const tags = words.map(() => "O");
  const marks = words.map(() => UNKNOWN);
  const seen = new Set<string>();
  for (const event of events) {
    const key = `${event.tokens.start} ${event.tokens.end} ${event.type}`;
    if (seen.has(key)) continue;
    seen.add(key);
    if (!tag(tags, "O", event, cell(event.type, /[^\S ]/g))) count("trigger-unwritten");
    else marks.fill("event", event.tokens.start, event.tokens.end);
    if (event.remarks.origin) count("provenance-unwritten");
  }
  if (partial)
    for (const negative of negatives) if (!tag(marks, UNKNOWN, negative, "NA")) count("negative-unwritten");
  return words
    .map((word, n) => `${cell(word, /\s|^-(?=DOCSTART-$)/g)}\t${partial ? `${marks[n]}\t` : ""}${tags[n]}\n`)
    .join("");
}

async function* write(documents: AsyncIterable<Document>, output: Output): AsyncGenerator<Piece> {
  const path = `${output.name}.conll`;
  yield { path, data: "" };
  for await (const document of documents) {
    const sentences = Array.from(asSentenceRecords(document, output), (flat) => `${rowsOf(flat, output)}\n`);
    yield {
      path,
      data: `${DOCUMENT_START}\t${document.id.replace(/\s+/g, " ")}\tO\n\n${sentences.join("")}`,
    };
  }
}

function recognizes({ baseName, text }: Input): boolean {
  if (/\.(?:conll|bio|iob2?|bioes|bmes)$/.test(baseName)) return true;
  const rows = text.head
    .slice(0, 10_000)
    .split(LINE_BREAK)
    .filter((row) => row.trim() && !isComment(row))
    .map(columnsOf);
  const tagged = rows.filter(
    (columns) => columns.length > 1 && TAG.test(columns[columns.length - 1]) && !columns[0].includes(" "),
  );
  return tagged.length > 0.8 * rows.length;
}

export const conll = { recognizes, read, write, lacks: ["entity", "argument", "attribute"] } satisfies Format;
