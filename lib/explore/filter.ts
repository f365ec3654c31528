import { and, eq, exists, gt, gte, isNotNull, isNull, lt, lte, ne, or, sql, type SQL } from "drizzle-orm";
import { users } from "@/db/schema/auth";
import { assignments, items, queues } from "@/db/schema/review";
import type { ProjectContext } from "@/lib/api/operation";
import type { Instances } from "@/lib/instances/current-instances";
import { getIterationRow } from "@/lib/iterations/iterations";
import { requireEventType } from "@/lib/projects/event-types";
import type { InstanceFilter } from "./explore-shape";

/** Sentence ids of the items that someone judged. Disputed ones are left out, because adjudication hides names. */
export function judgedBy({ db, project }: ProjectContext, annotator: string, condition?: SQL) {
  const person = db
    .select({ id: users.id })
    .from(users)
    .where(or(eq(users.id, annotator), eq(users.email, annotator.toLowerCase())));
  return db
    .select({ id: items.sentenceId })
    .from(items)
    .innerJoin(assignments, eq(assignments.itemId, items.id))
    .innerJoin(queues, eq(queues.id, items.queueId))
    .where(
      and(
        eq(assignments.personId, person),
        eq(assignments.state, "answered"),
        eq(queues.projectId, project.id),
        eq(queues.practice, false),
        sql`${items.state} not in ('disputed', 'check')`,
        condition,
      ),
    );
}

/** All of the filter but its text, as a condition on the instances. */
export function passesFilter(context: ProjectContext, instances: Instances, filter: InstanceFilter) {
  const { set, origin, type, trigger, iteration, minScore, maxScore, annotator } = filter;
  const sets = {
    R: and(ne(instances.origin, "candidate"), isNotNull(instances.typeId)),
    U: eq(instances.origin, "candidate"),
    negatives: and(ne(instances.origin, "candidate"), isNull(instances.typeId)),
  };
  const overlaps = and(
    eq(items.sentenceId, instances.sentenceId),
    lt(items.start, instances.end),
    gt(items.end, instances.start),
  );
  return and(
    set && sets[set],
    origin && eq(instances.origin, origin),
    type ? eq(instances.typeId, requireEventType(context.db, context.project.id, type).id) : undefined,
    trigger ? eq(instances.trigger, trigger.toLowerCase()) : undefined,
    iteration === undefined
      ? undefined
      : eq(instances.iterationId, getIterationRow(context.db, context.project.id, iteration).id),
    minScore === undefined ? undefined : gte(instances.score, minScore),
    maxScore === undefined ? undefined : lte(instances.score, maxScore),
    annotator ? exists(judgedBy(context, annotator, overlaps)) : undefined,
  );
}
