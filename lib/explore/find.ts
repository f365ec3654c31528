import { setImmediate } from "node:timers/promises";
import { and, between, gte, not, sql, type SQL } from "drizzle-orm";
import { items } from "@/db/schema/review";
import type { ProjectContext } from "@/lib/api/operation";
import { currentInstances, type Instances } from "@/lib/instances/current-instances";
import { blocksIn, isAmong, isInBlocks, sentenceIdRange } from "@/lib/instances/sentence-ids";
import type { InstanceFilter } from "./explore-shape";
import { judgedBy, passesFilter } from "./filter";
import { isOwedSentence } from "./owed";
import { matchingSentences } from "./search-text";

/** Sentences looked at in one query: few at first, since most pages fill at once, and never enough to hold up others. */
const STEPS = { first: 128, growth: 8, mostById: 4096, mostInRange: 32_768, mostByIndex: 262_144 };

export type Found = ReturnType<typeof selectVisible>[number];

export const keyOf = ({ sentenceId, start, end, typeId }: Found) =>
  `${sentenceId}-${start}-${end}-${typeId ?? 0}`;
export const partsOf = (key: string) => key.split("-").map(Number);

// Without the unary plus, SQLite would pass over a filter's own index for one that saves it the sorting.
const orderOf = ({ sentenceId, start, end, typeId }: Instances) =>
  sql`+${sentenceId}, ${start}, ${end}, coalesce(${typeId}, 0)`;

/** In the order of the text, without the sentences on which the person owes a verdict. */
function visible(context: ProjectContext, instances: Instances, where: SQL | undefined) {
  return context.db
    .select()
    .from(instances)
    .where(and(where, not(isOwedSentence(context, instances.sentenceId))))
    .orderBy(orderOf(instances));
}

export function selectVisible(context: ProjectContext, instances: Instances, where: SQL | undefined) {
  return visible(context, instances, where).all();
}

const hasOwnIndex = ({ trigger, minScore, maxScore }: InstanceFilter) =>
  Boolean(trigger) || (minScore ?? maxScore) !== undefined;

/** Ranges of ids, or lists of them, that together cover in order the sentences from `start` on that could match. */
function* stretches(context: ProjectContext, filter: InstanceFilter, start: number) {
  const { q, annotator } = filter;
  const { db, project } = context;
  const { first, last } = sentenceIdRange(db, project.id);
  const nextIds = (from: number, size: number) => {
    if (q) return matchingSentences(db, q, from, last, Math.min(size, STEPS.mostById));
    if (!annotator) return undefined;
    const judged = judgedBy(context, annotator, gte(items.sentenceId, from));
    return judged
      .orderBy(items.sentenceId)
      .limit(Math.min(size, STEPS.mostById))
      .all()
      .map(({ id }) => id);
  };
  for (
    let from = Math.max(first, start), size = STEPS.first;
    from <= last;
    size = Math.min(STEPS.growth * size, hasOwnIndex(filter) ? STEPS.mostByIndex : STEPS.mostInRange)
  ) {
    const ids = nextIds(from, size);
    if (ids?.length === 0) return;
    const to = ids?.at(-1) ?? from + size - 1;
    yield { from, to, ids: JSON.stringify(ids), blocks: JSON.stringify(blocksIn({ first: from, last: to })) };
    from = to + 1;
  }
}

/** With placeholders for a stretch, and put so that SQLite takes the filter's own index. */
function isInStretch({ sentenceId }: Instances, filter: InstanceFilter) {
  const { placeholder } = sql;
  if (filter.q || filter.annotator) return isAmong(sentenceId, placeholder("ids"));
  const range = [placeholder("from"), placeholder("to")] as const;
  if (!hasOwnIndex(filter)) return between(sentenceId, ...range);
  // Only the model's labels have scores, so that filter needs no index of sentences.
  const id = filter.trigger ? sql`${sentenceId}` : sql`+${sentenceId}`;
  return and(between(id, ...range), isInBlocks(sentenceId, placeholder("blocks")));
}

interface Search {
  filter: InstanceFilter;
  after?: string;
  limit: number;
  also?(instances: Instances): SQL | undefined;
}

/** It stops as soon as it has enough, so a page costs the same however large the project is, unless matches are rare. */
export async function findInstances(
  context: ProjectContext,
  { filter, after = "0-0-0-0", limit, also }: Search,
) {
  const instances = currentInstances(context.db, context.project.id);
  const key = partsOf(after);
  const passes = and(
    passesFilter(context, instances, filter),
    also?.(instances),
    sql`(${orderOf(instances)}) > ${key}`,
  );
  // Compiling the query costs more than running it on most stretches does.
  const query = visible(context, instances, and(isInStretch(instances, filter), passes))
    .limit(limit)
    .prepare();
  const found: Found[] = [];
  for (const stretch of stretches(context, filter, key[0])) {
    found.push(...query.all(stretch).slice(0, limit - found.length));
    if (found.length >= limit) break;
    await setImmediate();
  }
  return found;
}
