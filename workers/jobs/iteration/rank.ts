import { saveCandidates } from "@/lib/iterations/record";
import { closedIn } from "@/lib/iterations/sentences";
import type { Shard } from "@/lib/iterations/snapshot";
import { AskOrder } from "@/lib/ml/promotion/ask-order";
import type { Candidate } from "@/lib/ml/promotion/candidate";
import { addToHistogram, emptyHistogram, precisionCurve } from "@/lib/ml/promotion/curves";
import type { Policy } from "@/lib/ml/promotion/policy";
import { rankBy } from "@/lib/ml/promotion/ranks";
import type { Workbench } from "./workbench";

/** Two passes over the shards of candidates: one to learn the ranking and the quotas, one to write. */
export async function rankAndPromote(
  { context, read, stage }: Workbench,
  policy: Policy,
  shards: Shard[],
  iterationId: number,
) {
  const show = stage("ranking and promoting", 2 * shards.length);
  const scores: number[] = [];
  const askOrder = new AskOrder();
  const isOpen: Uint8Array[] = [];
  for (const [step, shard] of shards.entries()) {
    const candidates = await read<Candidate[]>(shard.file);
    const isClosed = closedIn(context, shard);
    isOpen.push(Uint8Array.from(candidates, (candidate) => Number(!isClosed(candidate))));
    for (const candidate of candidates.filter((_, index) => isOpen[step][index])) {
      scores.push(policy.score(candidate));
      policy.count(candidate, scores[scores.length - 1]);
      askOrder.add(candidate, scores[scores.length - 1]);
    }
    show(step, 1);
    await context.breathe();
  }

  const { promotes, admits, outcomes, gate, passed } = policy.rule();
  const histogram = emptyHistogram();
  const admitted: number[] = [];
  const rankOf = rankBy(scores);
  const askRanks = askOrder.ranks();
  let place = 0;
  const newTriggers = new Set<string>();
  let promoted = 0;
  for (const [step, shard] of shards.entries()) {
    const open = (await read<Candidate[]>(shard.file)).filter((_, index) => isOpen[step][index]);
    const ranked = open.map((candidate) => {
      const score = policy.score(candidate);
      if (admits(candidate, score)) admitted.push(score);
      if (candidate.isNew) newTriggers.add(candidate.trigger);
      return {
        candidate,
        score,
        rank: rankOf(score),
        askRank: askRanks[place++],
        promoted: promotes(candidate, score),
      };
    });
    for (const own of ranked) addToHistogram(histogram, own);
    promoted += ranked.filter((own) => own.promoted).length;
    await saveCandidates(context, iterationId, ranked);
    show(shards.length + step, 1);
  }
  const counts = { candidates: scores.length, promoted, newTriggers: newTriggers.size };
  return {
    counts,
    gate,
    passed,
    ranking: { histogram, curve: precisionCurve(outcomes, admitted, gate.cutoff) },
  };
}
