import type * as tf from "@tensorflow/tfjs-core";
import { batchesByLength } from "../batches";
import { type Detector, type Encoded, spanLogits } from "../detector/detector";
import type { Reading } from "../detector/reading";
import { labelLogProbs } from "../losses";
import { SPANS_AT_ONCE, valuesOf, withEncoded } from "../predict";
import type { BatchSpan, Span } from "../sentence";

/** A sentence of U with the labels that the pretrained detector gave it, as class numbers. */
export interface Labelled extends Reading {
  instances: (Span & { label: number })[];
}

export function instancesIn(batch: readonly Labelled[]): { spans: BatchSpan[]; labels: number[] } {
  return {
    spans: batch.flatMap(({ instances }, sentence) =>
      instances.map(({ start, end }) => ({ sentence, start, end })),
    ),
    labels: batch.flatMap(({ instances }) => instances.map(({ label }) => label)),
  };
}

/** One number for each instance of each sentence, from either player. */
export async function scoreInstances(
  player: Pick<Detector, "encoder">,
  sentences: readonly Labelled[],
  batchWords: number,
  score: (batch: Encoded, spans: BatchSpan[], labels: number[]) => tf.Tensor1D,
): Promise<number[][]> {
  await player.encoder.prepare?.(sentences.map(({ sentence }) => sentence));
  const scores = new Map<Labelled, number[]>();
  for (const batch of batchesByLength(sentences, batchWords)) {
    const { spans, labels } = instancesIn(batch);
    const values: number[] = [];
    await withEncoded(player, batch, async (encoded) => {
      for (let from = 0; from < spans.length; from += SPANS_AT_ONCE) {
        const to = from + SPANS_AT_ONCE;
        values.push(...(await valuesOf(() => score(encoded, spans.slice(from, to), labels.slice(from, to)))));
      }
    });
    let at = 0;
    for (const labelled of batch) scores.set(labelled, values.slice(at, (at += labelled.instances.length)));
  }
  return sentences.map((labelled) => scores.get(labelled) ?? []);
}

/** The detector's log probability for the label of each instance of each sentence. */
export function weighLabels(detector: Detector, sentences: readonly Labelled[]): Promise<number[][]> {
  return scoreInstances(detector, sentences, detector.recipe.scoringWords, (encoded, spans, labels) =>
    labelLogProbs(spanLogits(detector, encoded, spans), labels),
  );
}
