import { inShards } from "@/lib/iterations/snapshot";
import { estimateNoise, type Noise } from "@/lib/ml/distant/noise";
import type { Weighed } from "@/lib/ml/distant/weigh";
import { splitFolds } from "@/lib/ml/promotion/folds";
import { countWords, hasEvent, type Sentence } from "@/lib/ml/sentence";
import { microAuc } from "@/lib/stats/precision-recall";
import { formatPoints } from "@/lib/text/numbers";
import type { Trained } from "../../tasks/train";
import { FOLDS } from "../iteration/fit";
import type { TrainedModel } from "../iteration/model";
import type { Workbench } from "../iteration/workbench";

export interface DistantData {
  /** Complete sentences, as their labeller left them. */
  noisy: Sentence[];
  seed: Sentence[];
  dev: Sentence[];
}

/** The model whose opinion splits the noisy labels into R and U. */
export interface Judge {
  model: TrainedModel;
  /** The noisy sentences that it was trained on: none for the seed's model. */
  counted: Set<number>;
}

/** On this much noisy text, further epochs make a model no better. */
const LARGE = { words: 100_000, epochs: 3 };

/** With `revised` sentences, which have soft labels, the model is a student. */
export async function trainOn(
  bench: Workbench,
  sentences: Sentence[],
  stage: string,
  revised?: Sentence[],
): Promise<TrainedModel> {
  const { context, settings, vectors, read, store } = bench;
  const show = bench.stage(stage, 1);
  const input = {
    settings,
    reliable: await store(sentences),
    unreliable: revised && (await store(revised)),
    vectors,
  };
  const file = await context.runTask("train", input, (done) => show(0, done));
  return { ...(await read<Trained>(file)), file };
}

export async function weighAll(
  bench: Workbench,
  { model, counted }: Judge,
  all: Sentence[],
): Promise<Weighed[]> {
  const shards = inShards(all).map(async (shard) => {
    const file = await bench.context.runTask("weigh", {
      model: model.file,
      sentences: await bench.store(shard),
      counted: shard.map(({ id }) => id).filter((id) => counted.has(id)),
      vectors: bench.vectors,
    });
    return bench.read<Weighed[]>(file);
  });
  return (await Promise.all(shards)).flat();
}

/** The paper's judge: the model that was pretrained on everything. */
export async function noisyJudge(
  bench: Workbench,
  { seed, noisy }: Omit<DistantData, "dev">,
): Promise<Judge> {
  const epochs = bench.settings.epochs ?? (countWords(noisy) >= LARGE.words ? LARGE.epochs : undefined);
  const model = await trainOn(
    { ...bench, settings: { ...bench.settings, epochs } },
    [...seed, ...noisy],
    "pretraining on the noisy labels",
  );
  return { model, counted: new Set(noisy.map(({ id }) => id)) };
}

async function seedJudge(bench: Workbench, seed: Sentence[]): Promise<Judge> {
  return { model: await trainOn(bench, seed, "training on the seed"), counted: new Set() };
}

export const completeOnes = (sentences: Sentence[]) => sentences.filter(({ complete }) => complete);

async function areaOn(bench: Workbench, { model }: Judge, heldOut: Sentence[]): Promise<number> {
  const weighed = await weighAll(bench, { model, counted: new Set() }, heldOut);
  return microAuc(
    heldOut.map(({ labels }, row) => ({
      gold: labels.flatMap(({ start, end, type }) => (type === null ? [] : { start, end, type })),
      predicted: weighed[row].predictions,
    })),
  );
}

/**
 * A model is sure of the errors that its labeller always makes, and only the seed's model sees through those. But a small
 * seed may know less than many noisy labels do. So dev decides between the two, or else a part of the seed.
 */
export async function chooseJudge(bench: Workbench, data: DistantData): Promise<Judge> {
  const { seed, noisy, dev } = data;
  if (bench.settings.preset === "paper" || !completeOnes(seed).some(hasEvent)) return noisyJudge(bench, data);
  const trial = completeOnes(dev).some(hasEvent)
    ? { training: seed, heldOut: dev }
    : splitFolds(seed, FOLDS, bench.settings.seed).at(0);
  if (!trial) return noisyJudge(bench, data);
  const rivals = await Promise.all([
    seedJudge(bench, trial.training),
    noisyJudge(bench, { seed: trial.training, noisy }),
  ]);
  const [ofSeed, ofNoisy] = await Promise.all(
    rivals.map((judge) => areaOn(bench, judge, completeOnes(trial.heldOut))),
  );
  const [seedText, noisyText] = [ofSeed, ofNoisy].map(formatPoints);
  bench.log(`Held-out AUC is ${seedText} from the seed alone, and ${noisyText} with the noisy labels.`);
  return ofSeed >= ofNoisy ? seedJudge(bench, seed) : noisyJudge(bench, data);
}

/** Only a judge that learned from the labels can tell how they err. The paper goes by its confidence alone. */
export function noiseSeenBy(
  bench: Workbench,
  judge: Judge,
  noisy: Sentence[],
  weighed: Weighed[],
): Noise | undefined {
  if (judge.counted.size === 0 || bench.settings.preset === "paper") return undefined;
  return estimateNoise(noisy, weighed, judge.model.types.length);
}
