import { rm } from "node:fs/promises";
import { readArtifact } from "@/lib/iterations/artifacts";
import type { Model } from "@/lib/iterations/iteration";
import { inShards, storeArtifact } from "@/lib/iterations/snapshot";
import { filePath } from "@/lib/jobs/files";
import { keepUntilJobEnds } from "@/lib/jobs/scratch-files";
import type { Prediction } from "@/lib/ml/predict";
import type { Sentence } from "@/lib/ml/sentence";
import { typeNamesById } from "@/lib/projects/event-types";
import type { HandlerContext } from "../handler";

type Text = Pick<Sentence, "words" | "lemmas">;

/**
 * Each sentence's predictions at the model's threshold, with event types under the names that they have now.
 * A job that streams its text numbers each `part`, so that the text need not stay on disk beside its result.
 */
export async function labelSentences(
  context: HandlerContext,
  model: Model,
  sentences: readonly Text[],
  { task = "label", part }: { task?: "label" | "label-warm"; part?: number } = {},
) {
  async function labelShard(shard: Text[]): Promise<Prediction[][]> {
    // With the ids of the job and its part in it, nothing else can be using a file when it is removed.
    const bare = shard.map(({ words, lemmas }): Sentence & { part?: number } => ({
      id: context.jobId,
      part,
      words,
      lemmas,
      labels: [],
      complete: false,
    }));
    const text = await storeArtifact(context, bare);
    await keepUntilJobEnds(context, text);
    const file = await context.runTask(task, {
      model: model.file,
      vectors: model.vectors,
      sentences: text,
    });
    await keepUntilJobEnds(context, file);
    if (part !== undefined) await rm(filePath(context.dir, text), { force: true });
    return readArtifact(filePath(context.dir, file));
  }
  const shards = await Promise.all(inShards(sentences).map(labelShard));

  const names = typeNamesById(context.db, context.projectId);
  const nameNow = new Map(model.types.map(({ id, name }) => [name, names.get(id)]));
  const renamed = (guesses: Prediction["alternatives"]) =>
    guesses.map((own) => ({ ...own, type: nameNow.get(own.type) ?? own.type }));
  return shards.flat().map((own) =>
    own.flatMap((prediction) => {
      const type = nameNow.get(prediction.type);
      return type !== undefined && prediction.probability >= model.threshold
        ? [{ ...prediction, type, alternatives: renamed(prediction.alternatives) }]
        : [];
    }),
  );
}
