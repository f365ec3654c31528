import { setImmediate } from "node:timers/promises";
import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { decisions, items, queues } from "@/db/schema/review";
import { offTriggers } from "@/lib/triggers/steering";
import {
  type BaseCounts,
  baseVersion,
  type Count,
  COUNTED_AT_ONCE,
  countInstances,
  loadBase,
} from "./base-counts";
import { currentInstances, type Instances, instancesBeforePeople } from "./current-instances";
import { isAmong } from "./sentence-ids";

export const negated = (counts: Count[]) => counts.map((own) => ({ ...own, count: -own.count }));

/** The sentences on which people have decided something, in blocks. A block's version changes with its decisions. */
function decidedBlocks(db: Database, projectId: number) {
  const decided = db
    .select({ sentence: decisions.sentenceId, mark: decisions.id })
    .from(decisions)
    .where(eq(decisions.projectId, projectId));
  // A whole sentence with no event is settled without a decision.
  const completed = db
    .select({ sentence: items.sentenceId, mark: items.id })
    .from(queues)
    .crossJoin(items)
    .where(
      and(
        eq(queues.projectId, projectId),
        sql`${queues.source} ->> 'kind' = 'sentences'`,
        eq(items.queueId, queues.id),
        isNull(items.typeId),
        inArray(items.state, ["settled", "adjudicated"]),
      ),
    );
  return db.all<{ ids: string; version: string }>(sql`
    with marks(sentence, mark) as (${decided.getSQL()} union all ${completed.getSQL()})
    select json_group_array(distinct sentence) as ids, group_concat(sentence || ':' || mark) as version
    from marks group by sentence / ${sql.raw(String(COUNTED_AT_ONCE))}`);
}

interface Memory {
  version: string;
  base: Promise<BaseCounts>;
  corrections: Map<string, Count[]>;
}
const memories = new WeakMap<Database, Map<number, Memory>>();

/**
 * The current instances, counted by trigger, type, origin and iteration; the same key may come twice, and a count may
 * be a negative correction. The whole corpus is counted by each iteration, and after that only the sentences that
 * people decide. Candidates whose trigger is switched off are no longer in U, and are counted apart.
 */
export async function tally(db: Database, projectId: number) {
  const [before, now] = [instancesBeforePeople(db, projectId), currentInstances(db, projectId)];
  const version = baseVersion(db, projectId);
  const byProject = memories.get(db) ?? new Map<number, Memory>();
  let memory = byProject.get(projectId);
  if (memory?.version !== version) {
    memory = { version, base: loadBase(db, projectId, version), corrections: new Map() };
    memory.base.catch(() => byProject.delete(projectId));
    memories.set(db, byProject.set(projectId, memory));
  }
  const base = await memory.base;

  const off = offTriggers(db, projectId)
    .all()
    .map(({ trigger }) => trigger);
  const corrections = new Map<string, Count[]>();
  for (const block of decidedBlocks(db, projectId)) {
    const key = `${block.version} ${off}`;
    const known = memory.corrections.get(key);
    const countIn = (instances: Instances) =>
      countInstances(db, instances, isAmong(instances.sentenceId, JSON.parse(block.ids)));
    corrections.set(key, known ?? [...countIn(now), ...negated(countIn(before))]);
    if (!known) await setImmediate();
  }
  memory.corrections = corrections;

  const all = base.counts.concat(...corrections.values());
  const offSet = new Set(off);
  const isOff = ({ origin, trigger }: Count) => origin === "candidate" && offSet.has(trigger);
  return {
    sentences: base.roles,
    instances: all.filter((own) => !isOff(own)),
    switchedOff: all.filter(isOff),
  };
}
