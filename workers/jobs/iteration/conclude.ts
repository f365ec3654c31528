import { type GateMemory, type Ranking, Report } from "@/lib/iterations/iteration";
import type { IterationRow } from "@/lib/iterations/iterations";
import { finishIteration } from "@/lib/iterations/record";
import type { Snapshot } from "@/lib/iterations/snapshot";
import { chooseModel, type Contender } from "./choose";
import { evaluate } from "./fit";
import type { Workbench } from "./workbench";

interface Outcome {
  /** The models that it trained, oldest first. */
  fits: Contender[];
  /** Missing where there were no candidates to judge. */
  found?: Pick<Report, "discovery" | "gate" | "cleaning"> & {
    ranking: Ranking | null;
    gateMemory?: GateMemory;
  };
  notes: string[];
  /** A further note, for when dev cannot score the model. */
  withoutDev?: string;
}

/** The end of every iteration: chooses its model, scores that on dev and test, and makes the iteration current. */
export async function conclude(
  bench: Workbench,
  { id, parent }: { id: number; parent: IterationRow | undefined },
  data: Pick<Snapshot, "dev" | "test" | "hash">,
  { fits, found, notes, withoutDev }: Outcome,
): Promise<void> {
  const { model, ...choice } = await chooseModel(bench, parent, fits, data.dev);
  const [dev, test] = await Promise.all([data.dev, data.test].map((own) => evaluate(bench, model, own)));
  const report = Report.parse({
    engine: await bench.context.engineName(),
    dataHash: data.hash,
    revision: model.revision,
    dev,
    test,
    threshold: model.threshold,
    modelFrom: model.from,
    rejectedF1: choice.rejectedF1,
    discovery: found?.discovery ?? null,
    gate: found?.gate ?? null,
    cleaning: found?.cleaning,
    notes: [notes, dev ? [] : (withoutDev ?? []), found?.gate?.advice ?? [], choice.notes].flat(),
  } satisfies Report);
  const analysis = { ranking: found?.ranking ?? null, mistakes: dev?.mistakes ?? [] };
  await finishIteration(bench.context, id, { report, analysis, model, gateMemory: found?.gateMemory });
}
