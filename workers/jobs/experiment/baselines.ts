import type { Model } from "@/lib/iterations/iteration";
import type { Recipe } from "@/lib/ml/encoders/encoder";
import { countWords, type Sentence } from "@/lib/ml/sentence";
import { seededRandom } from "@/lib/stats/random";
import { Reservoir } from "@/lib/stats/reservoir";
import { PROMOTED_SENTENCES } from "@/lib/iterations/snapshot";
import { fit } from "../iteration/fit";
import { labelSentences } from "../label-sentences";
import type { Run } from "./run";

/** The other methods train on more sentences, so the seed gets the chance of as many steps. */
export const LONGER = [2, 4];
export const CONFIDENT = 0.9;

export interface Fitted {
  model: Model;
  /** Undefined for the encoder's own choice. */
  epochs?: number;
  heldOutF1: number;
}

async function fitFor(
  { bench, data }: Run,
  epochs: number | undefined,
  added: Sentence[] = [],
): Promise<Fitted> {
  const { main, heldOutF1 } = await fit(
    { ...bench, settings: { ...bench.settings, epochs } },
    { ...data, reliable: [...data.reliable, ...added] },
    { number: 0, stage: "training", forGate: false },
  );
  return { model: main.model, epochs, heldOutF1: heldOutF1 ?? 0 };
}

/** The model of iteration 0, and the same trained for longer. */
export async function seedOnlyModels(run: Run): Promise<Fitted[]> {
  const { bench, data } = run;
  const { encoder, epochs } = bench.settings;
  const recipe = await bench.context.runTask("recipe", { encoder, words: countWords(data.reliable) });
  const usual = epochs ?? (await bench.read<Recipe>(recipe)).epochs;
  return Promise.all([epochs, ...LONGER.map((times) => times * usual)].map((own) => fitFor(run, own)));
}

export async function bestSeedOnly(run: Run): Promise<Fitted> {
  return (await seedOnlyModels(run)).reduce((best, next) => (next.heldOutF1 > best.heldOutF1 ? next : best));
}

/** Adds what the seed-only model predicts confidently, as hard labels, and trains again. */
export async function selfTrained(run: Run): Promise<Model> {
  const { bench, data, settings } = run;
  const { model, epochs } = await bestSeedOnly(run);
  const teacher = { ...model, threshold: Math.max(model.threshold, CONFIDENT) };
  const added = new Reservoir<Sentence>(PROMOTED_SENTENCES, seededRandom(settings.seed, "self-training"));
  const show = bench.stage("labelling the corpus", data.shards.length);
  for (const [step, { file }] of data.shards.entries()) {
    const sentences = await bench.read<Sentence[]>(file);
    const predictions = await labelSentences(bench.context, teacher, sentences);
    sentences.forEach((sentence, index) => {
      const labels = predictions[index].map(({ start, end, type }) => ({ start, end, type, promoted: true }));
      if (labels.length > 0) added.offer({ ...sentence, labels });
    });
    show(step, 1);
  }
  return (await fitFor(run, epochs, added.items)).model;
}
