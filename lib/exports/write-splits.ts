import type { Database } from "@/db/connection";
import { UserError } from "@/lib/errors";
import type { WritableFormat } from "@/lib/formats/registry";
import { writeDataset } from "@/lib/formats/write";
import type { JobContext } from "@/lib/jobs/context";
import { chooseLabels, countHidden, type Selection } from "./choose-labels";
import type { SplitCounts } from "./export-kind";
import { chooseSentences, excerpts, holdsImports, splitsOf, type Excerpt } from "./split-documents";
import { writeStandOff } from "./stand-off";

const BREATHE_EVERY = 1000;

export interface Target {
  dir: string;
  format: WritableFormat;
  types: string[];
  /** The imports whose text must stay out. */
  licensed: Set<number>;
}

export interface Written {
  splits: SplitCounts[];
  files: string[];
  standOff: boolean;
  outcomes: Record<string, number>;
  /** What the dataset card needs. */
  byType: Map<string, number>;
  byImport: Map<number, number>;
}

const add = <Key>(counts: Map<Key, number>, key: Key, times = 1) =>
  counts.set(key, (counts.get(key) ?? 0) + times);

function tally(excerpt: Excerpt, split: SplitCounts, { byType, byImport }: Written): void {
  add(byImport, excerpt.importId, excerpt.sentences.length);
  for (const { triggers, negatives = [], partial } of excerpt.sentences) {
    split.sentences++;
    if (!partial) split.complete++;
    split.triggers += triggers.length;
    split.negatives += negatives.length;
    for (const { type, origin = "seed" } of triggers) {
      add(byType, type);
      split.origins[origin] = (split.origins[origin] ?? 0) + 1;
    }
  }
}

/** Writes each split that has sentences. `db` is a snapshot. */
export async function writeSplits(
  context: JobContext,
  db: Database,
  selection: Selection,
  target: Target,
): Promise<Written> {
  const { projectId } = context;
  chooseLabels(db, selection);
  const splits = splitsOf(selection)
    .map(([name, condition]) => ({ name, ...chooseSentences(db, projectId, name, condition) }))
    .filter(({ size }) => size > 0);
  const total = splits.reduce((sum, { size }) => sum + size, 0);
  if (total === 0) throw new UserError("There is nothing to export: no labelled sentence matches.");
  const standOff =
    target.licensed.size > 0 && splits.some((split) => holdsImports(db, split, [...target.licensed]));
  const written: Written = {
    splits: [],
    files: [],
    standOff,
    outcomes: countHidden(db),
    byType: new Map(),
    byImport: new Map(),
  };

  let [done, breathedAt] = [0, 0];
  for (const split of splits) {
    const { name } = split;
    const counts: SplitCounts = { name, sentences: 0, complete: 0, triggers: 0, negatives: 0, origins: {} };
    async function* documents() {
      for (const excerpt of excerpts(db, projectId, split)) {
        tally(excerpt, counts, written);
        yield excerpt;
        done += excerpt.sentences.length;
        if (done - breathedAt < BREATHE_EVERY) continue;
        breathedAt = done;
        context.progress("Writing", done, total);
        await context.breathe();
      }
    }
    const { files, outcomes } = await (standOff
      ? writeStandOff(db, documents(), { ...target, name })
      : writeDataset(documents(), { ...target, name }));
    written.splits.push(counts);
    written.files = written.files.concat(files);
    for (const [outcome, times] of Object.entries(outcomes))
      written.outcomes[outcome] = (written.outcomes[outcome] ?? 0) + times;
  }
  return written;
}
