import { cellText, overSeeds } from "@/lib/experiments/cells";
import { assess, GAME_EVIDENCE } from "@/lib/ml/adversarial/assess";
import { playGame } from "@/lib/ml/adversarial/game";
import { dispose, saveDetector } from "@/lib/ml/detector/detector";
import { collectTriggers, indexTriggers } from "@/lib/ml/discovery";
import { loadEngine } from "@/lib/ml/engines/load-engine";
import { calibrate } from "@/lib/ml/promotion/calibration";
import type { Trial } from "@/lib/ml/promotion/candidate";
import { judge, splitFolds } from "@/lib/ml/promotion/folds";
import { Settings } from "@/lib/ml/settings";
import { trainDetector } from "@/lib/ml/train";
import { depthAtPrecision, microAuc } from "@/lib/stats/precision-recall";
import { unlabelled } from "@/test/toy-events";
import { FOLDS } from "@/workers/jobs/iteration/fit";
import { readSplit } from "../sentences";
import type { Suite } from "../suite";
import { table } from "../table";

/** Near where tuning puts the threshold. */
const CANDIDATE_FROM = 0.3;

function calibrated(trials: Trial[], keeps: (evidence: number) => boolean): number[] {
  const own = trials.map((trial) => ({
    ...trial,
    evidence: trial.evidence.filter((_, index) => keeps(index)),
  }));
  return own.map(calibrate(own, []).heldOutScore);
}

const RANKINGS: Record<string, (trials: Trial[]) => number[]> = {
  "The detector's confidence": (trials) => trials.map(({ probability }) => probability),
  "The generator's f(x) alone": (trials) => trials.map(({ recommendation }) => recommendation),
  "Confidence and the game": (trials) =>
    calibrated(trials, (index) => index === 0 || GAME_EVIDENCE.includes(index)),
  "All but the game": (trials) => calibrated(trials, (index) => !GAME_EVIDENCE.includes(index)),
  "All: the default": (trials) => calibrated(trials, () => true),
};

/** Ranks the gate's held-out candidates by parts of the generator's evidence, with the default encoder. */
export const suite: Suite = async (bench) => {
  await loadEngine();
  const [seed, pool] = [await readSplit(bench, "seed"), await readSplit(bench, "pool")];
  const dev = (await readSplit(bench, "dev")).map((own) => ({ ...own, id: own.id + seed.length }));
  const resources = { cacheDir: bench.scratch };
  const runs: Trial[][] = [];
  for (let run = 1; run <= bench.runs; run++) {
    bench.log(`random seed ${run}`);
    const trials: Trial[] = [];
    for (const { training, heldOut } of [{ training: seed, heldOut: dev }, ...splitFolds(seed, FOLDS, run)]) {
      const detector = await trainDetector(training, {
        ...resources,
        settings: Settings.parse({ seed: run }),
      });
      const saved = await saveDetector(detector).finally(() => dispose(detector));
      const players = await playGame(saved, training, unlabelled(pool), resources);
      const triggers = indexTriggers(collectTriggers(training).values());
      const found = await assess(players, unlabelled(heldOut), {
        ...resources,
        triggers,
        threshold: CANDIDATE_FROM,
      });
      trials.push(...judge(found, heldOut, new Set(heldOut.map(({ id }) => id))).trials);
    }
    runs.push(trials);
  }

  const rows = Object.entries(RANKINGS).map(([name, score]) => {
    const ranked = runs.map((trials) =>
      score(trials).map((probability, index) => {
        const { start, end, type, right } = trials[index];
        return { gold: right ? [{ start, end, type }] : [], predicted: [{ start, end, type, probability }] };
      }),
    );
    const mean = (values: number[], digits: number) => cellText(overSeeds(values), { header: "", digits });
    return {
      "Ranked by": name,
      "Average precision": mean(
        ranked.map((own) => 100 * microAuc(own)),
        1,
      ),
      "Candidates at 90%": mean(
        ranked.map((own) => depthAtPrecision(own, 0.9)),
        0,
      ),
    };
  });
  return [
    "## What the generator's evidence adds",
    `Dev and the seed out of fold, about ${runs[0].length} candidates. Means of ${bench.runs} random seeds ± standard deviation.`,
    table(rows),
  ].join("\n\n");
};
