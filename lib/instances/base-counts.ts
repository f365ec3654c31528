import { setImmediate } from "node:timers/promises";
import { and, between, count, eq, max, ne, sql, type SQL } from "drizzle-orm";
import { type Database, write } from "@/db/connection";
import { imports, sentences } from "@/db/schema/corpus";
import { tallies } from "@/db/schema/iterations";
import { jobs } from "@/db/schema/jobs";
import { eventTypes } from "@/db/schema/projects";
import type { SentenceRole } from "@/lib/corpus/import-kind";
import { isDiskFull } from "@/lib/errors";
import { iterateJob } from "@/lib/iterations/jobs";
import { getProject } from "@/lib/projects/projects";
import { version as release } from "@/package.json";
import { type Instances, instancesBeforePeople, type Origin } from "./current-instances";
import { sentenceIdRange } from "./sentence-ids";
import { isUsableSentence } from "./usable-sentences";

/** Sentence ids counted in one go, which takes a few milliseconds. */
export const COUNTED_AT_ONCE = 2048;

export interface Count {
  trigger: string;
  typeId: number | null;
  origin: Origin;
  iterationId: number | null;
  count: number;
}

/** A project's instances before people decided anything, and its sentences by role. */
export interface BaseCounts {
  counts: Count[];
  roles: Record<SentenceRole, number>;
}

function countQuery(db: Database, instances: Instances, where: SQL) {
  const { trigger, typeId, origin, iterationId } = instances;
  return db
    .select({ trigger, typeId, origin, iterationId, count: count() })
    .from(instances)
    .where(where)
    .groupBy(sql`1, 2, 3, 4`);
}

export function countInstances(db: Database, instances: Instances, where: SQL): Count[] {
  return countQuery(db, instances, where).all();
}

/** Reads the whole corpus. With `pendingId`, a child of the current iteration counts as current already. */
export async function countBase(db: Database, projectId: number, pendingId?: number): Promise<BaseCounts> {
  const instances = instancesBeforePeople(db, projectId, pendingId);
  const stretch = [sql.placeholder("from"), sql.placeholder("to")] as const;
  const byKey = countQuery(db, instances, between(instances.sentenceId, ...stretch)).prepare();
  const byRole = db
    .select({ role: sql<SentenceRole>`${sentences.role}`, found: count() })
    .from(sql`${sentences} not indexed`)
    .where(and(between(sentences.id, ...stretch), isUsableSentence(projectId)))
    .groupBy(sentences.role)
    .prepare();
  const totals = new Map<string, Count>();
  const roles = { seed: 0, dev: 0, test: 0, corpus: 0, noisy: 0 };
  const { first, last } = sentenceIdRange(db, projectId);
  for (let from = first; from <= last; from += COUNTED_AT_ONCE) {
    const ids = { from, to: from + COUNTED_AT_ONCE - 1 };
    for (const own of byKey.all(ids)) {
      const key = `${own.origin} ${own.typeId} ${own.iterationId} ${own.trigger}`;
      const total = totals.get(key);
      if (total) total.count += own.count;
      else totals.set(key, own);
    }
    for (const { role, found } of byRole.all(ids)) roles[role] += found;
    await setImmediate();
  }
  return { counts: [...totals.values()], roles };
}

/** Changes whenever anything but people's decisions changes the instances. An iteration does so only by the pointer. */
export function baseVersion(db: Database, projectId: number): string {
  return JSON.stringify([
    release,
    getProject(db, projectId).currentIterationId,
    db
      .select({ id: imports.id })
      .from(imports)
      .where(and(eq(imports.projectId, projectId), eq(imports.finished, true)))
      .all(),
    db.select({ id: eventTypes.id }).from(eventTypes).where(eq(eventTypes.projectId, projectId)).all(),
    db
      .select({ at: max(jobs.finishedAt) })
      .from(jobs)
      .where(and(eq(jobs.projectId, projectId), eq(jobs.lane, "write"), ne(jobs.kind, iterateJob.name)))
      .get(),
  ]);
}

/** Call in a transaction in which the counts are true. */
export function storeBase(db: Database, projectId: number, base: BaseCounts): void {
  const row = { version: baseVersion(db, projectId), base };
  db.insert(tallies)
    .values({ projectId, ...row })
    .onConflictDoUpdate({ target: tallies.projectId, set: row })
    .run();
}

/** The stored counts if they are of this version. Otherwise it counts, and stores that for the next process. */
export async function loadBase(db: Database, projectId: number, version: string): Promise<BaseCounts> {
  const stored = db
    .select({ base: tallies.base })
    .from(tallies)
    .where(and(eq(tallies.projectId, projectId), eq(tallies.version, version)))
    .get();
  if (stored) return stored.base;
  const base = await countBase(db, projectId);
  try {
    write(db, () => baseVersion(db, projectId) === version && storeBase(db, projectId, base));
  } catch (error) {
    if (!isDiskFull(error)) throw error;
  }
  return base;
}
