import { and, count, desc, eq, notInArray, sql } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { proposals } from "@/db/schema/iterations";
import { assignments, items, pool, queues } from "@/db/schema/review";
import { currentInstances } from "@/lib/instances/current-instances";
import { isAmong } from "@/lib/instances/sentence-ids";
import { getProject } from "@/lib/projects/projects";
import { passes } from "./instance-filter";
import { addItems } from "./items";
import {
  afterStep,
  type Cursor,
  isAllRead,
  isInStep,
  nextSentences,
  placeIn,
  skipAhead,
} from "./ranking-cursor";
import { updateQueue, type Item, type Queue } from "./rows";
import { wasNeverQueued } from "./under-review";

/** How far down the ranking a queue looks for a change of word or type. */
const POOL_SIZE = 1000;
/** Bounds the work of one request, so long as it has something to hand out. */
const MAX_STEPS = 20;
const RECENT_WORDS = 5;
const RECENT_TYPES = 2;

const isProposalOf = (span: Record<"sentenceId" | "start" | "end", unknown>, iterationId: number) =>
  sql`(${proposals.sentenceId}, ${proposals.iterationId}, ${proposals.start}, ${proposals.end})
    = (${span.sentenceId}, ${iterationId}, ${span.start}, ${span.end})`;

function addToPool(db: Database, queue: Queue, cursor: Cursor): number {
  const { source } = queue;
  const sentenceIds = nextSentences(db, queue, cursor);
  if (sentenceIds.length === 0) return 0;
  const instances = currentInstances(db, queue.projectId);
  const { sentenceId, start, end, typeId } = instances;
  const place = sql`(select ${placeIn(queue)} from ${proposals} where ${isProposalOf(instances, cursor.iterationId)})`;
  return db
    .insert(pool)
    .select(
      sql`select null, ${queue.id}, ${place}, ${sentenceId}, ${start}, ${end}, ${typeId}, ${instances.trigger}
      from ${instances} where ${and(
        eq(instances.origin, "candidate"),
        isAmong(sentenceId, sentenceIds),
        isInStep(place, cursor),
        source.kind === "filter" ? passes(instances, source) : undefined,
        wasNeverQueued(db, instances),
      )}`,
    )
    .run().changes;
}

/** A new iteration, or a rollback, empties the pool: whatever was not handed out is ranked anew. */
function fillPool(db: Database, queue: Queue, iterationId: number): void {
  const isQueues = eq(pool.queueId, queue.id);
  let { cursor } = queue;
  if (cursor?.iterationId !== iterationId) {
    db.delete(pool).where(isQueues).run();
    cursor = { iterationId, read: 0 };
  }
  let size = db.select({ size: count() }).from(pool).where(isQueues).get()!.size;
  for (let step = 0; size === 0 || (size < POOL_SIZE && step < MAX_STEPS); step++) {
    if (step > 0 && step % MAX_STEPS === 0) cursor = skipAhead(db, queue, cursor);
    if (isAllRead(db, queue, cursor)) break;
    size += addToPool(db, queue, cursor);
    cursor = afterStep(cursor);
  }
  if (cursor !== queue.cursor) updateQueue(db, queue, { cursor });
}

/** The best candidate that is unlike the person's last few items. */
function bestUnlikeRecent(db: Database, queue: Queue, personId: string) {
  const recent = db
    .select({ word: items.word, typeId: items.typeId })
    .from(assignments)
    .innerJoin(items, eq(items.id, assignments.itemId))
    .where(and(eq(assignments.personId, personId), eq(assignments.queueId, queue.id)))
    .orderBy(desc(assignments.id))
    .limit(RECENT_WORDS)
    .all();
  const words = recent.map(({ word }) => word);
  const types = recent.slice(0, RECENT_TYPES).flatMap(({ typeId }) => typeId ?? []);
  const isNewWord = notInArray(pool.word, words);
  const preferences = [
    and(isNewWord, notInArray(pool.typeId, types)),
    isNewWord,
    notInArray(pool.word, words.slice(0, 1)),
    undefined,
  ];
  for (const preference of preferences) {
    const best = db
      .select()
      .from(pool)
      .where(and(eq(pool.queueId, queue.id), preference))
      .orderBy(pool.priority)
      .limit(1)
      .get();
    if (best) return best;
  }
}

/** The proposal, unless people have decided or queued its span since it entered the pool. */
function stillOpen(db: Database, queue: Queue, iterationId: number, entry: typeof pool.$inferSelect) {
  const instances = currentInstances(db, queue.projectId);
  const isEntry = sql`${instances.sentenceId} = ${entry.sentenceId} and ${instances.start} = ${entry.start} and ${instances.end} = ${entry.end}`;
  const isCandidate = db
    .select({ one: sql`1` })
    .from(instances)
    .where(and(isEntry, eq(instances.origin, "candidate"), wasNeverQueued(db, instances)))
    .get();
  if (!isCandidate) return undefined;
  const { sentenceId, start, end, typeId, score, otherTypeIds } = proposals;
  return db
    .select({ sentenceId, start, end, typeId, score, otherTypeIds })
    .from(proposals)
    .where(isProposalOf(entry, iterationId))
    .get();
}

/** Turns the next candidate for this person into an item. Its cost does not depend on the number of candidates. */
export function itemFromRanking(db: Database, queue: Queue, personId: string): Item | undefined {
  const iterationId = getProject(db, queue.projectId).currentIterationId;
  if (iterationId === null || queue.made >= (queue.size ?? Infinity)) return undefined;
  for (;;) {
    fillPool(db, queue, iterationId);
    const entry = bestUnlikeRecent(db, queue, personId);
    if (!entry) return undefined;
    db.delete(pool).where(eq(pool.id, entry.id)).run();
    const proposal = stillOpen(db, queue, iterationId, entry);
    if (proposal) return addItems(db, queue, [{ ...proposal, iterationId, word: entry.word }])[0];
  }
}

/** Whether the queue could make another item. It may be wrong for a moment, if what is left was decided elsewhere. */
export function hasCandidatesLeft(db: Database, queue: Queue): boolean {
  const iterationId = getProject(db, queue.projectId).currentIterationId;
  if (iterationId === null || queue.state === "closed" || queue.made >= (queue.size ?? Infinity))
    return false;
  if (queue.cursor?.iterationId !== iterationId || !isAllRead(db, queue, queue.cursor)) return true;
  return db.select().from(pool).where(eq(pool.queueId, queue.id)).limit(1).get() !== undefined;
}

/** Fills a new queue's pool, and says whether anything went in. */
export function hasCandidates(db: Database, queue: Queue): boolean {
  const iterationId = getProject(db, queue.projectId).currentIterationId;
  if (iterationId !== null) fillPool(db, queue, iterationId);
  return hasCandidatesLeft(db, queue);
}

/** For when candidates that the queues have passed over are open again. */
export function rereadRanking(db: Database, projectId: number): void {
  db.update(queues).set({ cursor: null }).where(eq(queues.projectId, projectId)).run();
}
