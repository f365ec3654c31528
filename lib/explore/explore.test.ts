import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { sentences } from "@/db/schema/corpus";
import { getOverview } from "@/lib/overview/operations";
import { createAudit } from "@/lib/review/queue-operations";
import { listTriggers } from "@/lib/triggers/operations";
import { addRater, call, instancesOf, makeQueue, reviewProject } from "@/test/review";
import { addIteration, addSentences, testProject } from "@/test/workspace";
import {
  createBulkAction,
  getSpanHistory,
  listBulkActions,
  searchInstances,
  undoBulkAction,
} from "./operations";

const search = async (workspace, filter) =>
  (await call(workspace, searchInstances, { limit: 1000, ...filter })).instances;
const bulk = (workspace, action, filter, keys?) =>
  call(workspace, createBulkAction, { action, filter, keys });

describe("search", () => {
  const TEXTS = [
    "Troops attacked the café near NEAR",
    'He said "not now" AND left',
    "军队 昨天 袭击 了 村庄",
    "击袭 是 倒过来 的",
    "😀 U.S. troops met",
  ];
  const workspace = testProject();
  const ids = addSentences(workspace, "corpus", TEXTS);
  addIteration(
    workspace,
    ids.map((sentenceId) => ({ sentenceId, start: 1, type: "Attack" })),
  );

  test.each([
    ["TROOPS", [0, 4]],
    ["cafe troops", [0]],
    ["troops OR said", []],
    ["AND", [1]],
    ['"not', [1]],
    ["NEAR(near", [0]],
    ["text:troops", []],
    ["troop*", []],
    ["-troops ^met", [4]],
    ["u.s.", [4]],
    ["袭击", [2]],
    ["袭击了村庄", [2]],
    ["击", [2, 3]],
    ["?! \0", []],
  ])("takes %j as text", async (q, expected) => {
    expect((await search(workspace, { q })).map(({ text }) => TEXTS.indexOf(text))).toEqual(expected);
  });

  test("marks the trigger in code points", async () => {
    const [{ text, mark }] = await search(workspace, { q: "met" });
    expect([...text].slice(mark.start, mark.end).join("")).toBe("U.S.");
  });

  test("sees no other project's text, and forgets deleted text", async () => {
    const other = testProject("other", workspace.dir);
    const [id] = addSentences(other, "seed", ["troops marched/Move"]);
    expect(await search(other, { q: "troops" })).toHaveLength(1);
    expect(await search(workspace, { q: "marched" })).toEqual([]);
    other.db.delete(sentences).where(eq(sentences.id, id)).run();
    expect(other.db.$client.prepare("select rowid from sentence_search('marched')").all()).toEqual([]);
  });
});

test("filters combine, and pages by key give every instance once", async () => {
  const workspace = reviewProject(400, { promoted: 40 });
  const rater = addRater(workspace, "rater1");
  await rater.work(() => "correct", 5);
  const count = async (filter) => (await search(workspace, filter)).length;
  expect(await count({ set: "R" })).toBe(45);
  expect(await count({ set: "U" })).toBe(355);
  expect(await count({ origin: "promoted", type: " die", iteration: 1 })).toBe(10);
  expect(await count({ trigger: "Wed" })).toBe(50);
  expect(await count({ maxScore: 0.1 })).toBe(40);
  expect(await count({ annotator: rater.email })).toBe(5);
  expect(await count({ annotator: rater.id, q: "harbour", set: "U" })).toBe(0);
  await expect(search(workspace, { type: "Fly" })).rejects.toThrow('no event type named "Fly"');

  for (const filter of [{}, { q: "harbour" }]) {
    const keys = [];
    let after;
    do {
      const page = await call(workspace, searchInstances, { ...filter, after, limit: 100 });
      keys.push(...page.instances.map(({ sentenceId }) => sentenceId));
      after = page.next ?? undefined;
    } while (after);
    expect(keys).toEqual(workspace.labels.map(({ sentenceId }) => sentenceId));
  }
});

