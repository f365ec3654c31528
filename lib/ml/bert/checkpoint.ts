import { type BertConfig, readConfig } from "./config";
import { locateCheckpoint } from "./locate";
import { PieceTokenizer } from "./tokenizer";
import { openWeights, type Weights } from "./weights";

export interface Checkpoint {
  model: string;
  revision: string;
  config: BertConfig;
  weights: Weights;
  tokenizer: PieceTokenizer;
}

/** A process runs many tasks on one model, and a large tokenizer takes seconds to load. */
let latest: Checkpoint | undefined;

export async function openCheckpoint(source: { model: string; revision?: string }): Promise<Checkpoint> {
  const isLatest = ({ model, revision }: typeof source) =>
    latest?.model === model && latest.revision === revision;
  if (latest && isLatest(source)) return latest;
  const folder = await locateCheckpoint(source);
  if (latest && isLatest(folder)) return latest;
  const config = readConfig(folder);
  const { model, revision } = folder;
  latest = {
    model,
    revision,
    config,
    weights: openWeights(folder, config),
    tokenizer: new PieceTokenizer(folder),
  };
  return latest;
}
