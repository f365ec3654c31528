import { createHash } from "node:crypto";
import { noisySentences, requireNoisyLabels } from "@/lib/distant/noisy-data";
import type { IterationSettings } from "@/lib/iterations/iteration";
import { currentIteration } from "@/lib/iterations/iterations";
import { beginIteration } from "@/lib/iterations/record";
import { takeSnapshot } from "@/lib/iterations/snapshot";
import { isOnlyPromoted } from "@/lib/ml/sentence";
import { bestThreshold } from "@/lib/stats/trigger-scores";
import type { HandlerContext } from "../../handler";
import { conclude } from "../iteration/conclude";
import { compare, evaluate } from "../iteration/fit";
import { untunedModel } from "../iteration/model";
import { setUp } from "../iteration/workbench";
import { chooseJudge } from "./judge";
import { promoteNoisy } from "./promote";
import { refineJudge } from "./train";

const UNMEASURED = "The precision of the cleaned labels is unmeasured";
const NO_DEV = `${UNMEASURED}: there is no dev set, and errors that their labeller always makes look right to the model. Draw an audit.`;
const NO_GATE = `${UNMEASURED}: the paper's form has no gate. Draw an audit.`;

/** An iteration whose candidates are the noisy labels: pretrain, split into R and U, and train adversarially. */
export async function runCleaning(context: HandlerContext, settings: IterationSettings): Promise<void> {
  const { db, projectId } = context;
  requireNoisyLabels(db, projectId);
  const parent = currentIteration(db, projectId);
  const { id, number } = await beginIteration(context, settings);
  const snapshot = await takeSnapshot(context, settings.seed);
  const data = {
    noisy: await noisySentences(context, snapshot),
    seed: snapshot.reliable.filter((sentence) => !isOnlyPromoted(sentence)),
    dev: snapshot.dev,
  };
  const bench = await setUp(context, settings, snapshot, number);
  const judge = await chooseJudge(bench, data);
  const { model: trained, noise } = await refineJudge(bench, data, judge, "adv");
  const found = await promoteNoisy(
    bench,
    snapshot,
    { judge, noise },
    { id, target: settings.targetPrecision },
  );

  bench.stage("evaluating", 1);
  const untuned = untunedModel(bench, trained, number);
  const tuned = { ...untuned, threshold: bestThreshold(await compare(bench, untuned, data.dev)) };
  const fit = { main: { model: tuned }, heldOutF1: (await evaluate(bench, tuned, data.dev))?.f1 ?? null };
  const hash = createHash("sha256")
    .update(snapshot.hash)
    .update(JSON.stringify(data.noisy.map(({ labels }) => labels)))
    .digest("hex");
  const notes = found.isMeasured ? [] : [settings.preset === "paper" ? NO_GATE : NO_DEV];
  await conclude(bench, { id, parent }, { ...snapshot, hash }, { fits: [fit], found, notes });
}
