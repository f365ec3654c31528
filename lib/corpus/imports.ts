import { join } from "node:path";
import { and, count, eq, isNotNull, type SQL } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { imports, sentences } from "@/db/schema/corpus";
import { UserError } from "@/lib/errors";
import { isUsableSentence } from "@/lib/instances/usable-sentences";
import type { Import } from "./import-kind";

function findImports(db: Database, projectId: number, condition?: SQL): Import[] {
  const rows = db
    .select()
    .from(imports)
    .where(and(eq(imports.projectId, projectId), eq(imports.finished, true), condition))
    .orderBy(imports.id)
    .all();
  return rows.flatMap(({ report, ...row }) => {
    if (!report) return [];
    const leftOut = db
      .select({ why: sentences.leftOut, count: count() })
      .from(sentences)
      .where(and(eq(sentences.importId, row.id), isNotNull(sentences.leftOut)))
      .groupBy(sentences.leftOut)
      .all();
    const [duplicates, leaks] = ["duplicate", "leak"].map(
      (cause) => leftOut.find(({ why }) => why === cause)?.count ?? 0,
    );
    return [{ ...row, ...report, duplicates, leaks, kept: report.sentences - duplicates - leaks }];
  });
}

/** Oldest first. */
export function listImports(db: Database, projectId: number): Import[] {
  return findImports(db, projectId);
}

export function getImport(db: Database, projectId: number, id: number): Import {
  const [found] = findImports(db, projectId, eq(imports.id, id));
  if (!found) throw new UserError(`There is no import ${id}.`, "not-found");
  return found;
}

export function setTerms(
  db: Database,
  projectId: number,
  id: number,
  terms: Pick<Import, "source" | "licensed">,
) {
  db.update(imports)
    .set(terms)
    .where(eq(imports.id, getImport(db, projectId, id).id))
    .run();
}

/** An unfinished import is resumed only while it has its checksum, which says that the rest will fit its rows. */
export function forbidResuming(db: Database, condition: SQL): void {
  db.update(imports)
    .set({ checksum: null })
    .where(and(eq(imports.finished, false), condition))
    .run();
}

/** The sentences in use, by role. */
export function countSentences(db: Database, projectId: number) {
  const counts = { seed: 0, dev: 0, test: 0, corpus: 0, noisy: 0 };
  const rows = db
    .select({ role: sentences.role, count: count() })
    .from(sentences)
    .where(isUsableSentence(projectId))
    .groupBy(sentences.role)
    .all();
  for (const { role, count } of rows) counts[role] = count;
  return counts;
}

export function rejectedRecordsPath(dataDir: string, importId: number): string {
  return join(dataDir, "rejected", `import-${importId}.jsonl`);
}

/** English is every project's default, so there the files and their script decide. */
export function statedLanguage({ lang }: { lang: string }): string | undefined {
  return lang === "en" ? undefined : lang;
}
