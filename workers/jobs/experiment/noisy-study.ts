import { noisySentences } from "@/lib/distant/noisy-data";
import { gainColumn, percentColumn, percentOverSeeds } from "@/lib/experiments/cells";
import type { Model } from "@/lib/iterations/iteration";
import { DISTANT_METHODS, type DistantMethod } from "@/lib/ml/distant/methods";
import { ENCODERS } from "@/lib/ml/encoders/registry";
import { hasEvent, type Sentence } from "@/lib/ml/sentence";
import { macroAuc, meanCurve, microAuc } from "@/lib/stats/precision-recall";
import type { Scored } from "@/lib/stats/trigger-scores";
import { trainDistant } from "../distant/train";
import { compare } from "../iteration/fit";
import { untunedModel } from "../iteration/model";
import { seedOnlyModels } from "./baselines";
import type { Run } from "./run";
import { append, gainCell, spreadNote, type StudyOf } from "./study";

type Row = DistantMethod | "seed-only";

const SUFFIXES: Record<Row, string> = {
  basic: "",
  mil: "+MIL",
  na: "+NA",
  adv: "+ADV",
  "seed-only": ", seed only",
};

/** Every (span, type) pair that the model gives a probability, with no threshold. */
async function rankedPairs({ bench }: Run, model: Model, sentences: Sentence[]): Promise<Scored[]> {
  return (await compare(bench, { ...model, threshold: 0 }, sentences)).map(({ gold, predicted }) => ({
    gold,
    predicted: predicted.flatMap(({ start, end, type, probability, alternatives }) =>
      [{ type, probability }, ...alternatives].map((guess) => ({ start, end, ...guess })),
    ),
  }));
}

/** Chosen by the table's own measure where there is a dev set. */
async function bestSeedOnly(run: Run): Promise<Model> {
  const fitted = await seedOnlyModels(run);
  const merits = await Promise.all(
    fitted.map(async ({ model, heldOutF1 }) =>
      run.data.dev.some(hasEvent) ? microAuc(await rankedPairs(run, model, run.data.dev)) : heldOutF1,
    ),
  );
  return fitted[merits.indexOf(Math.max(...merits))].model;
}

async function modelFor(run: Run, row: Row, noisy: Sentence[]): Promise<Model> {
  if (row === "seed-only") return bestSeedOnly(run);
  const { bench, data } = run;
  return untunedModel(
    bench,
    await trainDistant(bench, { noisy, seed: data.reliable, dev: data.dev }, row),
    0,
  );
}

/** Table 2. */
export const noisyStudy: StudyOf = ({ encoder, seeds }, keep) => {
  const rows = new Map<Row, Scored[][]>();
  const labelOf = (row: Row) => ENCODERS[encoder].tableName + SUFFIXES[row];
  return {
    async measure(run) {
      const noisy = await noisySentences(run.bench.context, run.data);
      const labels = await run.bench.store(noisy);
      for (const row of [...DISTANT_METHODS, "seed-only" as const]) {
        if (row === "seed-only" && !run.data.reliable.some(hasEvent)) continue;
        const work = async () => rankedPairs(run, await modelFor(run, row, noisy), run.data.test);
        const test = await run.step(labelOf(row), work, labels);
        append(rows, row, test);
        keep(`ranked-${row}`, run, test);
      }
    },
    tabulate: async (run) => ({
      columns: [
        { header: "Method" },
        percentColumn("Micro AUC"),
        percentColumn("Macro AUC"),
        gainColumn("Micro over the basic model"),
        gainColumn("Lead of +ADV in micro"),
      ],
      rows: await Promise.all(
        [...rows].map(async ([row, tests]) => [
          labelOf(row),
          percentOverSeeds(tests.map(microAuc)),
          percentOverSeeds(tests.map(macroAuc)),
          await gainCell(run, "auc", tests, rows.get("basic") ?? []),
          await gainCell(run, "auc", rows.get("adv") ?? [], tests),
        ]),
      ),
      notes: [
        spreadNote(seeds),
        "AUC is the area under the precision-recall curve over (span, type) pairs, against all gold triggers.",
        rows.has("seed-only")
          ? "Every model also gets the seed. +NA and +ADV take the seed's own model as their judge where that beats the basic one on held-out sentences, so compare them with seed only too."
          : "There is no seed: the models learn from the noisy labels alone.",
      ],
      curves: {
        title: "Precision and recall on test",
        x: "Recall (%)",
        y: "Precision (%)",
        lines: [...rows].map(([row, tests]) => ({
          label: labelOf(row),
          points: meanCurve(tests).map(({ recall, precision }) => [100 * recall, 100 * precision]),
        })),
      },
    }),
  };
};
