import { and, eq, isNotNull, isNull, max, not, sql } from "drizzle-orm";
import { sentences } from "@/db/schema/corpus";
import { annotations, items, queues } from "@/db/schema/review";
import type { ProjectContext } from "@/lib/api/operation";
import { typeNames } from "@/lib/explore/describe";
import { isOwedSentence, owedSentences } from "@/lib/explore/owed";
import { type Count, countInstances } from "@/lib/instances/base-counts";
import { currentInstances, triggerAt } from "@/lib/instances/current-instances";
import { isAmong } from "@/lib/instances/sentence-ids";
import { negated, tally } from "@/lib/instances/tally";
import { rulesOf } from "./steering";
import type { Trigger, TriggerQuery } from "./trigger-shape";

/** By trigger, from each person's last blind verdict on each item. */
function reviewsOf(context: ProjectContext) {
  const { db, project } = context;
  const last = db
    .select({
      itemId: annotations.itemId,
      outcome: annotations.outcome,
      serial: max(annotations.serial).as("latest"),
    })
    .from(queues)
    .crossJoin(annotations)
    .where(
      and(
        eq(queues.projectId, project.id),
        eq(queues.practice, false),
        eq(annotations.queueId, queues.id),
        eq(annotations.blind, true),
      ),
    )
    .groupBy(annotations.itemId, annotations.personId)
    .as("last");
  const judged = db
    .select({
      trigger: triggerAt(items).as("word"),
      share: sql`avg(${last.outcome} = 'correct')`.as("share"),
    })
    .from(last)
    .innerJoin(items, eq(items.id, last.itemId))
    .innerJoin(sentences, eq(sentences.id, items.sentenceId))
    .where(
      and(
        sql`${last.outcome} not in ('skip', 'undo')`,
        isNotNull(items.typeId),
        isNull(items.isCorrect),
        not(isOwedSentence(context, sentences.id)),
      ),
    )
    .groupBy(items.id)
    .as("judged");
  return db
    .select({
      trigger: judged.trigger,
      reviewed: sql<number>`count(*)`,
      precision: sql<number>`avg(${judged.share})`,
    })
    .from(judged)
    .groupBy(sql`1`)
    .all();
}

/** Sentences on which the person owes a verdict are taken out: a rare word's counts would tell what its item is. */
async function visibleCounts(context: ProjectContext): Promise<Count[]> {
  const { db, project } = context;
  const { instances: counts, switchedOff } = await tally(db, project.id);
  const instances = currentInstances(db, project.id);
  const owed = owedSentences(context)
    .all()
    .map(({ id }) => id);
  return counts.concat(
    switchedOff,
    negated(countInstances(db, instances, isAmong(instances.sentenceId, owed))),
  );
}

async function allTriggers(context: ProjectContext): Promise<Trigger[]> {
  const nameOf = typeNames(context);
  const all = new Map<string, Trigger>();
  const entryOf = (trigger: string): Trigger => {
    const entry = all.get(trigger) ?? {
      ...{ trigger, source: "new", isOff: false, types: [], reviewed: 0, precision: null },
      ...{ hits: 0, seed: 0, promoted: 0, verified: 0, candidate: 0 },
    };
    all.set(trigger, entry);
    return entry;
  };
  const addType = ({ types }: Trigger, type: string, count: number) => {
    const known = types.find((own) => own.type === type);
    if (known) known.count += count;
    else types.push({ type, count });
  };

  for (const { trigger, typeId, origin, count } of await visibleCounts(context)) {
    const type = nameOf(typeId);
    if (type === null) continue;
    const entry = entryOf(trigger);
    entry[origin] += count;
    if (origin !== "seed") entry.hits += count;
    addType(entry, type, count);
  }
  for (const entry of all.values()) {
    entry.types = entry.types.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
    if (entry.seed > 0) entry.source = "seed";
    if (entry.types.length === 0) all.delete(entry.trigger);
  }
  for (const review of reviewsOf(context)) Object.assign(entryOf(review.trigger), review);
  for (const { trigger, isOff, words, type } of rulesOf(context.db, context.project.id)) {
    const entry = Object.assign(entryOf(trigger), { isOff });
    if (words) entry.source = "added";
    if (type) addType(entry, type, 0);
  }
  return [...all.values()];
}

const ORDERS: Record<TriggerQuery["order"], (own: Trigger) => number> = {
  hits: ({ hits }) => -hits,
  promoted: ({ promoted }) => -promoted,
  precision: ({ precision }) => precision ?? 2,
  trigger: () => 0,
};

export async function listTriggers(
  context: ProjectContext,
  { q = "", show, order, after, limit }: TriggerQuery,
) {
  const rank = ORDERS[order];
  const matches = (await allTriggers(context))
    .filter(({ trigger }) => trigger.includes(q.toLowerCase()))
    .filter(({ source, isOff }) => !show || (show === "off" ? isOff : source === show))
    .sort((a, b) => rank(a) - rank(b) || (a.trigger < b.trigger ? -1 : 1));
  const from = matches.findIndex(({ trigger }) => trigger === after) + 1;
  const triggers = matches.slice(from, from + limit);
  return {
    triggers,
    total: matches.length,
    next: from + limit < matches.length ? triggers[limit - 1].trigger : null,
  };
}
