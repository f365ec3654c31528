import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { afterEach, expect, test, vi } from "vitest";
import { describeEachEngine, testedEngines } from "@/test/each-engine";
import { loadEngine } from "./load-engine";

afterEach(() => vi.unstubAllEnvs());

describeEachEngine("loadEngine", (kind) => {
  test("obeys EVENTSIEVE_ENGINE and names the engine", async () => {
    vi.stubEnv("EVENTSIEVE_ENGINE", kind.toUpperCase());
    const engine = await loadEngine();
    expect(engine.name.toLowerCase()).toContain(kind);
    expect(tf.getBackend()).toBe(
      { native: "tensorflow", onnx: "wasm", wasm: "wasm", webgpu: "webgpu" }[kind],
    );
  });

  test("computes a gradient without a word on stdout or stderr", async () => {
    const script = `
      import * as tf from "@tensorflow/tfjs-core";
      import { loadEngine } from "./lib/ml/engines/load-engine";
      await loadEngine("${kind}");
      process.stdout.write(String(await tf.grad((x) => tf.matMul(x, x))(tf.tensor([[3]])).data()));`;
    const args = ["--import", "tsx", "--input-type=module", "-e", script];
    expect(await promisify(execFile)(process.execPath, args)).toEqual({ stdout: "6", stderr: "" });
  });
});

// Under EVENTSIEVE_REQUIRE_WEBGPU=1 there is a software adapter, which must not be chosen.
test.runIf(process.env.EVENTSIEVE_REQUIRE_WEBGPU === "1" || !testedEngines.includes("webgpu"))(
  "without a GPU, WASM with ONNX Runtime's products is chosen",
  async () => {
    vi.stubEnv("EVENTSIEVE_ENGINE", "");
    vi.stubEnv("PATH", "");
    expect(await loadEngine()).toEqual({ kind: "onnx", name: "WASM + ONNX" });
  },
);

test.each([
  { card: true, native: "native CUDA", adapter: true, chosen: "native CUDA" },
  { card: true, native: "native CPU", adapter: true, chosen: "WebGPU" },
  { card: false, native: "native CPU", adapter: true, chosen: "WebGPU" },
  { card: true, native: "native CPU", adapter: false, chosen: "WASM + ONNX" },
])(
  "$chosen is chosen with card $card, $native and adapter $adapter",
  async ({ card, native, adapter, chosen }) => {
    vi.resetModules();
    vi.doMock("./native/start", () => ({ hasNvidiaCard: async () => card, startNative: async () => native }));
    vi.doMock("./webgpu/start", () => ({
      hasHardwareAdapter: async () => adapter,
      startWebGpu: async () => {},
    }));
    vi.doMock("@tensorflow/tfjs-core", async (original) => ({
      ...(await original()),
      setBackend: async () => true,
    }));
    vi.doMock("./wasm/start", () => ({ startWasm: async () => ({}) }));
    vi.stubEnv("EVENTSIEVE_ENGINE", "");
    const fresh = await import("./load-engine");
    for (const name of ["./native/start", "./webgpu/start", "./wasm/start", "@tensorflow/tfjs-core"])
      vi.doUnmock(name);
    expect((await fresh.loadEngine()).name).toBe(chosen);
  },
);

test("an unknown engine is refused", async () => {
  vi.stubEnv("EVENTSIEVE_ENGINE", "cpu");
  await expect(loadEngine()).rejects.toThrow('must be one of onnx, wasm, native, webgpu, not "cpu"');
});

test("with no native library WASM is chosen, unless another engine was asked for", async () => {
  vi.resetModules();
  vi.doMock("./native/location", () => ({
    NATIVE_PACKAGE: "not-installed",
    BINDING: "binding.node",
    nativeLocation: () => ({ packageFolder: "not-built" }),
  }));
  vi.doMock("./webgpu/start", () => ({ hasHardwareAdapter: async () => false }));
  vi.doMock("./onnx/lender", () => ({ onnxLender: () => expect.unreachable() }));
  vi.stubEnv("EVENTSIEVE_ENGINE", "");
  const fresh = await import("./load-engine");
  expect(await fresh.loadEngine()).toEqual({ kind: "wasm", name: "WASM SIMD" });
  await expect(fresh.loadEngine("native")).rejects.toThrow(/does not load.*eventsieve setup-native/);
});
