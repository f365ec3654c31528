import * as tf from "@tensorflow/tfjs-core";
import type { Random } from "@/lib/stats/random";
import { tensorFilledBy } from "../engines/host";
import { RowMix } from "../engines/mix-rows";
import { rowsOf } from "../optimizer";
import { countWords, type Sentence } from "../sentence";
import { readWordVectors } from "../vectors/word-vectors";
import type { Table, TableRows } from "./encoder";

/** The row of a batch's vectors that stands beyond a sentence's ends. */
export const PADDING = 0;
const UNKNOWN = 1;
const SPECIAL_ROWS = 2;
/** In training this share of words is treated as unknown, so that context alone learns to carry them. */
const WORD_DROPOUT = 0.05;

/** The distinct words of a batch. */
export interface BatchWords {
  /** For each word of the batch, its row of `vectors`. */
  rowOfWord: Int32Array;
  vectors(): tf.Tensor2D;
  rows: TableRows[];
  dispose(): void;
}

/** A lower-case word that has a vector. */
interface Form {
  pretrained?: number;
  tuned?: number;
  /** The last batch that had it, and its row there. */
  batch: number;
  row: number;
}

export interface WordTable {
  table: Table;
  lookUp(sentences: readonly Sentence[], random?: Random): BatchWords;
}

/** A rare word's vector is better left where its unseen neighbours are. */
export function commonWords(sentences: readonly Sentence[]): string[] {
  const counts = new Map<string, number>();
  for (const { words } of sentences) {
    for (const word of words) counts.set(word.toLowerCase(), (counts.get(word.toLowerCase()) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= 2).map(([word]) => word);
}

async function readPretrained(file: string) {
  const { words, dimensions: width, values } = await readWordVectors(file);
  standardise(values, width);
  return { width, values, pretrainedRow: new Map(words.map((word, row) => [word, row])) };
}

/** Both players, and every shard that a process scores, share one copy. */
let lastRead: { file: string; vectors: Awaited<ReturnType<typeof readPretrained>> } | undefined;

/** Word vectors from a file. A model stores only its changes to the vectors of `tunedWords`. */
export async function openWordTable(
  file: string | undefined,
  tunedWords: readonly string[],
): Promise<WordTable> {
  if (!file) throw new Error("DMCNN needs a word vectors file.");
  if (lastRead?.file !== file) lastRead = { file, vectors: await readPretrained(file) };
  const { width, values, pretrainedRow } = lastRead.vectors;
  const tunedRow = new Map(tunedWords.map((word, index) => [word, SPECIAL_ROWS + index]));
  const table = {
    name: "dmcnn/words",
    width,
    values: new Float32Array((SPECIAL_ROWS + tunedWords.length) * width),
  };
  /** By every spelling met so far, so that a word costs one look-up. */
  const forms = new Map<string, Form>();
  let batch = 0;

  function formOf(word: string): Form | undefined {
    const known = forms.get(word);
    if (known) return known;
    const lower = word.toLowerCase();
    const [pretrained, tuned] = [pretrainedRow.get(lower), tunedRow.get(lower)];
    if (pretrained === undefined && tuned === undefined) return undefined;
    const form = forms.get(lower) ?? { pretrained, tuned, batch: 0, row: 0 };
    forms.set(lower, form).set(word, form);
    return form;
  }

  function lookUp(sentences: readonly Sentence[], random?: Random): BatchWords {
    batch++;
    const distinct: Form[] = [];
    const rowOfWord = new Int32Array(countWords(sentences));
    let at = 0;
    for (const { words, lemmas } of sentences) {
      for (let i = 0; i < words.length; i++) {
        const form = formOf(words[i]) ?? formOf(lemmas[i]);
        if (form && form.batch !== batch) {
          form.batch = batch;
          form.row = SPECIAL_ROWS + distinct.push(form) - 1;
        }
        const row = form?.row ?? UNKNOWN;
        rowOfWord[at++] = random && random() < WORD_DROPOUT ? UNKNOWN : row;
      }
    }
    return { rowOfWord, ...vectorsOf(distinct) };
  }

  function vectorsOf(distinct: readonly Form[]) {
    const size = SPECIAL_ROWS + distinct.length;
    const ids = [PADDING, UNKNOWN];
    const spread = new RowMix(size, size);
    for (const special of ids) spread.add(special, special);
    for (const { row, tuned } of distinct) if (tuned !== undefined) spread.add(row, ids.push(tuned) - 1);
    const changes = rowsOf(table, Int32Array.from(ids));
    const fixed = tensorFilledBy<tf.Rank.R2>([size, width], (target) => {
      for (const { row, pretrained: from } of distinct)
        if (from !== undefined) target.set(values.subarray(from * width, (from + 1) * width), row * width);
    });
    return {
      vectors: () => tf.add<tf.Tensor2D>(fixed, spread.of(changes.value as tf.Tensor2D)),
      rows: [changes],
      dispose: () => tf.dispose([fixed, changes.value]),
    };
  }
  return { table, lookUp };
}

const VECTOR_LENGTH = 4;

/** Centres the vectors and gives them one length, so that the same learning rates suit vectors from any source. */
function standardise(values: Float32Array, width: number): void {
  const mean = new Float64Array(width);
  const rows = values.length / width;
  for (let at = 0; at < values.length; at += width)
    for (let j = 0; j < width; j++) mean[j] += values[at + j] / rows;
  for (let at = 0; at < values.length; at += width) {
    let squares = 0;
    for (let j = 0; j < width; j++) squares += (values[at + j] -= mean[j]) ** 2;
    const scale = VECTOR_LENGTH / (Math.sqrt(squares) || 1);
    for (let j = 0; j < width; j++) values[at + j] *= scale;
  }
}
