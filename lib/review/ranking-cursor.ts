import { and, between, eq, gt, sql, type SQLWrapper } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { proposals } from "@/db/schema/iterations";
import { blocksIn, isInBlocks, sentenceIdRange } from "@/lib/instances/sentence-ids";
import { passes } from "./instance-filter";
import type { Queue } from "./rows";

const PLACES_A_STEP = 250;
const PAST_THE_END = Number.MAX_SAFE_INTEGER;

/** How many places of an iteration's ranking a queue has read. */
export type Cursor = NonNullable<Queue["cursor"]>;

/** The column that orders the queue. */
export const placeIn = ({ source }: Queue) =>
  source.kind === "least-sure" ? proposals.askRank : proposals.rank;

export const isInStep = (place: SQLWrapper, { read }: Cursor) =>
  between(place, read + 1, read + PLACES_A_STEP);

export const afterStep = (cursor: Cursor): Cursor => ({ ...cursor, read: cursor.read + PLACES_A_STEP });

function isInRanking(db: Database, queue: Queue, { iterationId }: Cursor) {
  const blocks = blocksIn(sentenceIdRange(db, queue.projectId));
  return and(eq(proposals.iterationId, iterationId), isInBlocks(proposals.sentenceId, blocks));
}

export function isAllRead(db: Database, queue: Queue, cursor: Cursor): boolean {
  const isUnread = and(isInRanking(db, queue, cursor), gt(placeIn(queue), cursor.read));
  return !db
    .select({ one: sql`1` })
    .from(proposals)
    .where(isUnread)
    .limit(1)
    .get();
}

/** The sentences of the proposals in the next step that pass the queue's filter. */
export function nextSentences(db: Database, queue: Queue, cursor: Cursor): number[] {
  const { source } = queue;
  // The unary plus keeps SQLite on the index of places.
  const labels = {
    typeId: proposals.typeId,
    score: sql`+${proposals.score}`,
    trigger: sql`+${proposals.trigger}`,
  };
  return db
    .select({ id: proposals.sentenceId })
    .from(proposals)
    .where(
      and(
        isInRanking(db, queue, cursor),
        isInStep(placeIn(queue), cursor),
        source.kind === "filter" ? passes(labels, source) : undefined,
      ),
    )
    .all()
    .map(({ id }) => id);
}

/** Moves on to the next proposal that passes the queue's filter. It reads all that do, so it is for long gaps. */
export function skipAhead(db: Database, queue: Queue, cursor: Cursor): Cursor {
  if (queue.source.kind !== "filter") return cursor;
  // Here it keeps SQLite on the filter's own index.
  const rank = sql<number>`+${proposals.rank}`;
  const next = db
    .select({ rank })
    .from(proposals)
    .where(and(isInRanking(db, queue, cursor), gt(rank, cursor.read), passes(proposals, queue.source)))
    .orderBy(rank)
    .limit(1)
    .get();
  return { ...cursor, read: next ? next.rank - 1 : PAST_THE_END };
}
