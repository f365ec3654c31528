import { rm } from "node:fs/promises";
import { hasRawText } from "@/lib/distant/noisy-data";
import { canTrain, isCleaningDue, requireLabels, withStandInSeed } from "@/lib/distant/stand-in";
import type { IterationSettings } from "@/lib/iterations/iteration";
import { currentIteration } from "@/lib/iterations/iterations";
import { iterateJob } from "@/lib/iterations/jobs";
import { beginIteration, discardCandidates, finishedByJob, forgetUnfinished } from "@/lib/iterations/record";
import { missingLabels } from "@/lib/iterations/sentences";
import { takeSnapshot } from "@/lib/iterations/snapshot";
import { filePath } from "@/lib/jobs/files";
import { pinModel } from "@/lib/ml/bert/pin";
import { pruneStaleCaches } from "@/lib/storage/prune";
import { handler, type HandlerContext } from "../handler";
import { runCleaning } from "./distant/clean";
import { conclude } from "./iteration/conclude";
import { discover } from "./iteration/discover";
import { fit } from "./iteration/fit";
import { fitStudent } from "./iteration/student";
import { setUp } from "./iteration/workbench";

const NO_CORPUS = "There is no corpus, so there was nothing to discover; import raw text as the corpus.";
const NO_MATCH =
  "No corpus sentence holds a known trigger; check that seed and corpus are in the same language.";
const NO_DEV = "There is no dev set, so the seed was used out of fold in its place.";
const NO_LABELS =
  "There is no dev set and no seed, so any held-out F1 here is agreement with the cleaned labels, and not with people's.";

export const iterate = handler({
  kind: iterateJob,
  async run(context, { iterations, onlyCleans, ...chosen }) {
    await forgetUnfinished(context);
    pruneStaleCaches(context);
    const pinned = await pinModel(chosen, (stage, done) => context.progress(stage, done, 1), context.signal);
    const { db, projectId } = context;
    const settings = { ...chosen, ...pinned };
    if (finishedByJob(context).length === 0 && (onlyCleans || isCleaningDue(db, projectId)))
      await runCleaning(context, settings);
    const [first] = finishedByJob(context);
    const goesOn =
      !first?.report?.cleaning || (!onlyCleans && hasRawText(db, projectId) && canTrain(db, projectId));
    return runIterations(context, settings, goesOn ? iterations : 0);
  },
  abandon: async (context) => void (await discardCandidates(context)),
});

/** Iterates until this job has done `iterations` or another would not help, and returns their numbers. */
export async function runIterations(
  context: HandlerContext,
  settings: IterationSettings,
  iterations: number,
) {
  for (;;) {
    const finished = finishedByJob(context);
    const reports = finished.map(({ report }) => report).filter((report) => !report?.cleaning);
    const last = reports.at(-1);
    const discoveries = reports.filter((report) => report?.discovery).length;
    // With nothing added to R, another iteration would only repeat the last.
    const isStuck = last?.notes.includes(NO_CORPUS) || last?.discovery?.promoted === 0;
    if (discoveries >= iterations || isStuck) return finished.map(({ number }) => number);
    await runIteration(context, settings);
  }
}

/** A project's first iteration only pretrains; the later ones also discover, rank, promote and retrain. */
async function runIteration(context: HandlerContext, settings: IterationSettings): Promise<void> {
  requireLabels(context.db, context.projectId);
  const parent = currentIteration(context.db, context.projectId);
  const { id, number } = await beginIteration(context, settings);
  const data = await withStandInSeed(context, await takeSnapshot(context, settings.seed));
  const hasCorpus = data.shards.length > 0;
  const bench = await setUp(context, settings, data, number);
  // Iteration 0 trains the gate's folds too: they keep the other cores busy, and iteration 1 finds them in the cache.
  const fits = [await fit(bench, data, { number, stage: "training", forGate: hasCorpus })];

  const found =
    parent && hasCorpus
      ? await discover(bench, data, fits[0], { id, target: settings.targetPrecision })
      : undefined;
  if (found?.discovery.candidates && settings.preset !== "paper")
    fits.push(await fitStudent(bench, fits[0], found.teaching, number));
  else if (found?.discovery.promoted) {
    const grown = await withStandInSeed(context, await takeSnapshot(context, settings.seed, id), id);
    fits.push(await fit(bench, grown, { number, stage: "retraining", forGate: false }));
  }
  if (found?.discovery.promoted)
    for (const file of found.files) await rm(filePath(context.dir, file), { force: true });

  bench.stage("evaluating", 1);
  await conclude(bench, { id, parent }, data, {
    fits,
    found,
    notes: [hasCorpus ? [] : NO_CORPUS, found?.discovery.discovered === 0 ? NO_MATCH : []].flat(),
    withoutDev: missingLabels(context.db, context.projectId) ? NO_LABELS : NO_DEV,
  });
}
