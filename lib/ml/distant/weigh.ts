import { weighLabels } from "../adversarial/instances";
import { type Detector, readSentence, readTrainingSentence } from "../detector/detector";
import { predict, type Prediction } from "../predict";
import type { Sentence } from "../sentence";

/** What a model makes of a labelled sentence. */
export interface Weighed {
  predictions: Prediction[];
  /** For each label, the probability of its type (null if the model has no such type) and that of NA. */
  labels: { belief: number | null; none: number }[];
}

/** Noise spreads a model's belief thin, so a weak prediction still says much. */
const FLOOR = 0.03;

/** `counted` are the ids of those that the model's lexicon was built from: none may vouch for itself. */
export async function weigh(
  detector: Detector,
  sentences: readonly Sentence[],
  counted: ReadonlySet<number>,
): Promise<Weighed[]> {
  const read: typeof readSentence = (own, sentence) =>
    (counted.has(sentence.id) ? readTrainingSentence : readSentence)(own, sentence);
  const predictions = await predict(detector, sentences, FLOOR, read);
  const labelled = sentences.map((sentence) => ({
    ...read(detector, sentence),
    instances: sentence.labels.flatMap(({ start, end, type }) =>
      [detector.classOf.get(type ?? "") ?? 0, 0].map((label) => ({ start, end, label })),
    ),
  }));
  const logProbs = await weighLabels(detector, labelled);
  return sentences.map(({ labels }, row) => ({
    predictions: predictions[row],
    labels: labels.map(({ type }, index) => ({
      belief: type === null || detector.classOf.has(type) ? Math.exp(logProbs[row][2 * index]) : null,
      none: Math.exp(logProbs[row][2 * index + 1]),
    })),
  }));
}
