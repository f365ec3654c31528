import { Balance } from "./balance";
import { calibrate, type Calibration } from "./calibration";
import { type Candidate, candidateKey, type Trial } from "./candidate";
import { describePassed, type GateResult, type Outcome, precisionGate } from "./gate";

export interface HeldOut {
  /** From complete sentences, and so a fair sample of what the corpus will give. */
  trials: Trial[];
  /** People's verdicts on candidates that were picked for them. They teach the score, but measure nothing. */
  verdicts: Trial[];
  /** Whether earlier iterations left this candidate in U. Those like the ones they promoted are gone from the corpus. */
  isLeft(trial: Trial): boolean;
  /** Whether anything has left U. People take its best candidates first, while the held-out sentences keep theirs. */
  isPickedOver: boolean;
}

export interface Ruling {
  promotes(candidate: Candidate, score: number): boolean;
  /** Whether a low enough cut-off would promote it. */
  admits(candidate: Candidate, score: number): boolean;
  /** The held-out candidates that it admits. */
  outcomes: Outcome[];
  gate: GateResult;
  /** Keys of the held-out candidates that would have been promoted. */
  passed: string[];
}

/** How U is ranked, and what is promoted from it. */
export interface Policy {
  score(candidate: Candidate): number;
  /** Told of every candidate in U before `rule` is called. */
  count(candidate: Candidate, score: number): void;
  rule(): Ruling;
}

const AFTER_PROMOTION =
  "The gate no longer counts what it passed before, nor sentences labelled since; to count them all, roll back the iterations that promoted.";

/** Sets the precision gate on the held-out candidates that are left in U and that `admits` lets in. */
export function ruleByGate(
  { trials, isLeft }: Pick<HeldOut, "trials" | "isLeft">,
  { heldOutScore, admits }: Pick<Calibration, "heldOutScore"> & Pick<Ruling, "admits">,
  target: number,
  ceiling?: (cutoff: number) => number,
): Ruling {
  const outcomes = trials
    .filter(isLeft)
    .map((trial) => ({ ...trial, score: heldOutScore(trial) }))
    .filter((trial) => admits(trial, trial.score));
  const gate = precisionGate(outcomes, target, ceiling);
  if (gate.advice && !trials.every(isLeft)) gate.advice += ` ${AFTER_PROMOTION}`;
  const cutoff = gate.cutoff ?? Infinity;
  return {
    promotes: (candidate, score) => score >= cutoff && admits(candidate, score),
    admits,
    outcomes,
    gate,
    passed: outcomes.filter((trial) => trial.score >= cutoff).map(candidateKey),
  };
}

export function gatedPolicy(heldOut: HeldOut, target: number): Policy {
  const { score, heldOutScore } = calibrate(heldOut.trials, heldOut.verdicts);
  const balance = new Balance();
  const admits: Ruling["admits"] = (candidate, score) => balance.admits(candidate, score);
  return {
    score,
    count: (candidate, score) => balance.add(candidate, score),
    rule() {
      const ceiling = heldOut.isPickedOver ? balance.meanScoreFrom() : undefined;
      return ruleByGate(heldOut, { heldOutScore, admits }, target, ceiling);
    },
  };
}

/** Section 3.4: promote what the generator recommends and the discriminator confirms (after six epochs in seven). */
export function paperPolicy({ trials, isLeft }: HeldOut): Policy {
  const admits = ({ confirmed }: Candidate) => confirmed >= 6 / 7;
  const promotes = (candidate: Candidate) => candidate.recommendation >= 0 && admits(candidate);
  const score = ({ recommendation }: Candidate) => 1 / (1 + Math.exp(-recommendation));
  const left = trials.filter(isLeft);
  const passed = left.filter(promotes);
  const gate = { target: null, cutoff: 0.5, heldOut: left.length, ...describePassed(passed), advice: null };
  return {
    score,
    count() {},
    rule: () => ({
      promotes,
      admits,
      outcomes: left.filter(admits).map((trial) => ({ score: score(trial), right: trial.right })),
      gate,
      passed: passed.map(candidateKey),
    }),
  };
}
