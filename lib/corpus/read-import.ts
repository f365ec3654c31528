import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { eq } from "drizzle-orm";
import { sentences } from "@/db/schema/corpus";
import { UserError } from "@/lib/errors";
import { emptyReport, readDatasetWith } from "@/lib/formats/read";
import type { Assembler } from "@/lib/formats/reading/assemble-record";
import type { JobContext } from "@/lib/jobs/context";
import { writeInBatches } from "@/lib/jobs/batches";
import type { ImportOptions, StoredReport } from "./import-kind";
import { rejectedRecordsPath } from "./imports";
import type { SentenceRow } from "./sentence-row";
import { chooseHeldOut, type StoredDocument } from "./splits";
import { DocumentStore } from "./store-documents";

const REJECTIONS_SHOWN = 20;

/** Moves documents out of the seed, and counts their sentences by role. */
async function holdOut(context: JobContext, stored: StoredDocument[], options: ImportOptions) {
  const { heldOut, byName } = chooseHeldOut(stored, options);
  const moved = { dev: 0, test: 0 };
  await writeInBatches(context, heldOut, ({ document, role }) => {
    context.db.update(sentences).set({ role }).where(eq(sentences.documentId, document.id)).run();
    moved[role] += document.sentences;
  });
  return { moved, byName };
}

/** Streams the files into the rows of an unfinished import. One that was cut short gets those that it lacks. */
export async function readImport(
  context: JobContext,
  importId: number,
  paths: string[],
  options: ImportOptions,
  assembler: Assembler<SentenceRow>,
): Promise<StoredReport> {
  const role = options.as === "split" ? "seed" : options.as;
  const store = new DocumentStore(context, importId, role);
  const read = emptyReport();
  const stored: StoredDocument[] = [];
  const firstRejected: StoredReport["firstRejected"] = [];
  const rejectedPath = rejectedRecordsPath(context.dir, importId);
  mkdirSync(dirname(rejectedPath), { recursive: true });
  rmSync(rejectedPath, { force: true });

  const reading = { ...options, ignoreLabels: role === "corpus" };
  for await (const item of readDatasetWith(assembler, paths, reading, read)) {
    context.progress("Reading", read.bytesRead, read.bytesTotal);
    if ("rejected" in item) {
      const { file, line, cause } = item.rejected;
      if (firstRejected.length < REJECTIONS_SHOWN) firstRejected.push({ file, line, cause });
      appendFileSync(rejectedPath, `${JSON.stringify(item.rejected)}\n`);
      await context.breathe();
      continue;
    }
    const { document, file, split } = item;
    const about = {
      externalId: document.id,
      sentences: document.sentences.length,
      split,
      file,
    };
    await store.add(document, role === "seed" ? (id) => stored.push({ id, ...about }) : undefined);
  }
  await store.flush();

  if (store.outcomes.partial === read.sentences && store.triggers + store.outcomes.negative === 0) {
    throw new UserError(`No labels were found, so this cannot be ${role} data; import raw text as corpus.`);
  }
  const { moved, byName } = await holdOut(context, stored, options);
  const movedInAll = moved.dev + moved.test;
  const { "no-event": withoutEvent = 0, ...readOutcomes } = read.outcomes;
  return {
    files: read.files,
    formats: read.formats,
    documents: read.documents,
    sentences: read.sentences,
    roles: {
      [role]: read.sentences - movedInAll,
      ...Object.fromEntries(Object.entries(moved).filter(([, count]) => count > 0)),
    },
    triggers: store.triggers,
    rejected: read.rejected,
    firstRejected,
    outcomes: {
      ...readOutcomes,
      ...store.outcomes,
      "no-event": role === "corpus" ? 0 : withoutEvent,
      "split-named": byName ? movedInAll : 0,
    },
  };
}
