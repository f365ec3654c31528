import { and, eq, max, min, type Placeholder, sql, type SQL, type SQLWrapper } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { imports, sentences } from "@/db/schema/corpus";
import { BLOCK_BITS, blockOf } from "@/db/schema/iterations";

/** For a list of any length: `inArray` takes a variable for each id, and SQLite has a limit on those. A placeholder takes JSON. */
export function isAmong(id: SQLWrapper, ids: (number | string | null)[] | Placeholder): SQL {
  return sql`${id} in (select value from json_each(${Array.isArray(ids) ? JSON.stringify(ids) : ids}))`;
}

/** The values that `blockOf` takes over a range of sentence ids. */
export function blocksIn({ first, last }: { first: number; last: number }): number[] {
  const [from, to] = [first, last].map((id) => Math.floor(id / 2 ** BLOCK_BITS));
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

/** Lets SQLite use the indexes that start with the block. */
export function isInBlocks(sentenceId: SQLWrapper, blocks: number[] | Placeholder): SQL {
  return isAmong(blockOf(sentenceId), blocks);
}

/** The lowest and highest id among a project's imported sentences. Other projects' may lie between. */
export function sentenceIdRange(db: Database, projectId: number): { first: number; last: number } {
  const edge = (of: typeof min | typeof max) =>
    db
      .select({ id: of(sentences.id) })
      .from(sentences)
      .where(eq(sentences.importId, imports.id));
  const range = db
    .select({ first: min(edge(min)).mapWith(Number), last: max(edge(max)).mapWith(Number) })
    .from(imports)
    .where(and(eq(imports.projectId, projectId), eq(imports.finished, true)))
    .get();
  return { first: range?.first ?? 1, last: range?.last ?? 0 };
}
