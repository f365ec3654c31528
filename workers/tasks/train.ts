import { rm } from "node:fs/promises";
import { readArtifact, writeArtifact } from "@/lib/iterations/artifacts";
import { type FileId, idOfRecipe } from "@/lib/jobs/files";
import { recipeOf } from "@/lib/jobs/task-id";
import { dispose, saveDetector } from "@/lib/ml/detector/detector";
import { loadEngine } from "@/lib/ml/engines/load-engine";
import type { Sentence } from "@/lib/ml/sentence";
import type { Settings } from "@/lib/ml/settings";
import { trainDetector } from "@/lib/ml/train";
import { modelTask } from "./model-task";

interface Input {
  settings: Settings;
  reliable: FileId;
  unreliable?: FileId;
  vectors?: FileId;
}

export interface Trained {
  types: string[];
  revision?: string;
}

/** Of the progress bar, for an encoder that has to prepare its sentences. */
const PREPARING_SHARE = 0.5;

/** Saving an epoch of a fine-tuned transformer takes seconds, and a quick training is never worth it. */
const SAVE_AFTER_MS = 30_000;

/** Trains a detector on R, or a student on R and U, and reports the share done. */
export const train = modelTask<Input, number>(async (input, { pathOf, outputPath, report }, resources) => {
  const { settings, reliable, unreliable } = input;
  const file = pathOf(idOfRecipe(recipeOf("train, last epoch", input, (await loadEngine()).name)));
  const sentences = await readArtifact<Sentence[]>(pathOf(reliable));
  let prepared = 0;
  const detector = await trainDetector(sentences, {
    ...resources,
    settings,
    unreliable: unreliable ? await readArtifact<Sentence[]>(pathOf(unreliable)) : [],
    savePoint: { file, afterMs: SAVE_AFTER_MS },
    onPreparing: (done) => report((prepared = done * PREPARING_SHARE)),
    onStep: (done) => report(prepared + done * (1 - prepared)),
  });
  const saved = await saveDetector(detector).finally(() => dispose(detector));
  const summary: Trained = { types: saved.types, revision: saved.revision };
  await writeArtifact(outputPath, summary, saved);
  await rm(file, { force: true });
});
