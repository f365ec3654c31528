import { dispose, openDetector, readSentence } from "../detector/detector";
import { LEMMA } from "../detector/lexicon";
import { classClues } from "../detector/reading";
import { type AddedTrigger, isDiscovered, isNewTrigger, type Triggers } from "../discovery";
import type { Resources } from "../encoders/encoder";
import { predict } from "../predict";
import type { Candidate } from "../promotion/candidate";
import { phraseOf, type Sentence } from "../sentence";
import { restoreWeights } from "../weights";
import type { Players } from "./game";
import { openGenerator } from "./generator";
import { habitClues } from "./habits";
import { type Labelled, scoreInstances, weighLabels } from "./instances";
import { withSuggestions } from "./suggest";

function logOdds(probability: number): number {
  const clamped = Math.max(1e-4, Math.min(1 - 1e-4, probability));
  return Math.log(clamped / (1 - clamped));
}

/** The places in a candidate's evidence that come from adversarial training. */
export const GAME_EVIDENCE = [1, 2, 3];

export interface Assessment extends Resources {
  triggers: Triggers;
  added?: AddedTrigger[];
  /** The probability from which a label makes a candidate. */
  threshold: number;
}

/** Labels the sentences that discovery finds, and gathers what each player makes of every label. */
export async function assess(
  players: Players,
  corpus: readonly Sentence[],
  { triggers, added = [], threshold, ...resources }: Assessment,
) {
  const sentences = corpus.filter((sentence) => isDiscovered(triggers, sentence));
  const { recipe } = players.labeller;
  const detector = await openDetector(players.labeller, resources);
  const generator = await openGenerator(players.labeller, resources, players.generator);
  try {
    const predicted = await predict(detector, sentences, threshold);
    const found = (await withSuggestions(detector, sentences, predicted, added))
      .map((predictions, index) => ({ sentence: sentences[index], predictions }))
      .filter(({ predictions }) => predictions.length > 0);
    const unreliable: Labelled[] = found.map(({ sentence, predictions }) => ({
      ...readSentence(detector, sentence),
      instances: predictions.map(({ start, end, type }) => ({
        start,
        end,
        label: detector.classOf.get(type) ?? 0,
      })),
    }));

    const byEpoch: number[][][] = [];
    for (const weights of players.discriminators) {
      restoreWeights(detector, weights);
      byEpoch.push(await weighLabels(detector, unreliable));
    }
    const scores = await scoreInstances(generator, unreliable, recipe.scoringWords, generator.scores);

    return found.flatMap(({ sentence, predictions }, row) =>
      predictions.map(({ boundaryFit, ...prediction }, i): Candidate => {
        const beliefs = byEpoch.map((epoch) => Math.exp(epoch[row][i]));
        const odds = beliefs.map(logOdds);
        const recommendation = (scores[row][i] - players.typical.mean) / players.typical.deviation;
        const evidence = [
          logOdds(prediction.probability),
          recommendation,
          odds.reduce((sum, value) => sum + value) / odds.length,
          Math.min(...odds),
          logOdds(boundaryFit),
          prediction.alternatives[0]?.probability ?? 0,
          ...classClues(unreliable[row], prediction, unreliable[row].instances[i].label),
          ...habitClues(players.habits, sentence, prediction, predictions),
        ].map((value) => Math.round(value * 1e4) / 1e4); // a third of the size as JSON
        const confirmed = beliefs.filter((belief) => belief > 0.5).length / beliefs.length;
        const trigger = phraseOf(sentence.lemmas, prediction);
        return {
          ...prediction,
          sentence: sentence.id,
          trigger,
          isNew: isNewTrigger(triggers, sentence, prediction),
          seen: unreliable[row].lookup.entry(prediction).tallies[LEMMA].seen,
          recommendation,
          confirmed,
          evidence,
        };
      }),
    );
  } finally {
    await dispose(detector);
    await dispose(generator);
  }
}
