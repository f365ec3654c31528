import * as tf from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/stats/random";
import { RowMix } from "../engines/mix-rows";
import { dropout, matrix, zeros } from "../layers";
import { type BatchSpan, type Sentence, wordOffsets } from "../sentence";
import type { Encoder, EncoderContext, EncoderDefinition, Pass } from "./encoder";
import { multiPool } from "./multi-pool";
import { countSpanWords, takeRows } from "./span-rows";
import { wholeBetween } from "./whole-between";
import { commonWords, openWordTable, PADDING } from "./word-table";

const FILTERS = 200;
const WIDTH = 3;
const POSITION_SIZE = 5;
/** Distances from the trigger are clipped to this. */
const FURTHEST = 3;
/** A window centred further away than this sees only clipped distances. */
const REACH = FURTHEST + 1;

interface Config {
  /** The words whose vectors training may change. */
  tunedWords: string[];
}

/** Chen et al. (2015), with each sentence convolved once for all its spans. */
export const dmcnn: EncoderDefinition = {
  recipe(settings, trainingWords) {
    const paper = settings.preset === "paper";
    return {
      epochs: wholeBetween(5, 20, 1600 / Math.sqrt(trainingWords)),
      batchWords: wholeBetween(100, 400, trainingWords / 40),
      scoringWords: 32_000,
      // Without the lexicon the network has every trigger word to learn.
      learningRate: paper ? 5e-3 : 1e-3,
      headRate: paper ? 1e-2 : 1e-3,
      discriminatorRate: paper ? 2e-2 : 5e-4,
      generatorRate: paper ? 5e-3 : 1e-3,
      adversarialRule: paper ? "sgd" : undefined,
      warmup: 0.05,
      weightDecay: 0.01,
      dropout: 0.5,
      adversarialSentences: 600,
      adversarialEpochs: paper ? 7 : 3,
      alwaysCrossFit: !paper,
    };
  },
  create: (context, sentences) => openDmcnn(context, { tunedWords: commonWords(sentences) }),
  open: (context, config) => openDmcnn(context, config as Config),
};

async function openDmcnn({ random: initial, vectors }: EncoderContext, config: Config): Promise<Encoder> {
  const wordTable = await openWordTable(vectors, config.tunedWords);
  const { width } = wordTable.table;
  // The convolution is linear, so its kernel splits into a part for words and a part for positions.
  const wordKernel = matrix("dmcnn/word-kernel", width, WIDTH * FILTERS, initial);
  const positionKernel = matrix("dmcnn/position-kernel", WIDTH * POSITION_SIZE, FILTERS, initial);
  const positions = {
    ...matrix("dmcnn/positions", 2 * FURTHEST + 1, POSITION_SIZE, initial),
    rate: 5,
  };
  const bias = zeros("dmcnn/bias", [FILTERS]);
  positionKernel.rate = positions.rate;

  /** What a window adds for its distance from the trigger: [2 × REACH + 1, FILTERS]. */
  function convolvePositions(): tf.Tensor2D {
    const rows: number[] = [];
    for (let distance = -REACH; distance <= REACH; distance++) {
      for (const step of [-1, 0, 1])
        rows.push(FURTHEST + Math.max(-FURTHEST, Math.min(FURTHEST, distance + step)));
    }
    const windows = tf.reshape(takeRows(positions.value as tf.Tensor2D, rows), [-1, WIDTH * POSITION_SIZE]);
    return tf.add(tf.matMul(windows, positionKernel.value), bias.value);
  }

  async function begin(sentences: readonly Sentence[], random?: Random): Promise<Pass> {
    const offsets = wordOffsets(sentences);
    const batch = wordTable.lookUp(sentences, random);
    const rowAt = (sentence: number, word: number) => {
      const at = offsets[sentence] + word;
      return word < 0 || at >= offsets[sentence + 1] ? PADDING : batch.rowOfWord[at];
    };
    let vectors = tf.zeros<tf.Rank.R2>([0, width]);
    const projected: tf.Tensor[] = [];

    const maxima = (hidden: tf.Tensor2D, spans: readonly BatchSpan[], byDistance: tf.Tensor2D) =>
      tf.tanh(multiPool(hidden, offsets, spans, byDistance));

    /** Visits the three parts of each span's lexical features: the word before, its own words' mean, the word after. */
    function forEachLexical(
      spans: readonly BatchSpan[],
      visit: (span: number, part: number, row: number, weight: number) => void,
    ) {
      for (let index = 0; index < spans.length; index++) {
        const { sentence, start, end } = spans[index];
        visit(index, 0, rowAt(sentence, start - 1), 1);
        for (let word = start; word < end; word++) visit(index, 1, rowAt(sentence, word), 1 / (end - start));
        visit(index, 2, rowAt(sentence, end), 1);
      }
    }
    const lexicalTerms = (spans: readonly BatchSpan[]) => 2 * spans.length + countSpanWords(spans);

    return {
      rows: batch.rows,
      dispose: () => [vectors, batch, ...projected].forEach((held) => held.dispose()),

      // Eq. 1. Each distinct word meets the kernel once; a window is then the sum of three looked-up rows.
      encode() {
        vectors.dispose();
        vectors = tf.keep(batch.vectors());
        const products = tf.matMul(dropout(vectors, 0.2, random), wordKernel.value);
        const byTap = tf.reshape<tf.Rank.R2>(products, [-1, FILTERS]); // [distinct words × WIDTH, FILTERS]
        const windows = new RowMix(batch.rowOfWord.length, WIDTH * batch.rowOfWord.length);
        sentences.forEach(({ words }, sentence) => {
          for (let word = 0; word < words.length; word++) {
            for (let tap = 0; tap < WIDTH; tap++)
              windows.add(offsets[sentence] + word, rowAt(sentence, word + tap - 1) * WIDTH + tap);
          }
        });
        return windows.of(byTap);
      },

      pool(hidden, spans) {
        const mix = new RowMix(3 * spans.length, lexicalTerms(spans));
        forEachLexical(spans, (span, part, row, weight) => mix.add(3 * span + part, row, weight));
        const lexical = tf.reshape<tf.Rank.R2>(mix.of(vectors), [spans.length, 3 * width]);
        return tf.concat([maxima(hidden, spans, convolvePositions()), lexical], 1);
      },

      // Most of an instance is word vectors, and each distinct word need meet the weights only once.
      projection(hidden, weights) {
        const [byDistance, ofMaxima, byPart] = tf.tidy(() => {
          const [first, ...rest] = tf.split<tf.Tensor2D>(weights, [2 * FILTERS, width, width, width]);
          const products = tf.matMul(vectors, tf.concat(rest, 1));
          // The last is [distinct words × 3, classes].
          return [convolvePositions(), first, tf.reshape<tf.Rank.R2>(products, [-1, weights.shape[1]])];
        });
        projected.push(byDistance, ofMaxima, byPart);
        return (spans) => {
          const mix = new RowMix(spans.length, lexicalTerms(spans));
          forEachLexical(spans, (span, part, row, weight) => mix.add(span, 3 * row + part, weight));
          return tf.add(tf.matMul(maxima(hidden, spans, byDistance), ofMaxima), mix.of(byPart));
        };
      },
    };
  }

  return {
    wordSize: FILTERS,
    spanSize: 2 * FILTERS + 3 * width,
    parameters: [wordKernel, positionKernel, positions, bias],
    tables: [wordTable.table],
    config,
    begin,
  };
}
