import * as tf from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/stats/random";
import { openCheckpoint } from "../bert/checkpoint";
import { chosenArithmetic, chosenLayers, chosenModel } from "../bert/choice";
import { FrozenStates } from "../bert/frozen-states";
import type { OnnxPlan } from "../bert/onnx-bert";
import { RowMix } from "../engines/mix-rows";
import { dense, dropout } from "../layers";
import { type BatchSpan, countWords, isOnlyPromoted, type Sentence, wordOffsets } from "../sentence";
import type { Encoder, EncoderContext, EncoderDefinition, Pass } from "./encoder";
import { multiPool } from "./multi-pool";
import { spanMeans, takeRows } from "./span-rows";
import { wholeBetween } from "./whole-between";

/** A word's vector has a part of its own, and a part from the three words around it. */
const [OWN, CONTEXT] = [256, 64];
const INPUT_DROPOUT = 0.2;
/** Low layers say what a word is and high ones how it is used, so its state is the mean of evenly spaced layers. */
const MIXED_LAYERS = 4;
/** A small seed is memorised through context, so context is turned down until there are this many labelled words. */
const WORDS_FOR_FULL_CONTEXT = 75_000;

interface Config {
  source: { model: string; revision: string };
  plan: OnnxPlan;
  contextWeight: number;
}

/** DMBERT on a transformer that never changes: only a small context layer over its cached states is trained. */
export const dmbertFrozen: EncoderDefinition = {
  recipe: (settings, trainingWords) => ({
    epochs: Math.max(
      wholeBetween(4, 8, 1400 / Math.sqrt(trainingWords)),
      wholeBetween(0, 30, 40_000 / trainingWords),
    ),
    batchWords: wholeBetween(200, 800, trainingWords / 60),
    scoringWords: 2000,
    learningRate: 1.5e-3,
    headRate: 2e-3,
    discriminatorRate: 3e-4,
    generatorRate: 1e-3,
    warmup: 0.05,
    weightDecay: 0.01,
    dropout: 0.3,
    adversarialSentences: 600,
    adversarialEpochs: settings.preset === "paper" ? 7 : 2,
    alwaysCrossFit: settings.preset !== "paper",
  }),
  async create(context, sentences) {
    const { settings } = context;
    const { model, revision, config } = await openCheckpoint(chosenModel(settings));
    const step = chosenLayers(settings, config) / MIXED_LAYERS;
    const outputs = new Set(
      Array.from({ length: MIXED_LAYERS }, (_, index) => Math.ceil((index + 1) * step)),
    );
    const labelledWords = countWords(sentences.filter((sentence) => !isOnlyPromoted(sentence)));
    return openFrozen(context, {
      source: { model, revision },
      plan: { from: 0, outputs: [...outputs], arithmetic: chosenArithmetic(settings) },
      contextWeight: Math.min(1, labelledWords / WORDS_FOR_FULL_CONTEXT),
    });
  },
  open: (context, config) => openFrozen(context, config as Config),
};

async function openFrozen(context: EncoderContext, config: Config): Promise<Encoder> {
  const checkpoint = await openCheckpoint(config.source);
  const states = await FrozenStates.open(checkpoint, config.plan, context);
  const { width } = checkpoint.config;
  const projection = dense("frozen/projection", width, OWN, context.random);
  const convolution = dense("frozen/convolution", OWN, 3 * CONTEXT, context.random);

  async function begin(sentences: readonly Sentence[], random?: Random): Promise<Pass> {
    const offsets = wordOffsets(sentences);
    const rowOf = ({ sentence }: BatchSpan, word: number) => offsets[sentence] + word;
    const input = tf.tensor2d(await states.read(sentences), [offsets[sentences.length], width]);
    return {
      rows: [],
      dispose: () => input.dispose(),
      encode() {
        const own = tf.tanh(projection.apply(dropout(input, INPUT_DROPOUT, random)));
        const products = tf.reshape<tf.Rank.R2>(convolution.apply(own), [-1, CONTEXT]); // [words × 3, CONTEXT]
        return tf.concat([own, tf.relu(windowsOf(offsets).of(products))], 1);
      },
      pool(words, spans) {
        const [own, around] = tf.split<tf.Tensor2D>(words, [OWN, CONTEXT], 1);
        const firsts = spans.map((span) => rowOf(span, span.start));
        const lasts = spans.map((span) => rowOf(span, span.end - 1));
        const parts = [takeRows(around, firsts), takeRows(around, lasts), multiPool(around, offsets, spans)];
        const weighted = tf.mul<tf.Tensor2D>(tf.concat(parts, 1), config.contextWeight);
        return tf.concat([spanMeans(own, spans, rowOf), weighted], 1);
      },
    };
  }

  return {
    wordSize: OWN + CONTEXT,
    spanSize: OWN + 4 * CONTEXT,
    parameters: [...projection.parameters, ...convolution.parameters],
    tables: [],
    config,
    revision: checkpoint.revision,
    prepare: (sentences) => states.prepare(sentences, context.onPreparing),
    begin,
  };
}

/** Sums what each word and its neighbours in the sentence give to the convolution. */
function windowsOf(offsets: readonly number[]): RowMix {
  const words = offsets[offsets.length - 1];
  const mix = new RowMix(words, 3 * words);
  for (let sentence = 1; sentence < offsets.length; sentence++) {
    const [first, end] = [offsets[sentence - 1], offsets[sentence]];
    for (let word = first; word < end; word++) {
      for (let other = Math.max(first, word - 1); other < Math.min(end, word + 2); other++)
        mix.add(word, 3 * other + other - word + 1);
    }
  }
  return mix;
}
