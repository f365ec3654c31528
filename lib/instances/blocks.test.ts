import { expect, test, vi } from "vitest";
import { BLOCK_BITS } from "@/db/schema/iterations";
import { searchInstances } from "@/lib/explore/operations";
import { addRater, call, makeQueue } from "@/test/review";
import { addIteration, addSentences, testProject } from "@/test/workspace";

const BLOCK = 2 ** BLOCK_BITS;
/** On both sides of a block's edge, and beyond an empty block. Their order here is their ranking. */
const IDS = [3 * BLOCK + 7, BLOCK - 1, 1, BLOCK];
const SCORES = [0.8, 0.6, 0.4, 0.2];

function scatteredProject() {
  const workspace = testProject();
  for (const id of IDS.toSorted((a, b) => a - b)) {
    workspace.db.$client.exec(`update sqlite_sequence set seq = ${id - 1} where name = 'sentences'`);
    addSentences(workspace, "corpus", [`${id} ${id === 1 ? "met" : "died"}`]);
  }
  addIteration(
    workspace,
    IDS.map((sentenceId, index) => ({ sentenceId, start: 1, type: "Die", score: SCORES[index] })),
  );
  return workspace;
}

/** The indexes of proposals that `work` enters by their block. */
async function indexesUsed({ db: { $client: sqlite } }, work) {
  const prepare = vi.spyOn(sqlite, "prepare");
  await work();
  const queries = prepare.mock.calls.map(([query]) => query);
  prepare.mockRestore();
  const steps = queries.flatMap((query) =>
    sqlite.prepare(`explain query plan ${query}`).all((query.match(/\?/g) ?? []).map(() => 1)),
  );
  return new Set(steps.flatMap(({ detail }) => /proposals_(\w+) .*<expr>=/.exec(detail)?.[1] ?? []));
}

test.each([
  [{ trigger: "died" }, [BLOCK - 1, BLOCK, IDS[0]], "trigger"],
  [{ trigger: "died", maxScore: 0.7 }, [BLOCK - 1, BLOCK], "trigger"],
  [{ minScore: 0.4 }, [1, BLOCK - 1, IDS[0]], "score"],
  [{ maxScore: 0.4, type: "Die" }, [1, BLOCK], "score"],
])("the search %o looks in every block, through its own index", async (filter, ids, index) => {
  const workspace = scatteredProject();
  const used = await indexesUsed(workspace, async () => {
    const { instances } = await call(workspace, searchInstances, filter);
    expect(instances.map(({ sentenceId }) => sentenceId)).toEqual(ids);
  });
  expect([...used]).toEqual([index]);
});

test.each([
  ["ranking", IDS[0], "rank"],
  ["least-sure", IDS.at(-1), "ask_rank"],
])("a %s queue takes from every block, through its own index", async (kind, first, index) => {
  const workspace = scatteredProject();
  const used = await indexesUsed(workspace, () => makeQueue(workspace, { size: 4, source: { kind } }));
  expect([...used]).toEqual([index]);
  const dealt = (await addRater(workspace, "rater1").hand()).map(({ sentence }) => Number(sentence.words[0]));
  expect([dealt[0], new Set(dealt)]).toEqual([first, new Set(IDS)]);
});

test("a filter queue leaps over a long stretch of the ranking that it has no use for", async () => {
  const workspace = scatteredProject();
  workspace.db.$client.exec("update proposals set rank = 1e9 + rank where rank > 1");
  const source = { kind: "filter", maxScore: 0.5 };
  await expect(makeQueue(workspace, { size: 4, source: { ...source, maxScore: 0.1 } })).rejects.toThrow(
    "Nothing",
  );
  await makeQueue(workspace, { size: 4, source });
  const hand = await addRater(workspace, "rater1").hand();
  expect(hand.slice(0, 2).map(({ sentence }) => Number(sentence.words[0]))).toEqual([1, BLOCK]);
});
