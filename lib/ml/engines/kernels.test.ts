import { readFile } from "node:fs/promises";
import * as tf from "@tensorflow/tfjs-core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { describeEachEngine, testedEngines } from "@/test/each-engine";
import { loadEngine } from "./load-engine";
import { RowMix } from "./mix-rows";
import { compileKernels } from "./simd/compile";

const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);
const sum = (count, term) => Array.from({ length: count }, (_, i) => term(i)).reduce((a, b) => a + b, 0);
const shapes = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1, maxLength: 4 });
// Software Vulkan compiles a shader for each new kind of shape, which takes up to a second.
const check = (...parts) =>
  fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: tf.getBackend() === "webgpu" ? 8 : 60 });

/** A tensor, and its value at given coordinates under broadcasting. */
function random(shape, seed = 0, round = (value) => value) {
  const next = seededRandom(seed);
  const values = Float32Array.from({ length: sizeOf(shape) }, () => round(4 * next() - 2));
  const at = (where) =>
    values[where.slice(-shape.length).reduce((i, n, axis) => i * shape[axis] + (n % shape[axis]), 0)];
  return { tensor: tf.tensor(values, shape), at };
}

async function expectFormula(tensor, shape, formula, tolerance = 0) {
  expect(tensor.shape).toEqual(shape);
  const errors = Array.from(await tensor.data(), (value, index) => {
    const where = shape.map((size, axis) => Math.floor(index / sizeOf(shape.slice(axis + 1))) % size);
    return Math.abs(value - formula(where));
  });
  expect(errors.reduce((a, b) => Math.max(a, b), 0)).toBeLessThanOrEqual(tolerance);
}

async function expectProduct(aBatch, bBatch, rows, depth, columns, flipA, flipB) {
  const order = (flip, first, second) => (flip ? [second, first] : [first, second]);
  const a = random([...aBatch, ...order(flipA, rows, depth)], 1);
  const b = random([...bBatch, ...order(flipB, depth, columns)], 2);
  const batch = aBatch.map((size, axis) => Math.max(size, bBatch[axis]));
  const formula = (where) => {
    const [outer, row, column] = [where.slice(0, -2), where.at(-2), where.at(-1)];
    return sum(
      depth,
      (k) => a.at([...outer, ...order(flipA, row, k)]) * b.at([...outer, ...order(flipB, k, column)]),
    );
  };
  await expectFormula(tf.matMul(a.tensor, b.tensor, flipA, flipB), [...batch, rows, columns], formula, 1e-4);
}

