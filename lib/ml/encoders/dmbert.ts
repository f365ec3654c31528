import * as tf from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/stats/random";
import { openCheckpoint } from "../bert/checkpoint";
import { chosenArithmetic, chosenLayers, chosenModel } from "../bert/choice";
import { layOut } from "../bert/layout";
import { TunedBert, type Tuning } from "../bert/tuned-bert";
import { type Sentence, wordOffsets } from "../sentence";
import type { Encoder, EncoderDefinition, Pass } from "./encoder";
import { multiPool } from "./multi-pool";
import { spanMeans } from "./span-rows";
import { wholeBetween } from "./whole-between";

interface Config extends Tuning {
  source: { model: string; revision: string };
}

/** The paper's DMBERT (Eq. 2 and 3), fine-tuned, with each sentence encoded once for all its spans. */
export const dmbert: EncoderDefinition = {
  recipe(settings, trainingWords) {
    const paper = settings.preset === "paper";
    return {
      epochs: wholeBetween(3, 8, 800 / Math.sqrt(trainingWords)),
      batchWords: 400,
      scoringWords: 4000,
      learningRate: 1e-4,
      headRate: paper ? 1e-4 : 1e-3,
      discriminatorRate: paper ? 1e-4 : 2e-5,
      generatorRate: 2e-5,
      warmup: 0.1,
      weightDecay: 0.01,
      clipNorm: 1,
      dropout: paper ? 0.5 : 0.2,
      adversarialSentences: 300,
      adversarialEpochs: 1,
    };
  },
  async create({ settings }, sentences) {
    const checkpoint = await openCheckpoint(chosenModel(settings));
    const to = chosenLayers(settings, checkpoint.config);
    const from = Math.max(0, to - (settings.tunedLayers ?? to));
    const { windows } = layOut(checkpoint, from === 0 ? sentences.map(({ words }) => words) : []);
    return openDmbert({
      source: { model: checkpoint.model, revision: checkpoint.revision },
      range: { from, to },
      tunedPieces: [...new Set(windows.flat())],
      arithmetic: chosenArithmetic(settings),
    });
  },
  open: (_, config) => openDmbert(config as Config),
};

async function openDmbert(config: Config): Promise<Encoder> {
  const checkpoint = await openCheckpoint(config.source);
  const bert = new TunedBert(checkpoint, config);
  const { width } = checkpoint.config;
  /** From `prepare` until the next training step. The players also score single batches between steps. */
  let scoringInBulk = false;

  async function begin(sentences: readonly Sentence[], random?: Random): Promise<Pass> {
    if (random) scoringInBulk = false;
    const offsets = wordOffsets(sentences);
    const words = sentences.map((sentence) => sentence.words);
    return {
      ...(await (scoringInBulk ? bert.throughOnnx(words) : bert.throughTensors(words, random))),
      // The transformer is not told which span is meant, and neighbours pool almost alike: the span's own words tell them apart.
      pool(states, spans) {
        const own = spanMeans(states, spans, ({ sentence }, word) => offsets[sentence] + word);
        return tf.concat([own, multiPool(states, offsets, spans)], 1);
      },
    };
  }

  return {
    wordSize: width,
    spanSize: 3 * width,
    parameters: bert.parameters,
    tables: bert.tables,
    config,
    revision: checkpoint.revision,
    prepare: async () => void (scoringInBulk = true),
    begin,
    dispose: () => bert.release(),
  };
}
