import { sql, type SQLWrapper } from "drizzle-orm";
import {
  index,
  integer,
  primaryKey,
  real,
  sqliteTable,
  text,
  type AnySQLiteColumn,
} from "drizzle-orm/sqlite-core";
import { cascade, createdAt, flag, id, json } from "@/db/columns";
import type { BaseCounts } from "@/lib/instances/base-counts";
import type {
  Analysis,
  GateMemory,
  IterationSettings,
  LogLine,
  LossPoint,
  Model,
  Report,
} from "@/lib/iterations/iteration";
import { spanColumns, typeId } from "./corpus";
import { jobs } from "./jobs";
import { projectId } from "./projects";

export const iterations = sqliteTable("iterations", {
  id: id(),
  projectId: projectId(),
  /** Counted within the project; 0 is the model pretrained on the seed. */
  number: integer().notNull(),
  parentId: integer().references((): AnySQLiteColumn => iterations.id),
  jobId: integer().references(() => jobs.id, { onDelete: "set null" }),
  createdAt: createdAt(),
  /** Set as the pointer moves to it. Until then its rows count for nothing. */
  finishedAt: integer(),
  /** Its model was trained on text that was later found in dev or test. */
  sawHeldOut: flag(),
  settings: json<IterationSettings>(),
  report: json<Report>(),
  losses: json<LossPoint[]>(),
  log: json<LogLine[]>(),
  analysis: json<Analysis>(),
  model: json<Model>(),
  gateMemory: json<GateMemory>(),
});

/** A cache: a project is counted again if its row is missing or of another version. */
export const tallies = sqliteTable("tallies", {
  projectId: projectId().primaryKey(),
  version: text().notNull(),
  base: json<BaseCounts>().notNull(),
});

export const BLOCK_BITS = 12;

/**
 * Labels are written in the order of their sentences. An index in any other order starts with their block, so that a
 * transaction changes a few of its pages and not most of them. A query that needs such an index names every block.
 */
export const blockOf = (sentenceId: SQLWrapper) => sql`${sentenceId} >> ${sql.raw(String(BLOCK_BITS))}`;

const modelLabel = () => ({
  iterationId: integer()
    .notNull()
    .references(() => iterations.id, cascade),
  ...spanColumns(),
  typeId: typeId().notNull(),
  /** The generator's probability that the label is right. */
  score: real().notNull(),
  /** The span's lemmas, in lower case. */
  trigger: text().notNull(),
});

export const proposals = sqliteTable(
  "proposals",
  {
    ...modelLabel(),
    /** 1 is the generator's first choice. */
    rank: integer().notNull(),
    /** Its place in a least-sure queue, from 1. */
    askRank: integer().notNull(),
    /** The discriminator's next guesses, best first. */
    otherTypeIds: json<number[]>().notNull(),
    /** R had never had this trigger. */
    isNewTrigger: flag(),
  },
  (table) => [
    primaryKey({ columns: [table.sentenceId, table.iterationId, table.start, table.end] }),
    index("proposals_rank").on(table.iterationId, blockOf(table.sentenceId), table.rank),
    index("proposals_ask_rank").on(table.iterationId, blockOf(table.sentenceId), table.askRank),
    index("proposals_score").on(
      table.iterationId,
      blockOf(table.sentenceId),
      table.score,
      table.sentenceId,
      table.typeId,
    ),
    index("proposals_trigger").on(
      table.iterationId,
      blockOf(table.sentenceId),
      table.trigger,
      table.sentenceId,
      table.typeId,
    ),
    index("proposals_new_trigger")
      .on(table.iterationId, table.sentenceId, table.trigger, table.isNewTrigger)
      .where(sql`is_new_trigger`),
    // Filters and counts read this alone. Rows are written in its order, so it costs little.
    index("proposals_sentence").on(
      table.iterationId,
      table.sentenceId,
      table.typeId,
      table.score,
      table.trigger,
    ),
  ],
);

export const promotions = sqliteTable(
  "promotions",
  {
    ...modelLabel(),
    /** Distant supervision gave this very label, and a cleaning kept it. */
    isNoisy: flag(),
  },
  (table) => [
    primaryKey({ columns: [table.sentenceId, table.iterationId, table.start, table.end] }),
    index("promotions_trigger").on(blockOf(table.sentenceId), table.trigger, table.sentenceId, table.typeId),
    index("promotions_score").on(blockOf(table.sentenceId), table.score, table.sentenceId),
    index("promotions_iteration").on(table.iterationId),
  ],
);
