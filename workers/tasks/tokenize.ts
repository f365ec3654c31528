import { readFile, writeFile } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import { type SentenceRow, toRow } from "@/lib/corpus/sentence-row";
import {
  assembleRecord,
  type RecordResult,
  type RecordSettings,
} from "@/lib/formats/reading/assemble-record";
import type { FileId } from "@/lib/jobs/files";
import type { Task } from "../task";

export type RecordShard = Parameters<typeof assembleRecord>[0][];

export function tokenizeShard(records: RecordShard, settings: RecordSettings): RecordResult<SentenceRow>[] {
  return records.map((record) => assembleRecord(record, settings, toRow));
}

/** Splits a shard of records into sentences and tokens. */
export const tokenize: Task<{ shard: FileId; settings: RecordSettings }> = {
  async run({ shard, settings }, { pathOf, outputPath }) {
    const { records }: { records: RecordShard } = deserialize(await readFile(pathOf(shard)));
    // As JSON, the columns that are JSON already would be escaped and unescaped.
    await writeFile(outputPath, serialize(tokenizeShard(records, settings)));
  },
};
