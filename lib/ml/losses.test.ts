import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { describeEachEngine } from "@/test/each-engine";
import { expectGradient } from "@/test/gradients";
import {
  confusionLogProbs,
  entropy,
  generatorLoss,
  labelLogProbs,
  otherLogProbs,
  reliableLoss,
  selection,
  unreliableLoss,
} from "./losses";

// Logits are logs of small whole numbers, so every probability is a fraction that can be checked on paper.
// Class 0 is NA. P = [1/8 2/8 5/8], [6/10 3/10 1/10], [1/4 2/4 1/4].
const logits = () => tf.log(tf.tensor2d([1, 2, 5, 6, 3, 1, 1, 2, 1], [3, 3]));
const LABELS = [2, 0, 1];
// With α = 2 the weights are proportional to 1, 4 and 9.
const scores = () => tf.log(tf.tensor1d([1, 2, 3]));
const WEIGHTS = [1 / 14, 4 / 14, 9 / 14];

const close = (values) => values.map((value) => expect.closeTo(value, 5));
const weighted = (probabilities) => -probabilities.reduce((sum, p, i) => sum + WEIGHTS[i] * Math.log(p), 0);

describeEachEngine("losses", () => {
  test("Eq. 5 is a softmax over the types and NA", async () => {
    expect(await labelLogProbs(logits(), LABELS).array()).toEqual(
      close([5 / 8, 6 / 10, 2 / 4].map(Math.log)),
    );
  });

  test("Eq. 7 and 11 are a softmax of the scores, sharpened by α", async () => {
    expect(await selection(scores(), 1).array()).toEqual(close([1 / 6, 2 / 6, 3 / 6]));
    expect(await selection(scores(), 2).array()).toEqual(close(WEIGHTS));
  });

  test("Eq. 6 believes R evenly and doubts U by the generator's weights", async () => {
    expect(await reliableLoss(logits(), LABELS).array()).toBeCloseTo(
      -Math.log((5 / 8) * (6 / 10) * (2 / 4)) / 3,
      5,
    );
    const doubt = unreliableLoss(logits(), LABELS, selection(scores(), 2));
    expect(await doubt.array()).toBeCloseTo(weighted([3 / 8, 4 / 10, 2 / 4]), 5);
  });

  test("Eq. 8 pays an NA instance the mean probability of the types (Eq. 9)", async () => {
    const loss = generatorLoss(selection(scores(), 2), confusionLogProbs(logits(), LABELS));
    expect(await loss.array()).toBeCloseTo(weighted([5 / 8, (3 / 10 + 1 / 10) / 2, 2 / 4]), 5);
  });

  test("entropy is highest for an even choice", async () => {
    expect(await entropy(tf.tensor1d([0.25, 0.25, 0.25, 0.25])).array()).toBeCloseTo(Math.log(4), 5);
    expect(await entropy(tf.tensor1d([1, 0])).array()).toBeCloseTo(0, 5);
  });

  test("doubt stays finite when the discriminator is certain", async () => {
    expect(await otherLogProbs(tf.tensor2d([[0, 60]]), [1]).array()).toEqual([expect.closeTo(-60, 3)]);
  });

  test("gradients match finite differences", async () => {
    const weights = tf.tensor1d(WEIGHTS);
    const discriminator = tf.variable(logits());
    await expectGradient(() => reliableLoss(discriminator, LABELS), discriminator);
    await expectGradient(() => unreliableLoss(discriminator, LABELS, weights), discriminator);
    const generator = tf.variable(scores());
    await expectGradient(
      () => generatorLoss(selection(generator, 2), confusionLogProbs(logits(), LABELS)),
      generator,
    );
    await expectGradient(() => entropy(selection(generator, 2)), generator);
  });
});