describeEachEngine("kernels", (kind) => {
  test("matMul, transposed and batched", async () => {
    const side = fc.integer({ min: 1, max: 18 });
    const batches = fc.constantFrom(
      [[], []],
      [[3], [3]],
      [[1], [2]],
      [[2], [1]],
      [
        [2, 3],
        [2, 3],
      ],
    );
    await check(
      batches,
      side,
      side,
      side,
      fc.boolean(),
      fc.boolean(),
      async (batch, ...rest) => await expectProduct(...batch, ...rest),
    );
  });

  test("matMul larger than a cache block", async () => {
    await expectProduct([], [], 5, 270, 261, false, false);
    await expectProduct([], [], 5, 270, 261, true, true);
  });

  test("matMul large enough for ONNX Runtime, transposed and batched", async () => {
    for (const flips of [
      [false, false],
      [true, false],
      [false, true],
      [true, true],
    ]) {
      await expectProduct([], [], 33, 70, 3, ...flips);
      await expectProduct([2, 3], [2, 3], 9, 40, 2, ...flips);
      await expectProduct([1], [2], 33, 70, 1, ...flips);
    }
  });

  test("concat, empty parts included", async () => {
    await check(shapes, fc.nat(), async (shape, n) => {
      const axis = n % shape.length;
      const [first, empty, last] = [shape[axis], 0, 2].map((size) => random(shape.with(axis, size), size));
      await expectFormula(
        tf.concat([first.tensor, empty.tensor, last.tensor], axis),
        shape.with(axis, shape[axis] + 2),
        (where) =>
          where[axis] < shape[axis] ? first.at(where) : last.at(where.with(axis, where[axis] - shape[axis])),
      );
    });
  });

  test("a mix of rows and its gradient", async () => {
    const terms = fc.array(fc.tuple(fc.nat(3), fc.nat(4), fc.integer({ min: -2, max: 2 })));
    await check(terms, fc.integer({ min: 1, max: 40 }), async (terms, width) => {
      const mix = new RowMix(4, terms.length + 1);
      for (const term of terms) mix.add(...term);
      const [x, dy] = [random([5, width]), random([4, width], 1)];
      const total =
        (values, own, other) =>
        ([row, column]) =>
          sum(terms.length, (i) =>
            terms[i][own] === row ? terms[i][2] * values.at([terms[i][other], column]) : 0,
          );
      await expectFormula(mix.of(x.tensor), [4, width], total(x, 0, 1), 1e-5);
      await expectFormula(
        tf.grad((table) => mix.of(table))(x.tensor, dy.tensor),
        [5, width],
        total(dy, 1, 0),
        1e-5,
      );
    });
  });

  test("addN of many terms", async () => {
    const terms = Array.from({ length: 16 }, (_, seed) => random([3, 2], seed));
    const formula = (where) => sum(terms.length, (i) => terms[i].at(where));
    await expectFormula(tf.addN(terms.map(({ tensor }) => tensor)), [3, 2], formula, 1e-5);
  });

  test("transpose", async () => {
    const cases = shapes.chain((shape) =>
      fc.tuple(fc.constant(shape), fc.shuffledSubarray([...shape.keys()], { minLength: shape.length })),
    );
    await check(
      fc.oneof(
        cases,
        fc.constant([
          [37, 41],
          [1, 0],
        ]),
      ),
      async ([shape, order]) => {
        const x = random(shape);
        const formula = (where) => x.at(shape.map((_, axis) => where[order.indexOf(axis)]));
        await expectFormula(
          tf.transpose(x.tensor, order),
          order.map((axis) => shape[axis]),
          formula,
        );
      },
    );
  });

  test("slice, split and tile", async () => {
    await check(shapes, fc.nat(), async (shape, n) => {
      const x = random(shape);
      const begin = shape.map((size, axis) => (n >> axis) % size);
      const size = shape.map((whole, axis) => Math.max(1, whole - begin[axis] - ((n >> (axis + 8)) & 1)));
      await expectFormula(tf.slice(x.tensor, begin, size), size, (where) =>
        x.at(where.map((i, axis) => i + begin[axis])),
      );

      const axis = n % shape.length;
      const cut = begin[axis];
      const [, tail] = tf.split(x.tensor, [cut, shape[axis] - cut], axis);
      await expectFormula(tail, shape.with(axis, shape[axis] - cut), (where) =>
        x.at(where.with(axis, where[axis] + cut)),
      );

      const repeats = shape.map((_, i) => 1 + ((n >> i) & 1));
      await expectFormula(
        tf.tile(x.tensor, repeats),
        shape.map((whole, i) => whole * repeats[i]),
        x.at,
      );
    });
  });

  test("gather and its gradient", async () => {
    await check(shapes, fc.nat(), fc.array(fc.nat(), { minLength: 1 }), async (shape, n, picks) => {
      const axis = n % shape.length;
      const indices = picks.map((pick) => pick % shape[axis]);
      const [x, dy] = [random(shape), random(shape.with(axis, indices.length), 1)];
      const gather = (table) => tf.gather(table, tf.tensor1d(indices, "int32"), axis);
      await expectFormula(gather(x.tensor), dy.tensor.shape, (where) =>
        x.at(where.with(axis, indices[where[axis]])),
      );
      const formula = (where) =>
        sum(indices.length, (i) => (indices[i] === where[axis] ? dy.at(where.with(axis, i)) : 0));
      await expectFormula(tf.grad(gather)(x.tensor, dy.tensor), shape, formula, 1e-5);
    });
  });

  test("the gradients of sum, segment sum and relu", async () => {
    const x = random([4, 3, 2]);
    const gradient = (op, dy) => tf.grad(op)(x.tensor, dy.tensor);
    const [ofSum, ofSegments, ofRelu] = [
      [4, 2],
      [5, 3, 2],
      [4, 3, 2],
    ].map((shape) => random(shape, 1));
    const segments = [4, 0, 4, 1];
    const bySegment = (rows) => tf.unsortedSegmentSum(rows, tf.tensor1d(segments, "int32"), 5);
    await expectFormula(
      gradient((rows) => tf.sum(rows, -2), ofSum),
      [4, 3, 2],
      ([i, , k]) => ofSum.at([i, k]),
    );
    await expectFormula(tf.grad((rows) => tf.sum(rows))(x.tensor), [4, 3, 2], () => 1);
    await expectFormula(gradient(bySegment, ofSegments), [4, 3, 2], ([i, j, k]) =>
      ofSegments.at([segments[i], j, k]),
    );
    await expectFormula(gradient(tf.relu, ofRelu), [4, 3, 2], (where) =>
      x.at(where) > 0 ? ofRelu.at(where) : 0,
    );
  });

  test("an index out of range is an error", () => {
    const indices = tf.tensor1d([0, 2], "int32");
    expect(() => tf.gather(tf.ones([2, 3]), indices)).toThrow();
    expect(() => tf.unsortedSegmentSum(tf.ones([2, 3]), indices, 2)).toThrow();
    expect(() => tf.slice(tf.ones([2, 3]), [1, 0], [2, 3])).toThrow();
  });

  test("sum over any axes", async () => {
    const cases = shapes.chain((shape) =>
      fc.tuple(fc.constant(shape), fc.subarray([...shape.keys()], { minLength: 1 })),
    );
    await check(fc.oneof(cases, fc.constant([[2, 2501], [1]])), async ([shape, axes]) => {
      const x = random(shape);
      const total = (where, [axis, ...rest]) =>
        axis === undefined ? x.at(where) : sum(shape[axis], (i) => total(where.with(axis, i), rest));
      const kept = shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
      await expectFormula(tf.sum(x.tensor, axes, true), kept, (where) => total(where, axes), 1e-4);
      expect(tf.sum(x.tensor, axes).shape).toEqual(shape.filter((_, axis) => !axes.includes(axis)));
    });
  });

  test.each([
    ["maximum", Math.max],
    ["minimum", Math.min],
    ["equal", (a, b) => a === b],
    ["notEqual", (a, b) => a !== b],
    ["greater", (a, b) => a > b],
    ["greaterEqual", (a, b) => a >= b],
    ["less", (a, b) => a < b],
    ["lessEqual", (a, b) => a <= b],
  ])("%s with broadcasting", async (name, formula) => {
    await check(shapes, fc.array(fc.nat(3), { minLength: 4 }), async (shape, narrowed) => {
      const [a, b] = [1, 2].map((side) =>
        random(
          shape.map((size, axis) => (narrowed[axis] === side ? 1 : size)),
          side,
          Math.round,
        ),
      );
      await expectFormula(tf[name](a.tensor, b.tensor), shape, (where) =>
        Number(formula(a.at(where), b.at(where))),
      );
    });
  });

  test("exp, tanh and erf", async () => {
    const points = Float32Array.from({ length: 2403 }, (_, i) => (i - 1201) / 15);
    const erf = (x) =>
      (2 / Math.sqrt(Math.PI)) *
      sum(2000, (i) => (Math.exp(-Math.pow(((i + 0.5) * x) / 2000, 2)) * x) / 2000);
    const ratios = tf.div(tf.exp(points), points.map(Math.exp));
    // WebGPU allows `exp` an error that grows with its argument.
    await expectFormula(ratios, [2403], () => 1, kind === "webgpu" ? 2e-5 : 1e-6);
    await expectFormula(tf.tanh(points), [2403], ([i]) => Math.tanh(points[i]), 5e-7);
    await expectFormula(tf.erf(points), [2403], ([i]) => erf(points[i]), 2e-6);
    // WebGPU promises nothing about infinities and NaN.
    expect(await tf.tanh([-1e9, 1e9]).array()).toEqual([-1, 1]);
    if (kind === "webgpu") return;
    const edges = [-Infinity, -1e9, Infinity, NaN];
    expect(await tf.exp(edges).array()).toEqual([0, 0, Infinity, NaN]);
    expect(await tf.tanh(edges).array()).toEqual([-1, -1, 1, NaN]);
  });

  test("no memory is left behind", () => {
    const x = tf.ones([6, 6]);
    const before = tf.backend().numDataIds();
    tf.tidy(() => void smallNetworkGradient(x));
    expect(tf.backend().numDataIds()).toBe(before);
  });
});

