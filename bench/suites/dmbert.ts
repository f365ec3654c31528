import { UserError } from "@/lib/errors";
import { DEFAULT_MODEL } from "@/lib/ml/bert/choice";
import { readConfig } from "@/lib/ml/bert/config";
import { locateCheckpoint } from "@/lib/ml/bert/locate";
import type { Settings } from "@/lib/ml/settings";
import { ourProgramOn, peerProgram, type Program, withContender } from "../contender";
import { rateTable } from "../rate-table";
import { readSplit, share } from "../sentences";
import type { Bench, Suite } from "../suite";

const SCORED_SENTENCES = 240;
const TRAINED_SENTENCES = 48;
/** The per-instance baseline runs one instance in this many, spread evenly; all of them would take half an hour. */
const EVERY = { score: 40, train: 18 };

interface Entrant {
  name: string;
  program: Program;
  options: object;
}

export const suite: Suite = async (bench) => {
  const checkpoint = await locateCheckpoint({ model: DEFAULT_MODEL.name });
  const { layers } = readConfig(checkpoint);
  const [seed, pool] = await Promise.all([readSplit(bench, "seed"), readSplit(bench, "pool")]);
  const common = { folder: checkpoint.dir, seed: await share(bench, "seed", seed) };
  // Each run has sentences of its own, so that none is ever found in a cache.
  const portions = (name: string, sentences: typeof seed, size: number) =>
    Promise.all(
      Array.from({ length: bench.runs }, (_, run) =>
        share(bench, `${name}-${run}`, sentences.slice(run * size, (run + 1) * size)),
      ),
    );
  const warmUp = await share(bench, "warm-up", pool.slice(-4 * bench.cores));

  const baselines = (every: number): Entrant[] => [
    { name: "PyTorch, per instance", program: peerProgram("dmbert.py"), options: { ...common, every } },
    { name: "PyTorch, shared", program: peerProgram("dmbert.py"), options: common },
  ];
  const [onnx, native] = await Promise.all(
    (["onnx", "native"] as const).map((kind) =>
      ourProgramOn(kind, new URL("../dmbert/ours.ts", import.meta.url), bench.log),
    ),
  );
  if (!onnx) throw new UserError("This suite needs ONNX Runtime.");
  const ours = (name: string, settings: Partial<Settings>, { program } = onnx): Entrant => ({
    name: `EventSieve, ${name}`,
    program,
    options: {
      ...common,
      settings: { model: checkpoint.model, revision: checkpoint.revision, preset: "paper", ...settings },
    },
  });

  const [scored, trained] = [SCORED_SENTENCES, TRAINED_SENTENCES].map((all) => Math.ceil(bench.size * all));
  const scoring = await compare(bench, "score", warmUp, await portions("scored", pool, scored), [
    ...baselines(EVERY.score),
    ours("dmbert, fp32", { encoder: "dmbert" }),
    ours("dmbert-frozen, fp32", { encoder: "dmbert-frozen", layers }),
    ours("dmbert-frozen, int8 and fewer layers (the default)", {
      encoder: "dmbert-frozen",
      arithmetic: "int8",
    }),
  ]);
  const training = await compare(bench, "train", warmUp, await portions("trained", seed, trained), [
    ...baselines(EVERY.train),
    ...[onnx, native].flatMap((own) =>
      own ? ours(`dmbert, ${own.engine}`, { encoder: "dmbert" }, own) : [],
    ),
  ]);
  return [
    "## DMBERT speed",
    `${checkpoint.model} with all ${layers} layers unless a row says otherwise; the median of ${bench.runs}. ` +
      `Every word is pooled and classified. A run scores ${scored} sentences that no cache has seen, ` +
      `or fine-tunes for one epoch on ${trained}. The per-instance baseline's rate is taken on an even ` +
      "sample of the same instances. Loading the model is not timed, except in EventSieve's fine-tuning.",
    scoring,
    training,
  ].join("\n\n");
};

/** Scoring has one process a core; training has every core as threads of one process. */
async function compare(
  bench: Bench,
  handler: "score" | "train",
  warmUp: string,
  runs: string[],
  entrants: Entrant[],
) {
  const cores =
    handler === "score" ? { processes: bench.cores, threads: 1 } : { processes: 1, threads: bench.cores };
  const rows = [];
  for (const { name, program, options } of entrants) {
    bench.log(`${name}: ${handler}`);
    const rates: number[] = [];
    let peak = 0;
    await withContender(program, cores, async (contender) => {
      await contender.call("load", options);
      if (handler === "score") await contender.call(handler, { sentences: warmUp });
      for (const sentences of runs) {
        const { results, seconds, peakBytes } = await contender.call<number>(handler, { sentences });
        rates.push(results.reduce((sum, count) => sum + count) / seconds);
        peak = peakBytes;
      }
    });
    const rate = rates.sort((a, b) => b - a)[Math.floor(rates.length / 2)];
    rows.push({ name, rate, peakBytes: peak, spread: (rates[0] - rates[rates.length - 1]) / rate });
  }
  return rateTable(handler === "score" ? "Scoring" : "Fine-tuning", rows);
}
