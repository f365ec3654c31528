import { UserError } from "@/lib/errors";
import type { Model } from "@/lib/iterations/iteration";
import type { IterationRow } from "@/lib/iterations/iterations";
import type { Sentence } from "@/lib/ml/sentence";
import { formatPoints } from "@/lib/text/numbers";
import { evaluate } from "./fit";
import type { Workbench } from "./workbench";

export interface Contender {
  main: { model: Model };
  heldOutF1: number | null;
}

interface Choice {
  model: Model;
  rejectedF1: number | null;
  notes: string[];
}

/** Each of `fits`, oldest first, replaces the model before it unless it is worse on held-out sentences. */
export async function chooseModel(
  bench: Workbench,
  parent: IterationRow | undefined,
  fits: Contender[],
  dev: Sentence[],
): Promise<Choice> {
  const notes: string[] = [];
  const contenders = fits.map(({ main, heldOutF1 }) => ({ model: main.model, f1: heldOutF1 }));
  // A model that has seen dev would win on dev unfairly.
  if (parent?.model && !parent.sawHeldOut) {
    try {
      const scores = await evaluate(bench, parent.model, dev);
      if (scores) contenders.unshift({ model: parent.model, f1: scores.f1 });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notes.push(
        `The model of iteration ${parent.number} could not be compared, and was replaced. ${error.message}`,
      );
    }
  }
  const best = contenders.reduce((kept, next) => ((next.f1 ?? 0) >= (kept.f1 ?? 0) ? next : kept));
  const newest = contenders[contenders.length - 1];
  const isRejected = best.model.file !== newest.model.file;
  const from = best.model.file === parent?.model?.file ? parent.model.from : best.model.from;
  if (isRejected) {
    const kept =
      from === newest.model.from ? "the model from before retraining" : `the model of iteration ${from}`;
    notes.push(
      `The newest model's held-out F1 was ${formatPoints(newest.f1 ?? 0)}, against ${formatPoints(best.f1 ?? 0)} before, ` +
        `so ${kept} stays, and the scores are that model's.`,
    );
  }
  return { model: { ...best.model, from }, rejectedF1: isRejected ? newest.f1 : null, notes };
}
