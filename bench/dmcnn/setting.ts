import { existsSync } from "node:fs";
import path from "node:path";
import { ENGINE_KINDS } from "@/lib/ml/engines/engine";
import { learnWordVectors } from "@/lib/ml/vectors/learn";
import { writeWordVectors } from "@/lib/ml/vectors/word-vectors";
import { ourProgramOn, peerProgram, type Program } from "../contender";
import { readSplit } from "../sentences";
import type { Bench } from "../suite";

export const DIMENSIONS = 300;

export interface Entrant {
  name: string;
  program: Program;
  preset?: "paper" | "default";
}

/** The splits, and the one vectors file that every entrant starts from. */
export async function prepareData(bench: Bench) {
  const [seed, pool] = await Promise.all([readSplit(bench, "seed"), readSplit(bench, "pool")]);
  const vectors = path.join(bench.scratch, "dmcnn.vectors");
  if (!existsSync(vectors)) {
    bench.log("learning word vectors");
    const text = [...seed, ...pool].map(({ words }) => words.map((word) => word.toLowerCase()));
    await writeWordVectors(vectors, await learnWordVectors(text, { dimensions: DIMENSIONS, seed: 1 }));
  }
  return { seed, pool, vectors };
}

/** The per-instance baseline, the shared one, then ours for each preset on each engine that loads. */
export async function listEntrants({ log }: Bench): Promise<Entrant[]> {
  const entrants: Entrant[] = [
    { name: "PyTorch, per instance", program: peerProgram("dmcnn_per_instance.py") },
    { name: "PyTorch, shared", program: peerProgram("dmcnn_shared.py") },
  ];
  for (const kind of ENGINE_KINDS) {
    const ours = await ourProgramOn(kind, new URL("ours.ts", import.meta.url), log);
    if (!ours) continue;
    for (const preset of ["paper", "default"] as const)
      entrants.push({ name: `EventSieve, ${ours.engine}`, program: ours.program, preset });
  }
  return entrants;
}
