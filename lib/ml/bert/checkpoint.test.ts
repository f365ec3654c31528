import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { UserError } from "@/lib/errors";
import { AWKWARD_SENTENCES, onnxStates, TINY_BERT } from "@/test/bert-parity";
import { tempDir } from "@/test/temp-dir";
import { openCheckpoint } from "./checkpoint";
import { locateCheckpoint } from "./locate";

let model;
beforeEach(() => {
  model = tempDir();
  cpSync(join(TINY_BERT, "bert"), model, { recursive: true });
});

const weights = () => join(model, "model.safetensors");
const edit = (file, change) =>
  writeFileSync(join(model, file), change(readFileSync(join(model, file), "utf8")));
const configure = (settings) =>
  edit("config.json", (text) => JSON.stringify({ ...JSON.parse(text), ...settings }));

test.each([
  ['its architecture is "gpt2"', () => configure({ model_type: "gpt2" })],
  ["hidden_act in its config.json", () => configure({ hidden_act: "relu" })],
  [
    "position_embedding_type in its config.json",
    () => configure({ position_embedding_type: "relative_key" }),
  ],
  ["lacks the tensor encoder.layer.3", () => configure({ num_hidden_layers: 4 })],
  ["disagrees with its config.json", () => configure({ intermediate_size: 32 })],
  ["config.json is not readable JSON", () => edit("config.json", (text) => text.slice(0, 40))],
  ["it has no config.json", () => rmSync(join(model, "config.json"))],
  ["it has no model.safetensors", () => rmSync(weights())],
  ["no tokenizer.json or vocabulary file", () => rmSync(join(model, "vocab.txt"))],
  ["its tokenizer cannot be read", () => writeFileSync(join(model, "tokenizer.json"), "{}")],
  ["more pieces than its weights", () => edit("vocab.txt", (text) => `${text}\n\nrebels\n`)],
  ["is cut short", () => truncateSync(weights(), 20_000)],
  ["Git LFS pointer", () => writeFileSync(weights(), "version https://git-lfs.github.com/spec/v1\n")],
  ["is not a safetensors file", () => writeFileSync(weights(), "PK".repeat(5000))],
  ["is damaged in the tensor", () => writeFileSync(weights(), readFileSync(weights()).fill(255, 20_000))],
  ["it is not a folder", () => rmSync(model, { recursive: true })],
])("a faulty folder is refused with the cause and the way out: %s", async (cause, damage) => {
  damage();
  const error = await openCheckpoint({ model })
    .then((checkpoint) => onnxStates(checkpoint, "fp32"))
    .catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain(cause);
  expect(error.message).toMatch(/folder.*--encoder dmcnn/);
});

test("text files saved on Windows give the same pieces", async () => {
  const split = async () => (await openCheckpoint({ model })).tokenizer.split(AWKWARD_SENTENCES.flat());
  const expected = await split();
  for (const file of ["vocab.txt", "config.json"])
    edit(file, (text) => `\ufeff${text.replaceAll("\n", " \r\n")}`);
  expect(await split()).toEqual(expected);
});

test("a model refuses a folder that has changed since it was trained", async () => {
  const { revision } = await locateCheckpoint({ model });
  await expect(locateCheckpoint({ model, revision })).resolves.toMatchObject({ revision });
  configure({ layer_norm_eps: 1e-5 });
  await expect(locateCheckpoint({ model, revision })).rejects.toThrow("changed since training");
});
