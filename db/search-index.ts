import type { Database } from "./connection";

/** Scripts that put no spaces between words. Each character is indexed as a word, and a word is found as a phrase. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/** Text as the index holds it. A query goes through here too. */
export const searchable = (text: string) => text.normalize("NFKC").replace(UNSPACED, " $& ");

/** Drizzle's schema has no words for a virtual table or a trigger. The index keeps no copy of the text. */
export const SEARCH_INDEX = `
  create virtual table if not exists sentence_search using fts5(
    text, content = '', contentless_delete = 1, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
  );
  create trigger if not exists sentence_search_delete after delete on sentences
  begin delete from sentence_search where rowid = old.id; end;`;

const indexers = new WeakMap<Database["$client"], () => unknown>();

function indexerOf(sqlite: Database["$client"]) {
  sqlite.function("searchable", searchable);
  // ASCII is searchable as it stands, and so need not pass through JavaScript.
  const insert = sqlite.prepare(
    `insert into sentence_search (rowid, text)
     select id, iif(length(text) = octet_length(text), text, searchable(text)) from sentences where id > ? order by id`,
  );
  const last = sqlite.prepare("select coalesce(max(id), 0) from sentence_search_docsize").pluck();
  return () => insert.run(last.get());
}

/** Call after inserting sentences. A trigger would do it too, but would flush the index once a row. */
export function indexNewSentences({ $client: sqlite }: Database): void {
  if (!indexers.has(sqlite)) indexers.set(sqlite, indexerOf(sqlite));
  indexers.get(sqlite)!();
}
