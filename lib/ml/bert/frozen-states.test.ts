import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { AWKWARD_SENTENCES, TINY_BERT } from "@/test/bert-parity";
import { tempDir } from "@/test/temp-dir";
import { openCheckpoint } from "./checkpoint";
import { FrozenStates } from "./frozen-states";
import { OnnxRunner } from "./onnx-runner";

const model = join(TINY_BERT, "bert");
const sentences = AWKWARD_SENTENCES.map((words) => ({ words }));
const run = vi.spyOn(OnnxRunner.prototype, "run");
const windowsRun = () => run.mock.calls.reduce((sum, [windows]) => sum + windows.length, 0);

let cacheDir;
beforeEach(() => void (cacheDir = tempDir()));
afterEach(() => {
  vi.unstubAllEnvs();
});

/** As a new process would: opening another plan first makes it forget what it held. */
async function reopen(plan = {}) {
  const checkpoint = await openCheckpoint({ model });
  await FrozenStates.open(checkpoint, { from: 0, outputs: [1], arithmetic: "fp32" }, { cacheDir });
  run.mockClear();
  return FrozenStates.open(checkpoint, { from: 0, outputs: [3], arithmetic: "int8", ...plan }, { cacheDir });
}

async function encode(some, plan) {
  const states = await reopen(plan);
  await states.prepare(some);
  return states.read(some);
}

const packs = () =>
  readdirSync(cacheDir, { recursive: true })
    .filter((path) => path.endsWith(".pack"))
    .map((path) => join(cacheDir, path));

test("a word's state is the mean of Python's states for its pieces, to within the byte it is kept in", async () => {
  const reference = JSON.parse(readFileSync(join(model, "reference.json"), "utf8"));
  const expected = reference.flatMap(({ wordIds, states }, index) =>
    AWKWARD_SENTENCES[index].flatMap((_, word) => {
      const pieces = [...wordIds.keys()].filter((piece) => wordIds[piece] === word);
      return Array.from({ length: 8 }, (_, j) =>
        pieces.reduce((sum, p) => sum + states[p * 8 + j] / pieces.length, 0),
      );
    }),
  );
  const states = await encode(sentences, { arithmetic: "fp32" });
  expect(states).toHaveLength(expected.length);
  expect(Math.max(...expected.map((value, i) => Math.abs(value - states[i])))).toBeLessThan(0.03);
});

test("later runs encode only new sentences, and get the states that they would have computed", async () => {
  const cold = await (await reopen()).read(sentences);
  await encode(sentences.slice(2));
  expect(await encode(sentences)).toEqual(cold);
  expect(windowsRun()).toBe(2);
});

test("in int8, a sentence's states do not depend on the others in its batch", async () => {
  const states = await reopen();
  const [one, other] = [{ words: ["fire", "dawn"] }, { words: ["dawn", "fire"] }];
  const alone = await states.read([one]);
  expect((await states.read([one, other])).subarray(0, alone.length)).toEqual(alone);
});

test("a full cache keeps what it has and admits no more; an idle model's encodings make room", async () => {
  await encode(sentences.slice(0, 6));
  const [first] = packs();
  vi.stubEnv("EVENTSIEVE_ENCODINGS_GB", String((statSync(first).size + 10) / 1e9));
  await encode(sentences);
  expect(windowsRun()).toBe(sentences.length - 6);
  await encode(sentences.slice(0, 6), { outputs: [2] });
  expect(packs()).toEqual([first]);

  utimesSync(dirname(first), 0, 0);
  await encode(sentences.slice(0, 6), { outputs: [2] });
  expect(packs()).toHaveLength(1);
  expect(packs()).not.toContain(first);
});

test.each([
  ["overwritten", (bytes) => bytes.fill(7, bytes.length - 100)],
  ["cut short", (bytes) => bytes.subarray(0, 500)],
  ["emptied", () => ""],
])("a pack that was %s changes no result", async (_, damage) => {
  const expected = await encode(sentences);
  const [pack] = packs();
  writeFileSync(pack, damage(readFileSync(pack)));
  expect(await encode(sentences)).toEqual(expected);
  expect(windowsRun()).toBeGreaterThan(0);
});
