import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { atThreshold, triggerScores } from "@/lib/stats/trigger-scores";
import { describeEachCpuEngine, testedEngines } from "@/test/each-engine";
import { toyResources, toySentences } from "@/test/toy-events";
import { dispose, openDetector, saveDetector } from "./detector/detector";
import { loadEngine } from "./engines/load-engine";
import { predict } from "./predict";
import { Settings } from "./settings";
import { trainDetector } from "./train";

const resources = await toyResources();
const train = (sentences, settings = {}, onStep = undefined) =>
  trainDetector(sentences, {
    ...resources,
    onStep,
    settings: Settings.parse({ encoder: "dmcnn", epochs: 6, ...settings }),
  });

async function f1(detector, sentences) {
  const predicted = await predict(detector, sentences);
  return triggerScores(
    atThreshold(
      sentences.map(({ labels }, i) => ({ gold: labels, predicted: predicted[i] })),
      0.5,
    ),
  ).f1;
}

const sentenceOf = (text, labels = [], complete = false) => ({
  id: 0,
  words: text.split(" "),
  lemmas: text.split(" "),
  labels,
  complete,
});

describeEachCpuEngine("training", () => {
  let detector;
  beforeAll(async () => void (detector = await train(toySentences(150), { epochs: 10 })));

  test("learns phrases with their boundaries, and ambiguous words from their context", async () => {
    expect(await f1(detector, toySentences(100, 1000))).toBeGreaterThan(0.97);
  });

  test("finds an event at the end of a very long sentence, and takes an empty one", async () => {
    const long = sentenceOf(`${"today ".repeat(9000)}gunmen opened fire on guards .`);
    const empty = { ...long, words: [], lemmas: [] };
    expect(await predict(detector, [empty, long], 0.5)).toMatchObject([
      [],
      [{ start: 9001, end: 9003, type: "Attack" }],
    ]);
  });

  test("a saved detector predicts as it did", async () => {
    const reopened = await openDetector(structuredClone(await saveDetector(detector)), resources);
    expect(await predict(reopened, toySentences(20, 1000))).toEqual(
      await predict(detector, toySentences(20, 1000)),
    );
  });

  test("the same random seed gives the same weights, and another gives others", async () => {
    const weightsFrom = async (seed) => {
      const { weights } = await saveDetector(await train(toySentences(30), { seed, epochs: 2 }));
      return Buffer.concat([...weights.values()].map((values) => Buffer.from(values.buffer)));
    };
    const first = await weightsFrom(7);
    expect(first.equals(await weightsFrom(7))).toBe(true);
    expect(first.equals(await weightsFrom(8))).toBe(false);
  });

  test("tensors do not leak over 200 steps, or in scoring", async () => {
    const before = tf.memory().numTensors;
    const counts = [];
    const trained = await train(toySentences(4), { epochs: 201 }, () => counts.push(tf.memory().numTensors));
    expect(counts.length).toBeGreaterThan(200);
    expect(new Set(counts).size).toBe(1);
    await predict(trained, toySentences(10));
    await dispose(trained);
    expect(tf.memory().numTensors).toBe(before);
  });
});

test("all CPU engines train the same detector, to within rounding", async () => {
  const found = [];
  for (const engine of testedEngines.filter((kind) => kind !== "webgpu")) {
    await loadEngine(engine);
    const detector = await train(toySentences(30), { epochs: 3 });
    found.push((await predict(detector, toySentences(10, 1000), 0.2)).flat());
    await dispose(detector);
  }
  expect(found[0].length).toBeGreaterThan(5);
  for (const others of found.slice(1))
    expect(others).toMatchObject(
      found[0].map(({ start, end, type, probability }) => ({
        start,
        end,
        type,
        probability: expect.closeTo(probability, 3),
      })),
    );
});

test("unknown is not NA: unmarked triggers in partly labelled sentences do not teach against themselves", async () => {
  await loadEngine();
  const label = { start: 1, end: 2, type: "Meet" };
  const probabilityOfDied = async (complete) => {
    const unmarked = Array.from({ length: 80 }, () =>
      sentenceOf("leaders met envoys and miners died underground .", [label], complete),
    );
    const [found] = await predict(await train([...toySentences(80), ...unmarked]), [unmarked[0]]);
    return found.find(({ type }) => type === "Die")?.probability ?? 0;
  };
  expect(await probabilityOfDied(false)).toBeGreaterThan(0.8);
  expect(await probabilityOfDied(true)).toBeLessThan(0.2);
});
