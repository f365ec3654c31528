import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { UserError } from "@/lib/errors";
import { type Document, wordsOf } from "@/lib/formats/document";
import { readDataset } from "@/lib/formats/read";
import type { Sentence } from "@/lib/ml/sentence";
import { splitFile } from "./command-line";
import type { Bench } from "./suite";

/** A file in any format that EventSieve reads. A record left out would change the figures, so it is an error. */
export async function documentsIn(file: string): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const item of readDataset([file])) {
    if ("rejected" in item)
      throw new UserError(`${file}, line ${item.rejected.line}: ${item.rejected.cause}`);
    documents.push(item.document);
  }
  return documents;
}

/** A file such as seed.jsonl.gz, from the data folder's `maven` folder or else from the data folder itself. */
export async function readSplit({ data }: Bench, split: "seed" | "dev" | "pool"): Promise<Sentence[]> {
  const maven = path.join(data, "maven");
  const documents = await documentsIn(splitFile(existsSync(maven) ? maven : data, split));
  return documents
    .flatMap(({ sentences }) => sentences)
    .map((sentence, id) => ({
      id,
      words: wordsOf(sentence),
      lemmas: sentence.lemmas,
      labels: sentence.triggers.map(({ start, end, type }) => ({ start, end, type })),
      complete: true,
    }));
}

/** Puts sentences where contenders in any language can read them. */
export async function share(
  { scratch }: Bench,
  name: string,
  sentences: readonly Sentence[],
): Promise<string> {
  const file = path.join(scratch, `${name}.json`);
  await writeFile(file, JSON.stringify(sentences));
  return file;
}
