import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { largestDifference, mismatchedWords, onnxStates, tensorStates, TINY_BERT } from "@/test/bert-parity";
import { describeEachEngine } from "@/test/each-engine";
import { openCheckpoint } from "./checkpoint";

describe.each(["bert", "distilbert", "roberta", "xlm-roberta"])("a tiny %s against Python", (family) => {
  const model = join(TINY_BERT, family);
  const reference = JSON.parse(readFileSync(join(model, "reference.json"), "utf8"));

  test("gives each word of awkward text the same pieces", async () => {
    expect(mismatchedWords(await openCheckpoint({ model }), reference)).toEqual([]);
  });

  test("has the same hidden states in ONNX Runtime", async () => {
    const states = await onnxStates(await openCheckpoint({ model }), "fp32");
    expect(largestDifference(states, reference)).toBeLessThan(1e-4);
  });

  test("has nearly the same in int8", async () => {
    const states = await onnxStates(await openCheckpoint({ model }), "int8");
    expect(largestDifference(states, reference)).toBeGreaterThan(1e-4);
    expect(largestDifference(states, reference)).toBeLessThan(0.25);
  });

  describeEachEngine("TensorFlow.js", () => {
    test("has the same hidden states", async () => {
      const states = await tensorStates(await openCheckpoint({ model }));
      expect(largestDifference(states, reference)).toBeLessThan(1e-4);
    });
  });
});
