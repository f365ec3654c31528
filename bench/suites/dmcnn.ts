import path from "node:path";
import { countWords } from "@/lib/ml/sentence";
import { medianOf, type Timed, withContender } from "../contender";
import { DIMENSIONS, type Entrant, listEntrants, prepareData } from "../dmcnn/setting";
import { type Rate, rateTable } from "../rate-table";
import { share } from "../sentences";
import type { Bench, Suite } from "../suite";
import { megabytes, rounded, table } from "../table";

const EPOCHS = 3;
/** The per-instance baseline builds no tables, so less work gives the same rate: one epoch, and part of the pool. */
const PER_INSTANCE = { epochs: 1, poolShare: 1 / 8 };

interface Work {
  epochs: number;
  seed: string;
  pool: string;
  vectors: string;
}

export const suite: Suite = async (bench) => {
  const { seed, pool, vectors } = await prepareData(bench);
  const work = {
    epochs: EPOCHS,
    seed: await share(bench, "seed", seed),
    pool: await share(bench, "pool", pool),
    vectors,
  };
  const part = pool.slice(0, Math.ceil(pool.length * PER_INSTANCE.poolShare));
  const lessWork = { ...work, epochs: PER_INSTANCE.epochs, pool: await share(bench, "part", part) };

  const rows: (Entrant & { training: Rate; scoring: Rate })[] = [];
  for (const [index, entrant] of (await listEntrants(bench)).entries()) {
    bench.log([entrant.name, entrant.preset].filter(Boolean).join(", "));
    rows.push({ ...entrant, ...(await measure(bench, entrant, index === 0 ? lessWork : work)) });
  }

  const alike = rows.filter(({ preset }) => preset !== "default");
  const compared = (stage: "training" | "scoring", title: string) =>
    rateTable(
      title,
      alike.map((row) => ({ name: row.name, ...row[stage] })),
    );
  const screened = rows
    .filter(({ preset }) => preset === "default")
    .map(({ name, training, scoring }) => ({
      "Default preset": name,
      "Training, words/s": rounded(training.rate),
      "Scoring, words/s": rounded(scoring.rate),
      "Peak memory, scoring": megabytes(scoring.peakBytes),
    }));
  const classes = new Set(seed.flatMap(({ labels }) => labels.map(({ type }) => type))).size + 1;
  return [
    "## DMCNN speed",
    `Training on ${countWords(seed)} words and scoring ${countWords(pool)}, with ${classes} classes and ` +
      `${DIMENSIONS}-d vectors; the median of ${bench.runs}. Every word is an instance that is pooled and classified ` +
      "(`--preset paper`).",
    compared("training", "Training"),
    compared("scoring", "Scoring"),
    "By default a screen reads every word and only its survivors are classified. The baselines have no screen.",
    table(screened),
  ].join("\n\n");
};

/** Training has every core as threads of one process; scoring has one process a core. */
async function measure({ cores, runs, scratch }: Bench, { program, preset }: Entrant, work: Work) {
  const { epochs, seed, pool, vectors } = work;
  const file = path.join(scratch, "dmcnn.model");
  const training = await withContender(program, { processes: 1, threads: cores }, async (trainer) => {
    await trainer.call("load", { sentences: seed, vectors });
    const median = await medianOf(runs, () => trainer.call<number>("train", { epochs, preset }));
    await trainer.call("save", { file });
    return median;
  });
  const scoring = await withContender(program, { processes: cores, threads: 1 }, async (scorers) => {
    await scorers.call("load", { sentences: pool, vectors });
    return medianOf(runs, () => scorers.call<number>("score", { file }));
  });
  return { training: rateOf(training), scoring: rateOf(scoring) };
}

function rateOf({ results, seconds, spread, peakBytes }: Timed<number> & { spread: number }): Rate {
  return { rate: results.reduce((sum, count) => sum + count) / seconds, spread, peakBytes };
}
