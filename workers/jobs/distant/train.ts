import type { DistantMethod } from "@/lib/ml/distant/methods";
import { isReliable, opinionsOn } from "@/lib/ml/distant/opinions";
import type { Material } from "@/lib/ml/distant/refine";
import { bestOfEachBag, corrected, doubtedAsNA, reliableOnly, revise } from "@/lib/ml/distant/revise";
import { seededRandom, shuffle } from "@/lib/stats/random";
import type { TrainedModel } from "../iteration/model";
import type { Workbench } from "../iteration/workbench";
import {
  chooseJudge,
  type DistantData,
  type Judge,
  noiseSeenBy,
  noisyJudge,
  trainOn,
  weighAll,
} from "./judge";

/** Trains one of the models of the paper's Table 2. It writes nothing to the project, and methods share their tasks. */
export async function trainDistant(
  bench: Workbench,
  data: DistantData,
  method: DistantMethod,
): Promise<TrainedModel> {
  if (method === "basic") return (await noisyJudge(bench, data)).model;
  const judge = await (method === "mil" ? noisyJudge : chooseJudge)(bench, data);
  return (await refineJudge(bench, data, judge, method)).model;
}

/** Splits the noisy labels by the judge's opinion, and trains a model on the result. */
export async function refineJudge(
  bench: Workbench,
  { noisy, seed }: DistantData,
  judge: Judge,
  method: "mil" | "na" | "adv",
) {
  const { context, settings, vectors } = bench;
  bench.stage("splitting into R and U", 1);
  const weighed = await weighAll(bench, judge, noisy);
  const noise = noiseSeenBy(bench, judge, noisy, weighed);
  const opinions = noisy.map((sentence, row) => opinionsOn(sentence, weighed[row], noise));
  const revision =
    method === "mil"
      ? bestOfEachBag(opinions, settings.seed)
      : { na: doubtedAsNA, adv: settings.preset === "paper" ? reliableOnly : corrected }[method];
  const doubted = noisy.flatMap((sentence, row) => {
    const labels = opinions[row]
      .filter((opinion) => !isReliable(opinion))
      .flatMap(({ start, end, said }) =>
        said && judge.model.types.includes(said) ? { start, end, type: said } : [],
      );
    return method === "adv" && labels.length > 0 ? { ...sentence, labels } : [];
  });
  const material: Material = {
    seed,
    revised: noisy.map((own, row) => revise(own, opinions[row], revision, judge.counted.has(own.id))),
    doubted: shuffle(doubted, seededRandom(settings.seed, "doubted")),
  };
  // The seed's own model has learned the seed by heart, and further passes teach it nothing.
  const start =
    judge.counted.size > 0 ? judge.model : await trainOn(bench, seed, "training a student", material.revised);
  const show = bench.stage(
    method === "adv" ? "adversarial training" : `training +${method.toUpperCase()}`,
    1,
  );
  const input = { model: start.file, material: await bench.store(material), vectors };
  const file = await context.runTask("refine", input, (done) => show(0, done));
  return { model: { ...start, file }, noise };
}
