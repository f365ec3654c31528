import path from "node:path";
import { write } from "@/db/connection";
import { indexNewSentences } from "@/db/search-index";
import { countBase, storeBase } from "@/lib/instances/base-counts";
import { newToken, projectClient } from "../review/client";
import { percentile } from "../review/percentile";
import { projectWithCandidates, RARE_WORD } from "../review/project";
import { serveFolder } from "../review/server";
import type { Suite } from "../suite";
import { milliseconds, ratio, rounded, table } from "../table";

const SIZES = [10_000, 1_000_000];
const VERDICTS_A_RUN = 350;

/** One researcher's request follows each verdict, in turn. */
const LOOKS = {
  "Search for a common word": "instances?q=harbour",
  "Search for a rare word": `instances?q=${RARE_WORD}`,
  "Search that matches nothing": "instances?q=zeppelin",
  "Filter by score, matching nothing": "instances?minScore=1",
  "Filter by a type, 1 in 168": "instances?type=Type 7",
  "Filter that matches nothing": "instances?type=Type 7&trigger=w1",
  Overview: "overview",
};

async function sitting(dir: string, candidates: number) {
  const { db, projectId } = projectWithCandidates(dir, candidates);
  write(db, () => indexNewSentences(db));
  // As an iteration does at its end.
  const from = performance.now();
  storeBase(db, projectId, await countBase(db, projectId));
  const countingMs = performance.now() - from;
  const server = await serveFolder(dir);
  const rater = projectClient(server.url, "p", newToken(db, "rater", projectId));
  const researcher = projectClient(server.url, "p", newToken(db, "admin"));
  const times: Record<string, number[]> = {};
  const note = (step: string, ms: number) => (times[step] ??= []).push(ms);

  async function takeTurn(turn: number) {
    const { next, submit } = await rater.review();
    note("Next item", next);
    note("Submit", submit);
    const looks = Object.entries(LOOKS);
    const [step, endpoint] = looks[turn % looks.length];
    note(step, (await researcher.call("GET", endpoint)).ms);
  }
  return { times, countingMs, takeTurn, stop: server.stop };
}

/** Over HTTP. The two projects take turns, so that both meet the same load on the machine. */
export const suite: Suite = async ({ scratch, runs, size }) => {
  const sizes = [SIZES[0], Math.max(2 * SIZES[0], 1000 * Math.round((size * SIZES[1]) / 1000))];
  const small = await sitting(path.join(scratch, "review-small"), sizes[0]);
  const large = await sitting(path.join(scratch, "review-large"), sizes[1]);
  try {
    for (let verdict = 0; verdict < VERDICTS_A_RUN * runs; verdict++) {
      await small.takeTurn(verdict);
      await large.takeTurn(verdict);
    }
  } finally {
    await Promise.all([small.stop(), large.stop()]);
  }
  const rows = Object.keys(small.times).map((step) => {
    const [few, many] = [small, large].map(({ times }) => percentile(times[step], 0.95));
    return {
      p95: step,
      [`${rounded(sizes[0])} candidates`]: milliseconds(few),
      [`${rounded(sizes[1])} candidates`]: milliseconds(many),
      Ratio: ratio(many, few),
    };
  });
  const both = (ms: (of: typeof small) => number) =>
    `${milliseconds(ms(small))} and ${milliseconds(ms(large))}`;
  return [
    "### Review and Explore as the candidates grow",
    table(rows),
    `The Overview's first request after an iteration or a restart takes ${both(({ times }) => times.Overview[0])}. ` +
      `After an import or a rollback it counts every candidate again, which takes ${both(({ countingMs }) => countingMs)}.`,
  ].join("\n\n");
};
