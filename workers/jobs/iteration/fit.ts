import type { Model } from "@/lib/iterations/iteration";
import type { Snapshot } from "@/lib/iterations/snapshot";
import type { FileId } from "@/lib/jobs/files";
import type { Prediction } from "@/lib/ml/predict";
import { type Fold, splitFolds } from "@/lib/ml/promotion/folds";
import { isSettled, type Sentence } from "@/lib/ml/sentence";
import { mistakesIn } from "@/lib/stats/mistakes";
import { typedSpanF1 } from "@/lib/stats/span-agreement";
import { atThreshold, bestThreshold, triggerScores } from "@/lib/stats/trigger-scores";
import { formatPoints } from "@/lib/text/numbers";
import type { Trained } from "../../tasks/train";
import { labelSentences } from "../label-sentences";
import { untunedModel } from "./model";
import type { Workbench } from "./workbench";

export const FOLDS = 3;
/** Dev triggers that are enough to tune a threshold, and to feed the gate, without the seed out of fold. */
export const ENOUGH_FOR = { threshold: 50, gate: 300 };

/** A model, the part of R that it was trained on, and the sentences that it never saw. */
export interface TrainedFold extends Fold {
  model: Model;
  reliable: FileId;
}

export interface Fit {
  /** Trained on all of R, and holding out dev. */
  main: TrainedFold;
  folds: TrainedFold[];
  /** Whether dev is too small to tune the threshold alone. */
  tunesOnFolds: boolean;
  /** On dev, or without dev on the seed out of fold; null if there is too little for either. */
  heldOutF1: number | null;
}

/** Trains on R and tunes the threshold. `forGate` asks for the folds that the gate will want as well. */
export async function fit(
  bench: Workbench,
  data: Snapshot,
  task: { number: number; stage: string; forGate: boolean },
): Promise<Fit> {
  const { settings, plan } = bench;
  const devTriggers = data.dev.reduce((sum, { labels, complete }) => sum + (complete ? labels.length : 0), 0);
  const tunesOnFolds = devTriggers < ENOUGH_FOR.threshold;
  const crossFits = tunesOnFolds || (task.forGate && (plan.alwaysCrossFit || devTriggers < ENOUGH_FOR.gate));
  const parts = [
    { training: data.reliable, heldOut: data.dev },
    ...(crossFits ? splitFolds(data.reliable, FOLDS, settings.seed) : []),
  ];
  return fitParts(bench, parts, { ...task, tunesOnFolds });
}

/** The first part is the main one. A part with `unreliable` sentences trains a student. */
export async function fitParts(
  bench: Workbench,
  parts: (Fold & { unreliable?: FileId })[],
  { tunesOnFolds, ...task }: { number: number; stage: string; tunesOnFolds: boolean },
): Promise<Fit> {
  const { context, settings, vectors } = bench;
  const show = bench.stage(task.stage, parts.length);
  const [main, ...folds] = await Promise.all(
    parts.map(async ({ unreliable, ...part }, index): Promise<TrainedFold> => {
      const reliable = await bench.store(part.training);
      const file = await context.runTask("train", { settings, reliable, unreliable, vectors }, (done) =>
        show(index, done),
      );
      const trained = { ...(await bench.read<Trained>(file)), file };
      return { ...part, reliable, model: untunedModel(bench, trained, task.number) };
    }),
  );

  const [onDev, ...outOfFold] = await Promise.all(
    [main, ...(tunesOnFolds ? folds : [])].map(({ model, heldOut }) => compare(bench, model, heldOut)),
  );
  const threshold = bestThreshold([onDev, ...outOfFold].flat());
  const scores = triggerScores(
    atThreshold(onDev.some(({ gold }) => gold.length > 0) ? onDev : outOfFold.flat(), threshold),
  );
  if (scores.gold > 0) bench.log(`Held-out F1 is ${formatPoints(scores.f1)} at a threshold of ${threshold}.`);
  return {
    main: { ...main, model: { ...main.model, threshold } },
    folds,
    tunesOnFolds,
    heldOutF1: scores.gold > 0 ? scores.f1 : null,
  };
}

/** A model's predictions beside the labels. Where a sentence is not complete, only those that its labels can judge. */
export async function compare({ context }: Workbench, model: Model, sentences: readonly Sentence[]) {
  const predictions = await labelSentences(context, model, sentences);
  return sentences.map(({ labels: all, complete }, index) => {
    const labels = all.filter(({ promoted }) => !promoted);
    const canBeJudged = (prediction: Prediction) => complete || isSettled(labels, prediction);
    const gold = labels.flatMap(({ start, end, type }) => (type === null ? [] : [{ start, end, type }]));
    return { gold, predicted: predictions[index].filter(canBeJudged) };
  });
}

/** Null where there is no gold trigger to score against. */
export async function evaluate(bench: Workbench, model: Model, sentences: readonly Sentence[]) {
  const comparisons = await compare(bench, model, sentences);
  const scores = triggerScores(comparisons);
  const { low, high } = typedSpanF1(comparisons.map(({ gold, predicted }) => [gold, predicted]));
  if (scores.gold === 0 || low === null) return null;
  const mistakes = comparisons.flatMap((own, index) =>
    mistakesIn(own).map((mistake) => ({ ...mistake, sentenceId: sentences[index].id })),
  );
  return { ...scores, low, high, mistakes };
}
