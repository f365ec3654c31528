import { rm } from "node:fs/promises";
import { and, eq, gte, inArray, ne, notExists } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { documents, imports, sentences } from "@/db/schema/corpus";
import { iterations } from "@/db/schema/iterations";
import { jobs } from "@/db/schema/jobs";
import { guidelines } from "@/db/schema/projects";
import type { JobContext } from "@/lib/jobs/context";
import { isUnfinished } from "@/lib/jobs/queue";
import { deleteTypeIfUnused } from "@/lib/schema/edit-types";
import { forbidResuming, rejectedRecordsPath } from "./imports";

/** A type that someone wrote a guideline for stays. */
function dropTypeIfUnused(db: Database, typeId: number): void {
  if (!db.select().from(guidelines).where(eq(guidelines.typeId, typeId)).get())
    deleteTypeIfUnused(db, typeId);
}

/** Deletes the project's unfinished imports, which failed or were removed, except the one to be `resumed`. */
export async function clearUnfinishedImports(context: JobContext, resumed?: number): Promise<void> {
  const { db, dir, projectId, jobId } = context;
  // A job that is cancelled before its turn clears away at once, while the one ahead of it is still writing.
  const otherJob = db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(eq(jobs.id, imports.jobId), ne(jobs.id, jobId), isUnfinished));
  const isLeftOver = and(eq(imports.projectId, projectId), eq(imports.finished, false), notExists(otherJob));
  for (const { id, newTypeIds, createdAt } of db.select().from(imports).where(isLeftOver).all()) {
    if (id === resumed) continue;
    // If this is cut short, the job may run again and would take the rows that are left for the first ones.
    await context.write(() => forbidResuming(db, eq(imports.id, id)));
    for (const table of [sentences, documents]) {
      const batch = () =>
        db.select({ id: table.id }).from(table).where(eq(table.importId, id)).limit(context.batchRows());
      const deleteBatch = () => db.delete(table).where(inArray(table.id, batch())).run().changes;
      while ((await context.write(deleteBatch, { isBatch: true })) > 0);
    }
    await rm(rejectedRecordsPath(dir, id), { force: true });
    // A model that was trained meanwhile may predict the import's types.
    const isLater = and(eq(iterations.projectId, projectId), gte(iterations.createdAt, createdAt));
    const wasTrainedOn = db.select({ id: iterations.id }).from(iterations).where(isLater).get();
    for (const typeId of wasTrainedOn ? [] : newTypeIds)
      await context.write(() => dropTypeIfUnused(db, typeId));
    await context.write(() => db.delete(imports).where(eq(imports.id, id)).run());
  }
}
