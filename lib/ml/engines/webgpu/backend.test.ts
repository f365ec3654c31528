import { join } from "node:path";
import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { TINY_BERT } from "@/test/bert-parity";
import { testedEngines } from "@/test/each-engine";
import { toyResources, toySentences } from "@/test/toy-events";
import { dispose } from "../../detector/detector";
import { predict } from "../../predict";
import { Settings } from "../../settings";
import { trainDetector } from "../../train";
import { loadEngine } from "../load-engine";

async function trainAndPredict(engine, settings) {
  await loadEngine(engine);
  const tensors = tf.memory().numTensors;
  const losses = [];
  const detector = await trainDetector(toySentences(8), {
    ...(await toyResources()),
    settings: Settings.parse({ model: join(TINY_BERT, "bert"), layers: 1, epochs: 3, ...settings }),
    onStep: (_, loss) => losses.push(loss),
  });
  const found = (await predict(detector, toySentences(4, 1000))).flat();
  await dispose(detector);
  expect(tf.memory().numTensors).toBe(tensors);
  return {
    losses,
    found: found.map(({ start, end, type, probability }) => ({ start, end, type, probability })),
  };
}

describe.runIf(testedEngines.includes("webgpu"))("on WebGPU", () => {
  test.each(["dmcnn", "dmbert-frozen", "dmbert"])(
    "%s trains and predicts as it does on WASM",
    async (encoder) => {
      const { losses, found } = await trainAndPredict("wasm", { encoder });
      expect(losses.at(-1)).toBeLessThan(losses[0]);
      expect(found.length).toBeGreaterThan(2);
      expect(await trainAndPredict("webgpu", { encoder })).toEqual({
        losses: losses.map((loss) => expect.closeTo(loss, 3)),
        found: found.map((event) => ({ ...event, probability: expect.closeTo(event.probability, 3) })),
      });
    },
  );

  test("a training repeats to the last bit", async () => {
    const run = () => trainAndPredict("webgpu", { encoder: "dmcnn", epochs: 2 });
    expect(await run()).toEqual(await run());
  });

  test("freed buffers of many sizes do not pile up", async () => {
    await loadEngine("webgpu");
    const backend = tf.backend();
    for (let i = 0; i < 40; i++) {
      const { dataId } = backend.makeTensorInfo([2 ** 22 + i], "float32");
      backend.uploadToGPU(dataId);
      backend.disposeData(dataId);
      await tf.add(1, 1).data();
    }
    expect(tf.memory().numBytesAllocatedInGPU).toBeLessThan(2 ** 28 + 2 ** 25);
  });

  // Last, since the engine stays failed.
  test("a step that the GPU refuses is an error, and not a result", async () => {
    await loadEngine("webgpu");
    const tooLarge = tf.fill([tf.backend().device.limits.maxBufferSize / 4 + 1], 1);
    await expect(tf.slice(tooLarge, 0, 1).data()).rejects.toThrow(/The GPU failed.*EVENTSIEVE_ENGINE=onnx/);
  });
});
