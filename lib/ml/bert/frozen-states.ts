import { join } from "node:path";
import { getBackend } from "@tensorflow/tfjs-core";
import type { Resources } from "../encoders/encoder";
import { hasOnnxRuntime } from "../engines/onnx/binding";
import type { Sentence } from "../sentence";
import { cacheLimit } from "./cache-limit";
import type { Checkpoint } from "./checkpoint";
import { compact, expand } from "./compact";
import { cacheKey, DiskCache } from "./disk-cache";
import { embedWindow, type Embeddings, pretrainedEmbeddings } from "./embeddings";
import { layOut, wordMeans } from "./layout";
import type { OnnxPlan } from "./onnx-bert";
import { type Runner, startRunner } from "./runner";

/** Raise it whenever the same model and words would give other bytes. */
const FORMAT = 1;
/** Enough to find windows of equal length to run together. */
const WORDS_AT_ONCE = 12_000;
/** States that a full cache turned away are held in memory, so that training does not recompute them each epoch. */
const OVERFLOW_BYTES = 512e6;

/**
 * Each word's state under a frozen transformer, computed once and then read from disk. A sentence's states depend on
 * nothing but its words, so results are the same whatever the cache happens to hold.
 */
export class FrozenStates {
  private static latest?: FrozenStates;
  private readonly cache: DiskCache;
  private readonly overflow = new Map<string, Uint8Array>();
  private overflowBytes = 0;
  private transformer?: Promise<{ runner: Runner; embeddings: Embeddings }>;

  /** Both players, and a process's tasks one after another, share one transformer. */
  static async open(checkpoint: Checkpoint, plan: OnnxPlan, { cacheDir }: Resources): Promise<FrozenStates> {
    const root = join(cacheDir, "encodings");
    const name = cacheKey([FORMAT, checkpoint.revision, hasOnnxRuntime() ? plan : [plan, getBackend()]]);
    const { latest } = FrozenStates;
    if (latest?.root === root && latest.name === name) return latest;
    await latest?.release();
    return (FrozenStates.latest = new FrozenStates(checkpoint, plan, root, name));
  }

  private constructor(
    private readonly checkpoint: Checkpoint,
    private readonly plan: OnnxPlan,
    private readonly root: string,
    private readonly name: string,
  ) {
    this.cache = new DiskCache(root, name, cacheLimit());
  }

  /** Encodes the sentences that the cache lacks. */
  async prepare(sentences: readonly Sentence[], onProgress?: (done: number) => void): Promise<void> {
    await this.cache.refresh();
    const byKey = new Map(sentences.map(({ words }) => [cacheKey(words), words]));
    const isMissing = (key: string) => !this.cache.has(key) && !this.overflow.has(key);
    const groups = inGroups([...byKey].filter(([key]) => isMissing(key)));
    let held = 0;
    for (const [index, group] of groups.entries()) {
      onProgress?.(index / groups.length);
      // Another process may be working through the same sentences.
      await this.cache.refresh();
      const encoded = await this.encode(group.filter(([key]) => isMissing(key)));
      if (encoded.size > 0 && !(await this.cache.add(encoded))) held += this.hold(encoded);
      if (held > OVERFLOW_BYTES) break;
    }
  }

  /** [words, width], sentences end to end. */
  async read(sentences: readonly Sentence[]): Promise<Float32Array> {
    const keys = sentences.map(({ words }) => cacheKey(words));
    const found = keys.map((key) => this.overflow.get(key) ?? this.cache.read(key));
    const missing = keys.flatMap((key, index): Keyed[] =>
      found[index] ? [] : [[key, sentences[index].words]],
    );
    const encoded = await this.encode(missing);
    const states = found.flatMap((bytes, index) => bytes ?? encoded.get(keys[index]) ?? []);
    return expand(states, this.checkpoint.config.width);
  }

  private async encode(sentences: Keyed[]): Promise<Map<string, Uint8Array>> {
    if (sentences.length === 0) return new Map();
    const { width } = this.checkpoint.config;
    const { runner, embeddings } = await (this.transformer ??= this.start());
    const layout = layOut(
      this.checkpoint,
      sentences.map(([, words]) => words),
    );
    const pieces = await runner.run(layout.windows.map((ids) => embedWindow(ids, embeddings, width)));
    const states = wordMeans(layout, pieces, width);
    let at = 0;
    return new Map(
      sentences.map(([key, words]) => [
        key,
        compact(states.subarray(at, (at += words.length * width)), width),
      ]),
    );
  }

  /** Makes room by forgetting what has been held longest. Returns the bytes added. */
  private hold(encoded: Map<string, Uint8Array>): number {
    let added = 0;
    for (const [key, bytes] of encoded) {
      this.overflow.set(key, bytes);
      added += bytes.length;
    }
    this.overflowBytes += added;
    for (const [key, bytes] of this.overflow) {
      if (this.overflowBytes <= OVERFLOW_BYTES) break;
      this.overflow.delete(key);
      this.overflowBytes -= bytes.length;
    }
    return added;
  }

  private async start() {
    const { config, weights } = this.checkpoint;
    const runner = await startRunner(config, weights, this.plan);
    return { runner, embeddings: pretrainedEmbeddings(this.checkpoint) };
  }

  private async release(): Promise<void> {
    const started = await this.transformer?.catch(() => undefined);
    this.transformer = undefined;
    await started?.runner.release();
  }
}

type Keyed = [key: string, words: string[]];

function inGroups(sentences: Keyed[]): Keyed[][] {
  const groups: Keyed[][] = [];
  let words = Infinity;
  for (const sentence of sentences) {
    if (words >= WORDS_AT_ONCE) [groups[groups.length], words] = [[], 0];
    groups[groups.length - 1].push(sentence);
    words += sentence[1].length;
  }
  return groups;
}
