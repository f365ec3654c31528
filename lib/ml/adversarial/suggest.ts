import { type Detector, readSentence } from "../detector/detector";
import type { AddedTrigger } from "../discovery";
import { listLabeller } from "../distant/list-labels";
import type { Prediction } from "../predict";
import type { Sentence } from "../sentence";
import { weighLabels } from "./instances";

/** The screen was not asked about these spans. */
const UNKNOWN_FIT = 0.5;

/**
 * Adds a label wherever a trigger that was added by hand stands and the model saw no event: it has never met the word,
 * and would never offer it to people. The label has the model's own probability, so it must still earn its promotion.
 */
export async function withSuggestions(
  detector: Detector,
  sentences: readonly Sentence[],
  predictions: Prediction[][],
  added: readonly AddedTrigger[],
): Promise<Prediction[][]> {
  const byList = listLabeller(added.filter(({ type }) => type !== null && detector.classOf.has(type)));
  const open = sentences.flatMap((sentence, row) => {
    const instances = byList(sentence, predictions[row]).map((own) => ({
      ...own,
      label: detector.classOf.get(own.type) ?? 0,
    }));
    return instances.length > 0 ? [{ ...readSentence(detector, sentence), instances, row }] : [];
  });
  if (open.length === 0) return predictions;

  const logProbs = await weighLabels(detector, open);
  const all = [...predictions];
  open.forEach(({ instances, row }, at) => {
    const suggested = instances.map(({ label, ...span }, i) => {
      return { ...span, probability: Math.exp(logProbs[at][i]), alternatives: [], boundaryFit: UNKNOWN_FIT };
    });
    all[row] = [...all[row], ...suggested].sort((a, b) => a.start - b.start);
  });
  return all;
}