describe("bulk actions", () => {
  test("accepting is not verifying, rejecting makes no negative, and undo restores both", async () => {
    const workspace = reviewProject(16, { promoted: 8 });
    const before = await search(workspace, {});
    const accepted = await bulk(workspace, "accept", { type: "Die" });
    const rejected = await bulk(workspace, "reject", { trigger: "met" });
    expect([accepted.count, rejected.count]).toEqual([2, 2]);
    expect(await call(workspace, getOverview)).toMatchObject({
      instances: { promoted: 9, verified: 0, candidate: 5 },
      negatives: 0,
    });
    expect(instancesOf(workspace, "promoted").filter(({ settledBy }) => settledBy === "bulk")).toHaveLength(
      2,
    );
    for (const { id } of await call(workspace, listBulkActions))
      await call(workspace, undoBulkAction, { id });
    expect(await search(workspace, {})).toEqual(before);
  });

  test("what an undo returns to U reaches the queues again", async () => {
    const workspace = reviewProject(8);
    const rater = addRater(workspace, "rater1");
    const { id } = await bulk(workspace, "reject", { type: "Die" });
    expect(await rater.work()).toHaveLength(6);
    await call(workspace, undoBulkAction, { id });
    expect(await rater.work()).toHaveLength(2);
  });

  test("leave the seed, verdicts and items in review alone", async () => {
    const workspace = reviewProject(8);
    addSentences(workspace, "seed", ["He died/Die"]);
    await makeQueue(workspace, { size: 3 });
    await addRater(workspace, "rater1").work(() => "correct", 1);
    expect((await bulk(workspace, "reject", {})).count).toBe(5);
    expect((await search(workspace, {})).map(({ origin }) => origin).sort()).toEqual([
      "candidate",
      "candidate",
      "seed",
      "verified",
    ]);
    await expect(bulk(workspace, "reject", {})).rejects.toThrow("Nothing here can change");
  });

  test("a verdict overrules a bulk acceptance, and outlasts the undoing of its queue", async () => {
    const workspace = reviewProject(1);
    const [{ key, sentenceId, start, end }] = await search(workspace, {});
    await bulk(workspace, "accept", {}, [key]);
    const queued = await bulk(workspace, "queue", {}, [key]);
    await addRater(workspace, "rater1").work(() => "not-event");
    await call(workspace, undoBulkAction, { id: queued.id });
    const { current, history } = await call(workspace, getSpanHistory, { sentenceId, start, end });
    expect(current).toMatchObject([{ type: null, origin: "verified" }]);
    expect(history.map(({ by, outcome, words }) => `${by} ${outcome} ${words}`)).toEqual([
      "Iteration 1 proposed killed",
      "The command line accepted in bulk killed",
      "rater1 saw no event in killed",
    ]);
  });
});

test("someone who owes a verdict learns nothing of the sentence until they give it", async () => {
  const workspace = reviewProject(1, { promoted: 1 });
  const [researcher, annotator] = [addRater(workspace, "lead", "researcher"), addRater(workspace, "rater1")];
  const span = { sentenceId: workspace.labels[0].sentenceId, start: 2, end: 3 };
  await call(workspace, createAudit);
  await annotator.work(() => "not-event");

  for (const filter of [{}, { minScore: 0.1 }, { annotator: annotator.id }, { q: "killed" }])
    expect(await researcher.call(searchInstances, filter)).toMatchObject({ instances: [], hidesOwed: true });
  await expect(researcher.call(getSpanHistory, { ...span, start: 0 })).rejects.toThrow("You owe a verdict");
  expect((await researcher.call(listTriggers)).triggers).toEqual([]);

  await researcher.work(() => "correct");
  const { history } = await researcher.call(getSpanHistory, span);
  expect(history.map(({ by }) => by)).toEqual(["Iteration 1", "A rater", "lead"]);
  expect((await researcher.call(listTriggers)).triggers).toMatchObject([
    { trigger: "killed", reviewed: 1, precision: 0.5 },
  ]);
});

test("a bulk action refuses a misspelt filter, and its history pages by key", async () => {
  const workspace = testProject();
  const ids = addSentences(workspace, "corpus", ["troops attacked", "rebels struck"]);
  addIteration(
    workspace,
    ids.map((sentenceId) => ({ sentenceId, start: 1, type: "Attack" })),
  );
  await expect(bulk(workspace, "accept", { triger: "struck" })).rejects.toThrow("triger");

  const first = await bulk(workspace, "accept", { trigger: "struck" });
  const second = await bulk(workspace, "accept", { trigger: "attacked" });
  expect(await call(workspace, listBulkActions, { limit: 1 })).toEqual([second]);
  expect(await call(workspace, listBulkActions, { before: second.id })).toEqual([first]);
});
