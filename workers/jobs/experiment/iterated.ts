import { modelLabels } from "@/lib/experiments/model-labels";
import { newTriggersIn, type NewTriggers } from "@/lib/experiments/new-triggers";
import { groupBy } from "@/lib/group-by";
import type { IterationSettings } from "@/lib/iterations/iteration";
import { listIterations, modelOf } from "@/lib/iterations/iterations";
import { holds, phraseOf, type Sentence } from "@/lib/ml/sentence";
import { depthAtPrecision } from "@/lib/stats/precision-recall";
import type { Scored } from "@/lib/stats/trigger-scores";
import { labelSentences } from "../label-sentences";
import type { Run } from "./run";

export interface Promoted {
  count: number;
  expectedPrecision: number | null;
  /** Null if the gold file has none of their sentences. */
  truePrecision: number | null;
}

/** What `iterate` made of the imported data. */
export interface Iterated {
  /** On test: the model of iteration 0, and the last. */
  test: Record<"pretrained" | "last", Scored[]>;
  /** From iteration 1 on. */
  promoted: Promoted[];
  /** How far down the first iteration's ranking, and the pretrained model's, precision meets the target. */
  depth: { byScore: number; byConfidence: number };
  newTriggers: NewTriggers;
}

async function depths(run: Run): Promise<Iterated["depth"]> {
  const { bench, data, gold, settings } = run;
  const { model } = modelOf(bench.context.db, bench.context.projectId, 0);
  const proposed = groupBy(modelLabels(bench.context, "proposed", 1), ({ sentenceId }) => sentenceId);
  const byScore = [...gold].map(([id, gold]) => ({ gold, predicted: proposed.get(id) ?? [] }));
  const byConfidence: Scored[] = [];
  for (const { file } of gold.size > 0 ? data.shards : []) {
    const sentences = (await bench.read<Sentence[]>(file)).filter(({ id }) => gold.has(id));
    const predictions = await labelSentences(bench.context, model, sentences);
    sentences.forEach(({ id, lemmas }, index) => {
      const predicted = predictions[index].filter(
        (own) => !data.steering.off.includes(phraseOf(lemmas, own)),
      );
      byConfidence.push({ gold: gold.get(id) ?? [], predicted });
    });
  }
  return {
    byScore: depthAtPrecision(byScore, settings.targetPrecision),
    byConfidence: depthAtPrecision(byConfidence, settings.targetPrecision),
  };
}

export function iterated(run: Run, preset: IterationSettings["preset"]): Promise<Iterated> {
  const { db, projectId } = run.bench.context;
  const testOf = (number?: number) => run.test(modelOf(db, projectId, number).model);
  return run.step(preset === "paper" ? "the paper's preset" : "the default", async () => {
    await run.iterate(preset);
    const [, ...later] = listIterations(db, projectId).reverse();
    const promoted = later.map(({ number, report }): Promoted => {
      const all = modelLabels(run.bench.context, "promoted", number);
      const judged = all.filter(({ sentenceId }) => run.gold.has(sentenceId));
      const right = judged.filter((label) => holds(run.gold.get(label.sentenceId), label));
      return {
        count: all.length,
        expectedPrecision: (all.length > 0 ? report?.gate?.expectedPrecision : null) ?? null,
        truePrecision: judged.length > 0 ? right.length / judged.length : null,
      };
    });
    return {
      test: { pretrained: await testOf(0), last: await testOf() },
      promoted,
      depth: await depths(run),
      newTriggers: newTriggersIn(db, projectId, run.gold),
    };
  });
}
