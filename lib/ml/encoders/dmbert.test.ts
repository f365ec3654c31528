import { join } from "node:path";
import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { atThreshold, triggerScores } from "@/lib/stats/trigger-scores";
import { TINY_BERT } from "@/test/bert-parity";
import { describeEachCpuEngine } from "@/test/each-engine";
import { expectGradient } from "@/test/gradients";
import { toyResources, toySentences } from "@/test/toy-events";
import { openCheckpoint } from "../bert/checkpoint";
import { dispose, openDetector, saveDetector } from "../detector/detector";
import { loadEngine } from "../engines/load-engine";
import { predict } from "../predict";
import { Settings } from "../settings";
import { trainDetector } from "../train";
import { ENCODERS } from "./registry";

const model = join(TINY_BERT, "bert");
const { cacheDir } = await toyResources();
const settingsOf = (settings) => Settings.parse({ model, arithmetic: "fp32", ...settings });
const train = (sentences, settings, onStep = undefined) =>
  trainDetector(sentences, { cacheDir, onStep, settings: settingsOf(settings) });

const VARIANTS = [{ encoder: "dmbert-frozen" }, { encoder: "dmbert" }, { encoder: "dmbert", tunedLayers: 1 }];

/** Far more pieces than the model reads at once. */
const longWords = `${"today ".repeat(200)}gunmen opened fire on guards .`.split(" ");
const long = { id: 0, words: longWords, lemmas: longWords, labels: [], complete: false };

async function wordStates(encoder, sentences) {
  const pass = await encoder.begin(sentences);
  return pass.encode().data();
}

test.each(VARIANTS)(
  "%o learns phrases, finds one past the model's length, and can be saved",
  async (variant) => {
    await loadEngine("wasm");
    const detector = await train(toySentences(150), { ...variant, epochs: 12 });
    const unseen = toySentences(60, 1000);
    const predicted = await predict(detector, unseen);
    const comparisons = unseen.map(({ labels }, i) => ({ gold: labels, predicted: predicted[i] }));
    expect(triggerScores(atThreshold(comparisons, 0.5)).f1).toBeGreaterThan(0.8);
    expect((await predict(detector, [long]))[0]).toContainEqual(
      expect.objectContaining({ start: 201, end: 203 }),
    );

    const saved = structuredClone(await saveDetector(detector));
    expect(saved.revision).toMatch(/^sha256-/);
    expect(await predict(await openDetector(saved, { cacheDir }), unseen)).toEqual(predicted);
  },
);

describeEachCpuEngine("DMBERT", () => {
  test.each(VARIANTS)("%o has gradients that match finite differences", async (variant) => {
    const sentences = toySentences(3);
    const context = { cacheDir, settings: settingsOf({ ...variant, layers: 2 }), random: seededRandom(1) };
    const encoder = await (await ENCODERS[variant.encoder].load()).create(context, sentences.slice(1));
    // One number over and over, so that each pass drops the same elements.
    const pass = await encoder.begin(sentences, () => 0.25);
    const direction = tf.randomUniform([pass.encode().shape[0], encoder.wordSize], -1, 1, "float32", 1);
    // Softmax ignores a key's bias, so it has no gradient to check.
    const checked = encoder.parameters.filter(({ name }) => !/key\.bias|layer\.1.*bias/.test(name));
    for (const { value } of [...checked, ...pass.rows]) {
      await expectGradient(() => tf.sum(tf.mul(pass.encode(), direction)), value, 3e-3, 0.05);
    }
  });

  test.each(VARIANTS)("%o repeats itself, and leaks no tensor", async (variant) => {
    const before = tf.memory().numTensors;
    const run = async () => {
      const counts = new Set();
      const detector = await train(toySentences(4), { ...variant, epochs: 4 }, () =>
        counts.add(tf.memory().numTensors),
      );
      expect(counts.size).toBe(1);
      const predictions = await predict(detector, toySentences(4), 0);
      await dispose(detector);
      return predictions;
    };
    expect(await run()).toEqual(await run());
    expect(tf.memory().numTensors).toBe(before);
  });

  test.each([undefined, 1])(
    "with tunedLayers %s, just those layers change, and ONNX Runtime follows them",
    async (tunedLayers) => {
      const { encoder, parameters } = await train(toySentences(20), {
        encoder: "dmbert",
        tunedLayers,
        epochs: 2,
      });
      const { weights } = await openCheckpoint({ model });
      const matrices = encoder.parameters.filter(({ decays }) => decays);
      expect([...new Set(matrices.map(({ name }) => name.split(".")[2]))]).toEqual(
        tunedLayers ? ["2"] : ["0", "1", "2"],
      );
      for (const { name, value } of matrices) expect(await value.data()).not.toEqual(weights(name).read());

      const sentences = [...toySentences(3, 50), long];
      for (let round = 0; round < 2; round++) {
        (await encoder.begin(sentences, seededRandom(1))).dispose();
        const fromTensors = await wordStates(encoder, sentences);
        await encoder.prepare(sentences);
        const fromOnnx = await wordStates(encoder, sentences);
        expect(fromOnnx).not.toEqual(fromTensors);
        expect(Math.max(...fromOnnx.map((value, i) => Math.abs(value - fromTensors[i])))).toBeLessThan(1e-4);
        for (const { value } of parameters) value.assign(tf.mul(value, 1.1));
      }
    },
  );
});

test("the paper's preset has Table 1's learning rates", async () => {
  const recipe = (await ENCODERS.dmbert.load()).recipe(
    settingsOf({ encoder: "dmbert", preset: "paper" }),
    1000,
  );
  expect(recipe).toMatchObject({ generatorRate: 2e-5, discriminatorRate: 1e-4, dropout: 0.5 });
});
