import { readFile, rm, writeFile } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import type { SentenceRow } from "@/lib/corpus/sentence-row";
import type {
  AssembledItem,
  Assembler,
  RecordResult,
  RecordSettings,
} from "@/lib/formats/reading/assemble-record";
import type { ParsedItem } from "@/lib/formats/reading/entries";
import { filePath, storeFile } from "@/lib/jobs/files";
import { keepUntilJobEnds } from "@/lib/jobs/scratch-files";
import type { HandlerContext } from "../handler";
import { type RecordShard, tokenizeShard } from "../tasks/tokenize";
import { inOrder } from "./in-order";

/** About 2,000 sentences. */
const SHARD_CHARACTERS = 300_000;
/** What a record counts for besides its text, so that empty ones fill a shard too. */
const RECORD_CHARACTERS = 30;
const WORD_CHARACTERS = 6;

interface Shard {
  items: ParsedItem[];
  isLast: boolean;
}

function sizeOf(item: ParsedItem): number {
  if ("rejected" in item) return RECORD_CHARACTERS + item.rejected.raw.length;
  return item.passages.reduce(
    (sum, { text = "", words = [] }) => sum + Math.max(text.length, WORD_CHARACTERS * words.length),
    RECORD_CHARACTERS,
  );
}

async function* shardsOf(parsed: AsyncIterable<ParsedItem>): AsyncGenerator<Shard> {
  let items: ParsedItem[] = [];
  let size = 0;
  for await (const item of parsed) {
    if (size >= SHARD_CHARACTERS) {
      yield { items, isLast: false };
      [items, size] = [[], 0];
    }
    items.push(item);
    size += sizeOf(item);
  }
  yield { items, isLast: true };
}

/** Tokenises in the task pool. A job that is cut short finds its finished shards there when it runs again. */
export function poolAssembler(context: HandlerContext): Assembler<SentenceRow> {
  async function inPool(records: RecordShard, settings: RecordSettings, index: number) {
    // JSON would turn an offset that is no number into null. The two ids keep the file from being anyone else's.
    const bytes = serialize({ records, jobId: context.jobId, index });
    const shard = await storeFile(context.dir, (path) => writeFile(path, bytes));
    try {
      const file = await context.runTask("tokenize", { shard, settings });
      await keepUntilJobEnds(context, file);
      return deserialize(await readFile(filePath(context.dir, file))) as RecordResult<SentenceRow>[];
    } finally {
      await rm(filePath(context.dir, shard), { force: true });
    }
  }

  return (parsed, settings) =>
    inOrder(
      shardsOf(parsed),
      () => context.taskSlots("tokenize"),
      async ({ items, isLast }, index) => {
        const records = items.flatMap((item) =>
          "rejected" in item ? [] : { format: item.source.format, passages: item.passages },
        );
        // Starting a process costs more than one shard does.
        const isOnlyShard = index === 0 && isLast;
        const results = isOnlyShard
          ? tokenizeShard(records, settings)
          : await inPool(records, settings, index);
        let next = 0;
        return items.map((item): AssembledItem<SentenceRow> =>
          "rejected" in item ? item : { record: item, result: results[next++] },
        );
      },
    );
}
