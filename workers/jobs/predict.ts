import { rename, rm } from "node:fs/promises";
import { statedLanguage } from "@/lib/corpus/imports";
import { fromRow, type SentenceRow } from "@/lib/corpus/sentence-row";
import { messageOf, UserError } from "@/lib/errors";
import { type Document, wordsOf } from "@/lib/formats/document";
import { emptyReport, readDatasetWith, type Rejected } from "@/lib/formats/read";
import { writeTextEe } from "@/lib/formats/write";
import type { Model } from "@/lib/iterations/iteration";
import { modelOf } from "@/lib/iterations/iterations";
import { predictJob } from "@/lib/iterations/jobs";
import { SHARD_SENTENCES } from "@/lib/iterations/snapshot";
import { getProject } from "@/lib/projects/projects";
import { handler, type HandlerContext } from "../handler";
import { inOrder } from "./in-order";
import { labelSentences } from "./label-sentences";
import { poolAssembler } from "./pool-assembler";

const REJECTED_SHOWN = 10;

export const predict = handler({
  kind: predictJob,
  async run(context, { path, out, iteration }) {
    const { model } = modelOf(context.db, context.projectId, iteration);
    const lang = statedLanguage(getProject(context.db, context.projectId));
    const report = emptyReport();
    const firstRejected: Rejected[] = [];

    async function* shards() {
      let waiting: Document<SentenceRow>[] = [];
      let size = 0;
      const assembler = poolAssembler(context);
      for await (const item of readDatasetWith(assembler, [path], { ignoreLabels: true, lang }, report)) {
        context.progress("Predicting", report.bytesRead, report.bytesTotal);
        if ("rejected" in item) {
          if (firstRejected.length < REJECTED_SHOWN) firstRejected.push(item.rejected);
          continue;
        }
        const { length } = item.document.sentences;
        if (size > 0 && size + length > SHARD_SENTENCES) {
          await context.breathe();
          yield waiting;
          [waiting, size] = [[], 0];
        }
        waiting.push(item.document);
        size += length;
      }
      yield waiting;
    }

    async function* labelled() {
      const slots = () => context.taskSlots("label");
      const label = (shard: Document<SentenceRow>[], part: number) =>
        withPredictions(context, model, shard, part);
      for await (const documents of inOrder(shards(), slots, label)) yield* documents;
    }

    // A job that runs again writes the draft anew, from the shards that its tasks have finished already.
    // The file appears only when it is whole, so a failure leaves an earlier one as it was.
    const draft = `${out}.${context.jobId}.draft`;
    try {
      const { sentences, triggers } = await writeTextEe(labelled(), draft);
      await rename(draft, out);
      return { iteration, out, sentences, triggers, rejected: report.rejected, firstRejected };
    } catch (error) {
      const isAboutOutput = (error as NodeJS.ErrnoException).path === draft;
      throw isAboutOutput ? new UserError(`Cannot write ${out}: ${messageOf(error)}.`) : error;
    } finally {
      await rm(draft, { force: true }).catch(() => {});
    }
  },
});

async function withPredictions(
  context: HandlerContext,
  model: Model,
  shard: Document<SentenceRow>[],
  part: number,
): Promise<Document[]> {
  const documents = shard.map((document) => ({ ...document, sentences: document.sentences.map(fromRow) }));
  const text = documents.flatMap(({ sentences }) =>
    sentences.map((own) => ({ words: wordsOf(own), lemmas: own.lemmas })),
  );
  const predictions = await labelSentences(context, model, text, { part });
  let next = 0;
  return documents.map((document) => ({
    ...document,
    sentences: document.sentences.map(({ negatives, partial, ...sentence }) => ({
      ...sentence,
      triggers: predictions[next++].map(({ start, end, type, probability }) => ({
        start,
        end,
        type,
        score: probability,
      })),
    })),
  }));
}
