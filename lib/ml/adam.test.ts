import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { describeEachEngine } from "@/test/each-engine";
import { createAdam } from "./adam";

describeEachEngine("AdamW", () => {
  test.each([
    ["fused", false],
    ["in ops", true],
  ])("%s, it follows the published steps, also when taken up from its moments", async (_, onGpu) => {
    const random = seededRandom(1);
    const draw = () => Array.from({ length: 16_391 }, () => Math.sign(random() - 0.5) * (0.1 + random()));
    const [rate, weightDecay, scale] = [0.1, 0.2, 0.5];
    const expected = draw().map((weight) => ({ weight, mean: 0, square: 0 }));
    const value = tf.variable(tf.tensor(expected.map(({ weight }) => weight)));
    let adam = createAdam(value, undefined, onGpu);
    for (let step = 1; step <= 3; step++) {
      if (step === 3) adam = createAdam(value, await adam.moments(), onGpu);
      const gradient = draw();
      adam.update(tf.tensor(gradient), { step, rate, weightDecay, scale });
      expected.forEach((own, i) => {
        own.mean = 0.9 * own.mean + 0.1 * scale * gradient[i];
        own.square = 0.99 * own.square + 0.01 * (scale * gradient[i]) ** 2;
        const direction = own.mean / (1 - 0.9 ** step) / Math.sqrt(own.square / (1 - 0.99 ** step));
        own.weight -= rate * (direction + weightDecay * own.weight);
      });
    }
    const actual = await value.data();
    expect(Math.max(...expected.map(({ weight }, i) => Math.abs(weight - actual[i])))).toBeLessThan(1e-5);
  });
});
