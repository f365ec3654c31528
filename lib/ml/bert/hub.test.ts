import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TINY_BERT } from "@/test/bert-parity";
import { tempDir } from "@/test/temp-dir";
import { locateCheckpoint } from "./locate";

const model = "lab/tiny";
const [FIRST, SECOND] = ["a", "b"].map((digit) => digit.repeat(40));
const published = (file) => readFileSync(join(TINY_BERT, "bert", file));

let home, server, hub;

beforeEach(async () => {
  const files = Object.fromEntries(
    ["config.json", "vocab.txt", "model.safetensors"].map((f) => [f, published(f)]),
  );
  hub = { head: FIRST, files, requests: [], send: (response, bytes) => response.end(bytes) };
  server = createServer((request, response) => {
    hub.requests.push(request);
    const path = request.url.split("?")[0];
    const last = path.split("/").filter(Boolean).at(-1);
    if (!path.includes(model)) return response.writeHead(401).end();
    if (path.includes("/revision/"))
      return response.end(JSON.stringify({ sha: last === "main" ? hub.head : last }));
    if (path.includes("/resolve/")) return hub.send(response, files[last], last);
    const entries = Object.entries(files).map(([path, bytes]) => {
      return { path, size: bytes.length, lfs: { oid: createHash("sha256").update(bytes).digest("hex") } };
    });
    response.end(JSON.stringify(entries));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  home = tempDir();
  for (const name of Object.keys(process.env))
    if (/^HF_|^HUGGINGFACE_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("HF_HOME", home);
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${server.address().port}/`);
});

afterEach(() => {
  disconnect();
  vi.unstubAllEnvs();
});

function disconnect() {
  server.close();
  server.closeAllConnections();
}

const downloads = () =>
  hub.requests.filter(({ url }) => url.includes("/resolve/")).map(({ url }) => url.split("/").at(-1));

test("downloads once into HF_HOME, with progress, the token and the revision", async () => {
  vi.stubEnv("HF_TOKEN", "hf_example");
  const onProgress = vi.fn();
  const { dir, revision } = await locateCheckpoint({ model }, { onProgress });
  const weights = published("model.safetensors");
  expect([dir, revision]).toEqual([join(home, "hub", "models--lab--tiny", "snapshots", FIRST), FIRST]);
  expect(readFileSync(join(dir, "model.safetensors")).equals(weights)).toBe(true);
  expect(onProgress).toHaveBeenLastCalledWith("model.safetensors", weights.length, weights.length);
  expect(new Set(hub.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set(["Bearer hf_example"]),
  );
  await locateCheckpoint({ model });
  expect(downloads()).toEqual(["config.json", "vocab.txt", "model.safetensors"]);
});

test("follows the hub's latest revision, except for a model trained on an earlier one", async () => {
  await locateCheckpoint({ model });
  hub.head = SECOND;
  expect((await locateCheckpoint({ model })).revision).toBe(SECOND);
  hub.requests = [];
  expect((await locateCheckpoint({ model, revision: FIRST })).revision).toBe(FIRST);
  expect((await locateCheckpoint({ model: `${model}@${FIRST}` })).revision).toBe(FIRST);
  expect(hub.requests).toEqual([]);
});

test("without a network, uses what was downloaded and explains what was not", async () => {
  await locateCheckpoint({ model });
  disconnect();
  expect((await locateCheckpoint({ model })).revision).toBe(FIRST);
  await expect(locateCheckpoint({ model: "lab/other" })).rejects.toThrow(
    /ECONNREFUSED.*folder.*--encoder dmcnn/,
  );
});

test("HF_HUB_OFFLINE makes no request", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  await expect(locateCheckpoint({ model })).rejects.toThrow("HF_HUB_OFFLINE is set");
  expect(hub.requests).toEqual([]);
});

test.each([{ model: "../tiny" }, { model: `${model}@../../x` }, { model, revision: "a/../../../x" }])(
  "%o cannot name a path outside the cache",
  async (source) => {
    await expect(locateCheckpoint(source)).rejects.toThrow(/neither a folder|not a branch/);
    expect(hub.requests).toEqual([]);
  },
);

test("names an unknown model, and refuses another architecture before its weights", async () => {
  await expect(locateCheckpoint({ model: "lab/other" })).rejects.toThrow("has no such model");
  hub.files["config.json"] = Buffer.from('{"model_type": "t5"}');
  await expect(locateCheckpoint({ model })).rejects.toThrow('architecture is "t5"');
  expect(downloads()).toEqual(["config.json"]);
});

test.each([
  ["damaged", (response, bytes) => response.end(Buffer.from(bytes).reverse())],
  [
    "could not be downloaded",
    (response, bytes) => response.write(bytes.subarray(0, 999), () => response.destroy()),
  ],
  ["could not be downloaded", (response) => response.writeHead(503).end()],
])("a failed download (%s) leaves nothing behind, and can be tried again", async (cause, fail) => {
  const { send } = hub;
  hub.send = (response, bytes, file) => (file === "model.safetensors" ? fail : send)(response, bytes);
  await expect(locateCheckpoint({ model })).rejects.toThrow(cause);
  expect(readdirSync(home, { recursive: true }).filter((path) => path.includes("safetensors"))).toEqual([]);
  hub.send = send;
  await expect(locateCheckpoint({ model })).resolves.toMatchObject({ revision: FIRST });
});

test("a download can be cancelled", async () => {
  const controller = new AbortController();
  hub.send = (response, bytes) => response.write(bytes.subarray(0, 9));
  const download = { signal: controller.signal, onProgress: () => controller.abort(new Error("Cancelled")) };
  await expect(locateCheckpoint({ model }, download)).rejects.toThrow("Cancelled");
});
