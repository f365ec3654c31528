import type { Tensor2D, Variable } from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/stats/random";
import type { BatchSpan, Sentence } from "../sentence";
import type { Settings } from "../settings";

/** A dense weight. Training updates it; saving, loading and disposal find it by name. */
export interface Parameter {
  name: string;
  value: Variable;
  /** Multiplies the learning rate. */
  rate?: number;
  /** Whether weight decay applies. */
  decays?: boolean;
}

/** A weight that a batch touches only a few rows of. It lives outside TensorFlow.js, whose updates are dense. */
export interface Table {
  name: string;
  width: number;
  values: Float32Array;
}

/** Some distinct rows of a table, copied into a variable for one pass. Training writes their update back. */
export interface TableRows {
  table: Table;
  ids: Int32Array;
  value: Variable;
}

/** One batch of sentences on its way through an encoder. `encode` and `pool` run under `tidy` or a gradient tape. */
export interface Pass {
  /** A vector for each word, sentences end to end without padding: [words, wordSize]. */
  encode(): Tensor2D;
  /** Eq. 3: each span's instance embedding, from what `encode` returned: [spans, spanSize]. */
  pool(words: Tensor2D, spans: readonly BatchSpan[]): Tensor2D;
  /** For scoring every word: gives `pool` × `weights` more cheaply than the two steps would. Not for training. */
  projection?(words: Tensor2D, weights: Tensor2D): (spans: readonly BatchSpan[]) => Tensor2D;
  rows: TableRows[];
  /** Frees the pass's own tensors, its rows included. */
  dispose(): void;
}

export interface Encoder {
  wordSize: number;
  spanSize: number;
  parameters: Parameter[];
  tables: Table[];
  /** JSON from which `open` builds this encoder again, before its parameters and tables are put back. */
  config: unknown;
  /** Which pretrained weights it started from. */
  revision?: string;
  /** Told of all the sentences that are about to be used, so that it can do slow work in bulk. */
  prepare?(sentences: readonly Sentence[]): Promise<void>;
  /** `random` is given in training only, for dropout. No sentence is empty, and none may be cut. */
  begin(sentences: readonly Sentence[], random?: Random): Promise<Pass>;
  /** Frees whatever it holds besides its parameters. */
  dispose?(): void | Promise<void>;
}

/** What the machine lends an encoder. */
export interface Resources {
  /** A folder that outlives the task, for cached encodings. */
  cacheDir: string;
  /** A word vectors file, for encoders that use one. */
  vectors?: string;
  /** Told what share of `prepare` is done. */
  onPreparing?(done: number): void;
}

export interface EncoderContext extends Resources {
  settings: Settings;
  /** For initial weights. */
  random: Random;
}

/** How an encoder likes to be trained (AdamW; linear warm-up, then linear decay). */
export interface Recipe {
  epochs: number;
  /** Words in a training batch and in a scoring batch; sentences are batched by length. */
  batchWords: number;
  scoringWords: number;
  learningRate: number;
  /** The learning rate of the layers on top of the encoder. */
  headRate: number;
  /** The two players' learning rates in adversarial training (Table 1). */
  discriminatorRate: number;
  generatorRate: number;
  /** Set where those two rates are meant for plain gradient descent. */
  adversarialRule?: "sgd";
  /** The share of steps spent warming up. */
  warmup: number;
  weightDecay: number;
  /** The largest gradient norm; none means no clipping. */
  clipNorm?: number;
  /** Dropout on instance embeddings. */
  dropout: number;
  /** Sentences of U that adversarial training samples, and its passes over them. */
  adversarialSentences: number;
  adversarialEpochs: number;
  /** Whether training is quick enough to repeat on folds of the seed even when dev could feed the gate alone. */
  alwaysCrossFit?: boolean;
}

export interface EncoderDefinition {
  recipe(settings: Settings, trainingWords: number): Recipe;
  /** A new encoder for these training sentences. */
  create(context: EncoderContext, sentences: readonly Sentence[]): Promise<Encoder>;
  /** The encoder that `config` describes. */
  open(context: EncoderContext, config: unknown): Promise<Encoder>;
}
