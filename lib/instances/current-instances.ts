import {
  and,
  eq,
  gt,
  inArray,
  lt,
  ne,
  notExists,
  notInArray,
  or,
  sql,
  type SQL,
  type SQLWrapper,
} from "drizzle-orm";
import { alias, unionAll, type SQLiteColumn, type SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "@/db/connection";
import { importedLabels, sentences } from "@/db/schema/corpus";
import { promotions, proposals } from "@/db/schema/iterations";
import { decisions } from "@/db/schema/review";
import { offTriggers } from "@/lib/triggers/steering";
import { currentLineage } from "./lineage";
import { isUsableSentence } from "./usable-sentences";

/** A candidate is in U; the other three are in R. What was accepted in bulk is promoted: nobody read it. */
export type Origin = "verified" | "seed" | "promoted" | "candidate";

type SettledBy = (typeof decisions.$inferSelect)["settledBy"];
type Label = SQLiteTable & Record<"sentenceId" | "start" | "end" | "typeId", SQLiteColumn>;
type Details = Partial<
  Record<"labelId" | "iterationId" | "score" | "settledBy" | "raters" | "trigger" | "isNoisy", SQLWrapper>
>;

const sameSpan = (a: Label, b: Label) => and(eq(a.start, b.start), eq(a.end, b.end));
const overlaps = (a: Label, b: Label) => and(lt(a.start, b.end), gt(a.end, b.start));

/** The lemmas of a span of `sentences`, which name its trigger. */
export function triggerAt({ start, end }: Record<"start" | "end", SQLWrapper>): SQL<string> {
  return sql`(select group_concat(value, ' ') from json_each(${sentences.lemmas}) where key >= ${start} and key < ${end})`;
}

export type Instances = ReturnType<typeof labelled>;

/**
 * The current label of every span, as a subquery to filter, count or page. This is the only statement of the rule:
 * people's decision, else the imported seed label, else a promotion in the current lineage, else the current
 * iteration's proposal, unless its trigger is switched off. A null `typeId` is a decided negative. Dev and test labels are in neither R nor U.
 * Nor is an imported noisy label, until a cleaning makes a proposal or a promotion of it.
 * With `pendingId`, a child of the current iteration counts as current already.
 */
export function currentInstances(db: Database, projectId: number, pendingId?: number): Instances {
  return labelled(db, projectId, pendingId, true);
}

/** The same, as if nobody had decided or switched off anything. Only imports and iterations change it. */
export function instancesBeforePeople(db: Database, projectId: number, pendingId?: number): Instances {
  return labelled(db, projectId, pendingId, false);
}

function labelled(db: Database, projectId: number, pendingId: number | undefined, withPeople: boolean) {
  const lineage = [...(pendingId ? [pendingId] : []), ...currentLineage(db, projectId)];
  const byPeople = (condition: SQL | undefined) => (withPeople ? condition : undefined);
  const decided = alias(decisions, "decided");
  const promoted = alias(promotions, "promoted");
  const imported = alias(importedLabels, "imported");

  const lacks = (label: Label, other: Label, condition: SQL | undefined) =>
    notExists(
      db
        .select({ one: sql`1` })
        .from(other)
        .where(and(eq(other.sentenceId, label.sentenceId), condition)),
    );

  const overrules = (label: Label) =>
    and(
      sameSpan(decided, label),
      or(sql`${decided.outcome} <> 'ruled-out'`, eq(decided.typeId, label.typeId)),
    );

  const isEventOver = (label: Label) => and(eq(decided.outcome, "event"), overlaps(decided, label));

  /** Any span that people or the seed call an event hides the model's spans that overlap it. */
  const isOpenToModel = (label: Label) =>
    and(
      byPeople(eq(sentences.complete, false)),
      byPeople(lacks(label, decided, or(overrules(label), isEventOver(label)))),
      lacks(
        label,
        imported,
        and(
          eq(sentences.role, "seed"),
          or(sameSpan(imported, label), and(sql`${imported.typeId} not null`, overlaps(imported, label))),
        ),
      ),
    );

  const source = (origin: Origin, label: Label, details: Details, ...conditions: (SQL | undefined)[]) =>
    db
      .select({
        sentenceId: sql<number>`${label.sentenceId}`.as("instance_sentence_id"),
        start: sql<number>`${label.start}`.as("instance_start"),
        end: sql<number>`${label.end}`.as("instance_end"),
        typeId: sql<number | null>`${label.typeId}`.as("instance_type_id"),
        origin: sql<Origin>`${sql.raw(`'${origin}'`)}`.as("instance_origin"),
        trigger: sql<string>`${details.trigger ?? triggerAt(label)}`.as("instance_trigger"),
        /** The imported label, for a seed instance. */
        labelId: sql<number | null>`${details.labelId ?? sql`null`}`.as("instance_label_id"),
        iterationId: sql<number | null>`${details.iterationId ?? sql`null`}`.as("instance_iteration_id"),
        score: sql<number | null>`${details.score ?? sql`null`}`.as("instance_score"),
        settledBy: sql<SettledBy | null>`${details.settledBy ?? sql`null`}`.as("instance_settled_by"),
        raters: sql<number | null>`${details.raters ?? sql`null`}`.as("instance_raters"),
        /** A promotion that kept a label from distant supervision. */
        isNoisy: sql<number>`${details.isNoisy ?? sql`0`}`.as("instance_is_noisy"),
      })
      .from(label)
      // A cross join keeps the labels as SQLite's outer loop: there are far fewer of them than sentences.
      .crossJoin(sentences)
      .where(
        and(
          eq(sentences.id, label.sentenceId),
          isUsableSentence(projectId),
          sql`${sentences.role} not in ('dev', 'test')`,
          ...conditions,
        ),
      );

  const decision = (origin: Origin, ...conditions: (SQL | undefined)[]) =>
    source(
      origin,
      decisions,
      { settledBy: decisions.settledBy, raters: decisions.raters },
      withPeople ? sql`${decisions.outcome} <> 'ruled-out'` : sql`0`,
      lacks(decisions, decided, and(gt(decided.id, decisions.id), overrules(decisions))),
      ...conditions,
    );

  return unionAll(
    decision("verified", ne(decisions.settledBy, "bulk")),
    decision(
      "promoted",
      eq(decisions.settledBy, "bulk"),
      eq(sentences.complete, false),
      lacks(decisions, decided, and(ne(decided.settledBy, "bulk"), isEventOver(decisions))),
    ),
    source(
      "seed",
      importedLabels,
      { labelId: importedLabels.id },
      eq(sentences.role, "seed"),
      byPeople(lacks(importedLabels, decided, overrules(importedLabels))),
    ),
    source(
      "promoted",
      promotions,
      {
        iterationId: promotions.iterationId,
        score: promotions.score,
        trigger: promotions.trigger,
        isNoisy: promotions.isNoisy,
      },
      inArray(sql`+${promotions.iterationId}`, lineage),
      isOpenToModel(promotions),
    ),
    source(
      "candidate",
      proposals,
      {
        iterationId: proposals.iterationId,
        score: proposals.score,
        trigger: proposals.trigger,
      },
      eq(proposals.iterationId, lineage[0] ?? 0),
      byPeople(notInArray(proposals.trigger, offTriggers(db, projectId))),
      isOpenToModel(proposals),
      lacks(
        proposals,
        promoted,
        and(inArray(sql`+${promoted.iterationId}`, lineage), overlaps(promoted, proposals)),
      ),
    ),
  ).as("instances");
}
