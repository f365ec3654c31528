import { and, eq, inArray, isNull, max, sql } from "drizzle-orm";
import { iterations, promotions, proposals } from "@/db/schema/iterations";
import { countBase, storeBase } from "@/lib/instances/base-counts";
import { currentLineage } from "@/lib/instances/lineage";
import { writeInBatches } from "@/lib/jobs/batches";
import type { JobContext } from "@/lib/jobs/context";
import { candidateKey, type Candidate } from "@/lib/ml/promotion/candidate";
import { typeIdsByName } from "@/lib/projects/event-types";
import { getProject } from "@/lib/projects/projects";
import { seededRandom } from "@/lib/stats/random";
import type { Analysis, GateMemory, IterationSettings, LossPoint, Model, Report } from "./iteration";
import { type IterationRow, movePointer } from "./iterations";

export function beginIteration(context: JobContext, settings: IterationSettings): Promise<IterationRow> {
  const { db, projectId, jobId } = context;
  return context.write(() => {
    const [{ last }] = db
      .select({ last: max(iterations.number) })
      .from(iterations)
      .where(eq(iterations.projectId, projectId))
      .all();
    const parentId = getProject(db, projectId).currentIterationId;
    return db
      .insert(iterations)
      .values({ projectId, jobId, parentId, settings, number: (last ?? -1) + 1 })
      .returning()
      .get();
  });
}

export async function saveLosses(context: JobContext, id: number, losses: LossPoint[]): Promise<void> {
  await context.write(() => context.db.update(iterations).set({ losses }).where(eq(iterations.id, id)).run());
}

export async function appendLog(context: JobContext, number: number, text: string): Promise<void> {
  const line = JSON.stringify({ at: Date.now(), text });
  await context.write(() =>
    context.db
      .update(iterations)
      .set({ log: sql`json_insert(coalesce(${iterations.log}, '[]'), '$[#]', json(${line}))` })
      .where(and(eq(iterations.jobId, context.jobId), eq(iterations.number, number)))
      .run(),
  );
}

export interface Ranked {
  /** `isNoisy` says that distant supervision gave this very label. */
  candidate: Candidate & { isNoisy?: boolean };
  score: number;
  rank: number;
  askRank: number;
  promoted: boolean;
}

export async function saveCandidates(
  context: JobContext,
  iterationId: number,
  candidates: readonly Ranked[],
) {
  const { db, projectId } = context;
  const typeIds = typeIdsByName(db, projectId);
  // Plain statements: mapping each row through the query builder would cost more than inserting it.
  const label = `iteration_id, sentence_id, start, "end", type_id, score, trigger`;
  const propose = db.$client.prepare(
    `insert into proposals (${label}, rank, ask_rank, other_type_ids, is_new_trigger) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const promote = db.$client.prepare(
    `insert into promotions (${label}, is_noisy) values (?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const rows = candidates.map(({ candidate, score, rank, askRank, promoted }) => {
    const { sentence, start, end, type, trigger, alternatives, isNew, isNoisy = false } = candidate;
    const otherTypeIds = alternatives
      .map((guess) => typeIds.get(guess.type))
      .filter((id) => id !== undefined);
    return {
      label: [iterationId, sentence, start, end, typeIds.get(type), score, trigger],
      proposal: [rank, askRank, JSON.stringify(otherTypeIds), Number(isNew)],
      promotion: promoted && [Number(isNoisy)],
    };
  });
  await writeInBatches(context, rows, ({ label, proposal, promotion }) => {
    propose.run(label, proposal);
    if (promotion) promote.run(label, promotion);
  });
}

/** The one write that makes an iteration count. It brings its totals, so that no page has to read the corpus. */
export async function finishIteration(
  context: JobContext,
  id: number,
  outcome: { report: Report; analysis: Analysis; model: Model; gateMemory?: GateMemory },
): Promise<void> {
  const base = await countBase(context.db, context.projectId, id);
  await context.write(() => {
    context.db
      .update(iterations)
      .set({ ...outcome, finishedAt: Date.now() })
      .where(eq(iterations.id, id))
      .run();
    movePointer(context.db, context.projectId, id);
    storeBase(context.db, context.projectId, base);
  });
}

/** Removes what failed, cancelled or crashed iterations wrote. Their own rows stay, to say what happened. */
export async function discardCandidates(context: JobContext): Promise<number[]> {
  const { db, projectId } = context;
  const isUnfinished = and(
    eq(iterations.projectId, projectId),
    isNull(iterations.finishedAt),
    sql`${iterations.jobId} not null`,
  );
  const ids = db
    .select({ id: iterations.id })
    .from(iterations)
    .where(isUnfinished)
    .all()
    .map(({ id }) => id);
  for (const table of [promotions, proposals]) {
    const some = () =>
      db
        .select({ rowid: sql`rowid` })
        .from(table)
        .where(inArray(table.iterationId, ids))
        .limit(context.batchRows());
    const deleteSome = () =>
      db
        .delete(table)
        .where(inArray(sql`rowid`, some()))
        .run().changes;
    while ((await context.write(deleteSome, { isBatch: true })) > 0);
  }
  return ids;
}

export async function forgetUnfinished(context: JobContext): Promise<void> {
  const ids = await discardCandidates(context);
  await context.write(() => context.db.delete(iterations).where(inArray(iterations.id, ids)).run());
}

/** What this job finished before it was interrupted. */
export function finishedByJob({ db, jobId }: JobContext): IterationRow[] {
  return db.select().from(iterations).where(eq(iterations.jobId, jobId)).orderBy(iterations.id).all();
}

/**
 * Whether a held-out candidate stands for something that is still in U. One that an earlier gate passed, or never saw,
 * stands only for text imported since, so it counts with that text's share of the corpus as its chance.
 * With `onlyNoisy` the corpus is the noisy imports, of which a gate has seen what the last cleaning up to it did.
 */
export function leftByEarlierGates(
  { db, projectId }: JobContext,
  corpusSentences: number,
  onlyNoisy = false,
) {
  let seen = 0;
  const gates = db
    .select({ memory: iterations.gateMemory, report: iterations.report })
    .from(iterations)
    .where(inArray(iterations.id, currentLineage(db, projectId)))
    .orderBy(iterations.id)
    .all()
    .flatMap(({ memory, report }) => {
      if (report?.discovery && (report.cleaning || !onlyNoisy)) seen = report.discovery.sentences;
      if (!memory || !report?.discovery) return [];
      const share = seen / corpusSentences;
      return [{ sentences: new Set(memory.sentences), passed: new Set(memory.passed), share }];
    });
  return (candidate: Candidate): boolean => {
    const draw = seededRandom(candidate.trigger, candidate.start)();
    return gates.every(
      ({ sentences, passed, share }) =>
        draw >= share || (sentences.has(candidate.sentence) && !passed.has(candidateKey(candidate))),
    );
  };
}
