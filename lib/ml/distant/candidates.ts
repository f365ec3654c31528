import { calibrate } from "../promotion/calibration";
import type { Candidate } from "../promotion/candidate";
import { describePassed } from "../promotion/gate";
import { type HeldOut, type Policy, ruleByGate } from "../promotion/policy";
import { type Guess, phraseOf, type Sentence } from "../sentence";
import { type Opinion, probabilityOf, RELIABLE_FROM } from "./opinions";

export interface NoisyCandidate extends Candidate {
  /** It is the noisy label itself, and no correction or addition. */
  isNoisy: boolean;
}

/** Below this the judge's own guess is not worth anyone's time, and a noisy label is offered as it was given. */
const WORTH_PROPOSING = 0.2;

const logOdds = (probability: number) => Math.log((probability + 1e-4) / (1 - probability + 1e-4));

/**
 * A candidate for each noisy label, under the judge's type if it prefers another, and for each event that they miss.
 * `heedsLabels` lets a score rest on the noisy label; the gate can allow that only if held-out sentences have them too.
 */
export function candidatesIn(
  sentence: Sentence,
  opinions: readonly Opinion[],
  heedsLabels: boolean,
): NoisyCandidate[] {
  return opinions.flatMap(({ start, end, said, guesses, prior }) => {
    const type = guesses[0]?.probability >= WORTH_PROPOSING ? guesses[0].type : said;
    if (type === undefined) return [];
    const [isNoisy, probability] = [type === said, probabilityOf(guesses, type)];
    const others = guesses.filter((guess) => guess.type !== type && guess.type !== said);
    const given: Guess[] =
      said && !isNoisy ? [{ type: said, probability: probabilityOf(guesses, said) }] : [];
    const runnerUp = prior.find((guess) => guess.type !== type)?.probability ?? 0;
    const ofLabel = heedsLabels ? [logOdds(probabilityOf(prior, type)), Number(isNoisy)] : [];
    return {
      sentence: sentence.id,
      start,
      end,
      type,
      probability,
      isNoisy,
      alternatives: [...given, ...others].slice(0, 3),
      trigger: phraseOf(sentence.lemmas, { start, end }),
      isNew: false,
      recommendation: 0,
      confirmed: 0,
      evidence: [logOdds(probability), runnerUp, ...ofLabel],
    };
  });
}

/** The precision gate, without an iteration's quotas: a cleaning keeps a label however common it is. */
export function measuredPolicy(heldOut: Pick<HeldOut, "trials" | "isLeft">, target: number): Policy {
  const { score, heldOutScore } = calibrate(heldOut.trials, []);
  // Room under the target is no reason to keep a label that is probably wrong.
  const admits = (_: Candidate, score: number) => score >= RELIABLE_FROM;
  return { score, count() {}, rule: () => ruleByGate(heldOut, { heldOutScore, admits }, target) };
}

/** The judge's word, with nothing to check it against. */
export function unmeasuredPolicy(cutoff: number): Policy {
  const gate = { target: null, cutoff, heldOut: 0, ...describePassed([]), advice: null };
  return {
    score: ({ probability }) => probability,
    count() {},
    rule: () => ({
      promotes: (_, score) => score >= cutoff,
      admits: () => true,
      outcomes: [],
      gate,
      passed: [],
    }),
  };
}
