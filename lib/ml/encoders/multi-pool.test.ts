import * as tf from "@tensorflow/tfjs-core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom, shuffle } from "@/lib/stats/random";
import { describeEachEngine } from "@/test/each-engine";
import { multiPool } from "./multi-pool";

/** One span at a time, word by word, with the gradient going to whichever word won. */
function byDefinition(hidden, positions, offsets, spans, flow) {
  const reach = (positions.length - 1) / 2;
  const [toHidden, toPositions] = [hidden, positions].map((rows) => rows.map((row) => row.map(() => 0)));
  const pooled = spans.map(({ sentence, start, end }, row) => {
    const words = Array.from({ length: offsets[sentence + 1] - offsets[sentence] }, (_, i) => {
      const distance = i < start ? i - start : Math.max(0, i - end + 1);
      return { word: offsets[sentence] + i, position: reach + Math.max(-reach, Math.min(reach, distance)) };
    });
    return [words.slice(0, end), words.slice(end)].flatMap((side, half) =>
      hidden[0].map((_, j, { length: width }) => {
        const valueOf = ({ word, position }) => hidden[word][j] + positions[position][j];
        const [best] = side.toSorted((a, b) => valueOf(b) - valueOf(a));
        if (!best) return 0;
        toHidden[best.word][j] += flow[row][half * width + j];
        toPositions[best.position][j] += flow[row][half * width + j];
        return valueOf(best);
      }),
    );
  });
  return [pooled, toHidden, toPositions];
}

describeEachEngine("multiPool", (kind) => {
  test.each([
    ["fused", false],
    ["in ops", true],
  ])(
    "%s, values and gradients follow the definition, for any width, reach and order of spans",
    async (_, onGpu) => {
      const lengths = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 3 });
      const property = fc.asyncProperty(
        lengths,
        fc.integer({ min: 1, max: 35 }),
        fc.nat(4),
        async (sizes, width, reach) => {
          const random = seededRandom(width, reach, ...sizes);
          const matrix = (rows, length) =>
            Array.from({ length: rows }, () => Array.from({ length }, () => random() - 0.5));
          const offsets = sizes.reduce((sums, size) => [...sums, sums.at(-1) + size], [0]);
          const everySpan = sizes.flatMap((length, sentence) =>
            Array.from({ length }).flatMap((_, start) =>
              [1, 2, 3].map((words) => ({ sentence, start, end: Math.min(length, start + words) })),
            ),
          );
          const spans = shuffle(everySpan, random).slice(0, 20);
          if (width % 2) spans.sort((a, b) => a.sentence - b.sentence);
          const inputs = [matrix(offsets.at(-1), width), matrix(2 * reach + 1, width)];
          const flow = matrix(spans.length, 2 * width);

          const pool = tf.valueAndGrads((hidden, positions) =>
            multiPool(hidden, offsets, spans, positions, onGpu),
          );
          const { value, grads } = pool(
            inputs.map((rows) => tf.tensor(rows)),
            tf.tensor(flow),
          );
          const results = await Promise.all([value, ...grads].map((tensor) => tensor.data()));
          byDefinition(...inputs, offsets, spans, flow).forEach((expected, i) => {
            const actual = results[i];
            expect(Math.max(...expected.flat().map((x, at) => Math.abs(x - actual[at])))).toBeLessThan(1e-5);
          });
        },
      );
      await fc.assert(property, { seed: 1, numRuns: kind === "webgpu" ? 15 : 100 });
    },
  );
});