function smallNetworkGradient(weights) {
  return tf.grad((w) => {
    const hidden = tf.tanh(tf.matMul(tf.gather(w, [0, 3, 3, 5]), w, false, true));
    const [left, right] = tf.split(tf.add(hidden, tf.sum(w, 0)), 2, 1);
    return tf.sum(tf.slice(tf.logSoftmax(tf.maximum(left, tf.erf(right))), [0, 1], [4, 1]));
  })(weights);
}

test("the engines agree on a gradient", async () => {
  await loadEngine("wasm");
  const expected = await smallNetworkGradient(random([6, 6]).tensor).array();
  for (const kind of testedEngines) {
    await loadEngine(kind);
    await expectFormula(
      smallNetworkGradient(random([6, 6]).tensor),
      [6, 6],
      ([i, j]) => expected[i][j],
      1e-5,
    );
  }
});

test.each([
  [700, 1500, 130],
  [100, 9000, 160],
  [120, 3000, 400],
])(
  "ONNX Runtime's product of %i × %i × %i has the same bits on any number of threads",
  async (rows, depth, columns) => {
    await loadEngine("onnx");
    const [a, b] = [random([rows, depth], 1).tensor, random([depth, columns], 2).tensor];
    const results = ["1", "2", "3", "4"].map((threads) => {
      vi.stubEnv("OMP_NUM_THREADS", threads);
      return Buffer.from(tf.matMul(a, b).dataSync().buffer).toString("base64");
    });
    vi.unstubAllEnvs();
    expect(new Set(results).size).toBe(1);
  },
);

test("the SIMD binary is built from today's sources (npm run build:simd)", async () => {
  const kept = await readFile(new URL("simd/binary.ts", import.meta.url), "utf8");
  expect(kept.replaceAll("\r", "")).toBe(await compileKernels());
});
