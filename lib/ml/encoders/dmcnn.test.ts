import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { describeEachEngine } from "@/test/each-engine";
import { expectGradient } from "@/test/gradients";
import { toyResources, toySentences } from "@/test/toy-events";
import { Settings } from "../settings";
import { dmcnn } from "./dmcnn";

const sentences = [...toySentences(3), { ...toySentences(1)[0], words: ["died"], lemmas: ["died"] }];
const spans = sentences.flatMap(({ words }, sentence) =>
  words.flatMap((_, start) =>
    [1, 2, 3]
      .map((length) => ({ sentence, start, end: start + length }))
      .filter(({ end }) => end <= words.length),
  ),
);

async function newEncoder() {
  const context = {
    ...(await toyResources()),
    settings: Settings.parse({ encoder: "dmcnn" }),
    random: seededRandom(1),
  };
  return dmcnn.create(context, sentences);
}

/** Chen et al.'s encoder, run afresh for one instance: word and position vectors, a convolution, two maxima. */
function perInstance(vectors, { start, end }, weights) {
  const { wordKernel, positionKernel, positions, bias } = weights;
  const furthest = (positions.length - 1) / 2;
  const filters = bias.length;
  const vectorAt = (word) => vectors[word] ?? vectors[0].map(() => 0);
  const hidden = vectors.map((_, centre) => {
    const distance = centre < start ? centre - start : Math.max(0, centre - end + 1);
    return bias.map((sum, filter) => {
      for (let tap = 0; tap < 3; tap++) {
        const position = positions[furthest + Math.max(-furthest, Math.min(furthest, distance + tap - 1))];
        vectorAt(centre + tap - 1).forEach((x, j) => (sum += x * wordKernel[j][tap * filters + filter]));
        position.forEach((x, j) => (sum += x * positionKernel[tap * position.length + j][filter]));
      }
      return Math.tanh(sum);
    });
  });
  const maxima = (rows) =>
    bias.map((_, filter) => (rows.length ? Math.max(...rows.map((row) => row[filter])) : 0));
  const mean = vectors[0].map(
    (_, j) => vectors.slice(start, end).reduce((sum, row) => sum + row[j], 0) / (end - start),
  );
  return [
    ...maxima(hidden.slice(0, end)),
    ...maxima(hidden.slice(end)),
    ...vectorAt(start - 1),
    ...mean,
    ...vectorAt(end),
  ];
}

describeEachEngine("DMCNN", () => {
  test("one pass over a sentence gives each span what a pass of its own would", async () => {
    const encoder = await newEncoder();
    const [wordKernel, positionKernel, positions, bias] = await Promise.all(
      encoder.parameters.map(({ value }) => value.array()),
    );
    const pass = await encoder.begin(sentences);
    const shared = await pass.pool(pass.encode(), spans).array();
    const width = wordKernel.length;
    spans.forEach((span, row) => {
      const isWord = ({ sentence, start, end }) => sentence === span.sentence && end - start === 1;
      const vectors = shared
        .filter((_, index) => isWord(spans[index]))
        .map((own) => own.slice(-2 * width, -width));
      const expected = perInstance(vectors, span, { wordKernel, positionKernel, positions, bias });
      expect(Math.max(...expected.map((value, j) => Math.abs(value - shared[row][j])))).toBeLessThan(1e-4);
    });
  });

  test("the projection equals pooling and then multiplying", async () => {
    const encoder = await newEncoder();
    const weights = tf.randomUniform([encoder.spanSize, 5], -1, 1, "float32", 1);
    const pass = await encoder.begin(sentences);
    const words = pass.encode();
    const gap = tf.sub(pass.projection(words, weights)(spans), tf.matMul(pass.pool(words, spans), weights));
    expect(await tf.max(tf.abs(gap)).array()).toBeLessThan(1e-4);
  });

  test("gradients of every weight match finite differences", async () => {
    const encoder = await newEncoder();
    const few = spans.filter((_, index) => index % 17 === 0);
    const direction = tf.randomUniform([few.length, encoder.spanSize], -1, 1, "float32", 1);
    const pass = await encoder.begin(sentences);
    for (const { value } of [...encoder.parameters, ...pass.rows]) {
      await expectGradient(() => tf.sum(tf.mul(pass.pool(pass.encode(), few), direction)), value, 1e-3, 0.05);
    }
  });
});
