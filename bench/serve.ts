import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { messageOf } from "@/lib/errors";
import { loadEngine } from "@/lib/ml/engines/load-engine";
import type { Sentence } from "@/lib/ml/sentence";

/** A file that `share` wrote, and which of the processes reads it. */
export interface Share {
  sentences: string;
  shard: number;
  shards: number;
}

export async function readShare({ sentences, shard, shards }: Share): Promise<Sentence[]> {
  const all = JSON.parse(await readFile(sentences, "utf8")) as Sentence[];
  return all.filter((_, index) => index % shards === shard);
}

/** For `ourProgramOn`. */
const engine = () => loadEngine().catch((error: unknown) => ({ failure: messageOf(error) }));

/** The child's side of a `Contender`: one line of JSON in, one out. peers/serve.py is its twin. */
export async function serve(own: Record<string, (input: never) => unknown>): Promise<void> {
  const handlers: typeof own = { engine, ...own };
  for await (const line of createInterface({ input: process.stdin })) {
    const { handler, input } = JSON.parse(line) as { handler: string; input: never };
    const result = await handlers[handler](input);
    console.log(JSON.stringify({ result, peakBytes: 1024 * process.resourceUsage().maxRSS }));
  }
}
