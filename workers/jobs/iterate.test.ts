import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { sentences as sentenceTable } from "@/db/schema/corpus";
import { iterations as iterationTable, promotions, proposals, tallies } from "@/db/schema/iterations";
import { projects as projectTable } from "@/db/schema/projects";
import { decisions } from "@/db/schema/review";
import { invoke } from "@/lib/api/invoke";
import { baseVersion, countBase } from "@/lib/instances/base-counts";
import { modelOf } from "@/lib/iterations/iterations";
import {
  getIteration,
  listIterations,
  makeIterationCurrent,
  startIteration,
} from "@/lib/iterations/operations";
import { filePath } from "@/lib/jobs/files";
import { ensureEventType } from "@/lib/projects/event-types";
import { TINY_BERT } from "@/test/bert-parity";
import { cliJson, runCli, spawnCli } from "@/test/processes";
import { instancesOf } from "@/test/review";
import { toySentences } from "@/test/toy-events";
import { addToySentences, toyProject } from "@/test/toy-project";
import { addMember, tempDir, testProject } from "@/test/workspace";

const mislabelled = (count) =>
  toySentences(count, 9000).map((own) => ({
    ...own,
    labels: own.labels.map((label) => ({ ...label, type: "Meet" })),
  }));

process.env.EVENTSIEVE_ENGINE = "wasm";
const ITERATE = ["iterate", "p", "--encoder", "dmcnn", "--epochs", "6"];
const iterate = async ({ dir }, ...args) => (await cliJson(dir, [...ITERATE, ...args])).iterations;

describe("a project with seed, dev, test and corpus", () => {
  const project = toyProject({ seed: 120, dev: 70, test: 40, corpus: 200 });
  const { db, dir, corpus } = project;
  const isRight = ({ sentenceId, start, end, typeId }) =>
    corpus
      .find(({ id }) => id === sentenceId)
      .labels.some(
        (label) =>
          label.start === start &&
          label.end === end &&
          ensureEventType(db, project.project.id, label.type) === typeId,
      );
  let iterations;
  beforeAll(async () => void (iterations = await iterate(project)));

  test("pretrains, then discovers, ranks and promotes at the promised precision", async () => {
    expect(iterations).toMatchObject([
      { number: 0, parent: null, state: "done", isCurrent: false, report: { discovery: null } },
      { number: 1, parent: 0, state: "done", isCurrent: true, settings: { seed: 1, targetPrecision: 0.9 } },
    ]);
    const { discovery, gate, test: scores } = iterations[1].report;
    expect(scores.f1).toBeGreaterThan(0.9);
    expect(gate.lowerBound).toBeGreaterThanOrEqual(0.9);
    expect(discovery.discovered).toBeLessThan(discovery.sentences);
    const promoted = instancesOf(project, "promoted");
    expect(promoted).toHaveLength(discovery.promoted);
    expect(promoted.length).toBeGreaterThan(100);
    expect(promoted.filter(isRight).length / promoted.length).toBeGreaterThanOrEqual(0.9);

    const ranked = db.select().from(proposals).orderBy(proposals.rank).all();
    expect(ranked.map(({ rank }) => rank)).toEqual(
      Array.from({ length: discovery.candidates }, (_, i) => i + 1),
    );
    expect(ranked.map(({ score }) => score)).toEqual(ranked.map(({ score }) => score).sort((a, b) => b - a));
    expect(ranked[0].otherTypeIds).toHaveLength(3);
    const { losses } = await invoke(project, getIteration, { project: "p", number: 1 });
    expect(losses.at(-1)).toEqual({
      done: 1,
      discriminator: expect.any(Number),
      generator: expect.any(Number),
    });
  });

  test("leaves its counts for the Overview, and they still hold once its job has ended", async () => {
    const { id } = project.project;
    expect(db.select().from(tallies).all()).toEqual([
      { projectId: id, version: baseVersion(db, id), base: await countBase(db, id) },
    ]);
  });

  test("predict keeps ids and tokens, ignores labels, and reports a bad line", async () => {
    const [input, out] = ["in.jsonl", "out.jsonl"].map((name) => join(dir, name));
    const tokens = "gunmen opened fire on guards .".split(" ");
    const wrong = { event_type: "Meet", trigger: { start: 0, end: 1, text: "gunmen" }, arguments: [] };
    const line = { doc_id: "d", wnd_id: "d-7", text: tokens.join(" "), tokens, event_mentions: [wrong] };
    writeFileSync(input, `${JSON.stringify(line)}\n{"broken\n`);
    expect(await cliJson(dir, ["predict", "p", input, "--out", out])).toMatchObject({
      iteration: 1,
      rejected: 1,
      firstRejected: [{ line: 2 }],
    });
    expect(JSON.parse(readFileSync(out, "utf8"))).toMatchObject({
      wnd_id: "d-7",
      tokens,
      event_mentions: [{ event_type: "Attack", trigger: { start: 1, end: 3 } }],
    });
    const missing = await runCli(dir, ["predict", "p", input, "--out", out, "--iteration", "9"]);
    expect(missing).toMatchObject({ code: 1, stderr: "There is no iteration 9.\n" });
  });

  test("predict splits raw text in the project's language, as import does", async () => {
    const [input, out] = ["in.txt", "out.jsonl"].map((name) => join(dir, name));
    writeFileSync(input, "Heute geht's los.");
    db.update(projectTable).set({ lang: "de" }).run();
    await cliJson(dir, ["predict", "p", input, "--out", out]);
    db.update(projectTable).set({ lang: "en" }).run();
    expect(JSON.parse(readFileSync(out, "utf8"))).toMatchObject({
      lang: "de",
      tokens: ["Heute", "geht's", "los", "."],
    });
  });

  test("a worse model is not kept, settled spans are not proposed again, and verified triggers join discovery", async () => {
    const [first] = instancesOf(project, "promoted");
    const shelled = addToySentences(
      project,
      "corpus",
      ["they shelled it", "we shelled them"].map((text) => ({ words: text.split(" "), labels: [] })),
    );
    const by = { projectId: project.project.id, settledBy: "single", raters: 1 };
    db.insert(decisions)
      .values([
        {
          ...by,
          sentenceId: first.sentenceId,
          start: first.start,
          end: first.end,
          outcome: "ruled-out",
          typeId: first.typeId,
        },
        { ...by, sentenceId: shelled[0].id, start: 1, end: 2, outcome: "event", typeId: first.typeId },
      ])
      .run();
    addToySentences(project, "seed", mislabelled(150));
    const before = db.select().from(promotions).all();
    const [{ report }] = await iterate(project, "--iterations", "3");

    expect(report).toMatchObject({
      dev: iterations[1].report.dev,
      modelFrom: iterations[1].report.modelFrom,
    });
    expect(report.rejectedF1).toBeLessThan(report.dev.f1);
    expect(report.notes.join()).toContain(`the model of iteration ${report.modelFrom} stays`);
    expect(report.dataHash).not.toBe(iterations[1].report.dataHash);
    expect(report.discovery.discovered).toBe(iterations[1].report.discovery.discovered + 2);
    const keyOf = ({ sentenceId, start, typeId }) => `${sentenceId} ${start} ${typeId}`;
    const again = db
      .select()
      .from(proposals)
      .all()
      .filter(({ iterationId }) => iterationId > before[0].iterationId);
    expect(again.length).toBeGreaterThan(0);
    expect(again.map(keyOf).filter((key) => before.map(keyOf).includes(key))).toEqual([]);
    // The first gate never saw the new seed sentences, and what it passed no longer counts, so too little is left.
    expect(report.gate.heldOut).toBeLessThan(iterations[1].report.gate.heldOut / 2);
    expect(await invoke(project, listIterations, { project: "p" })).toHaveLength(3);
  });

  test("rolling back takes promotions out of R, and rolling forward returns them", async () => {
    await invoke(project, makeIterationCurrent, { project: "p", number: 0 });
    expect(instancesOf(project, "promoted")).toEqual([]);
    await invoke(project, makeIterationCurrent, { project: "p", number: 1 });
    expect(instancesOf(project, "promoted").length).toBeGreaterThan(100);
  });
});

test("text imported after a promotion is promoted from as well", async () => {
  const project = toyProject({ seed: 60, dev: 100, corpus: 30 });
  const [, first] = await iterate(project);
  addToySentences(project, "corpus", toySentences(150, 7000));
  const [second] = await iterate(project);
  expect(first.report.discovery.promoted).toBeGreaterThan(10);
  expect(second.report.discovery.promoted).toBeGreaterThan(80);
});

test("without a corpus it trains iteration 0 and says so; a model that saw held-out text is replaced even by a worse one", async () => {
  const project = toyProject({ seed: 60, dev: 70 });
  const { stdout } = await runCli(project.dir, ITERATE);
  expect(stdout).toMatch(/^Iteration 0 .*dev {2}F1 .*nothing to discover/s);
  project.db.update(iterationTable).set({ sawHeldOut: true }).run();
  addToySentences(project, "seed", mislabelled(150));
  const [next] = await iterate(project);
  expect(next.report.dev.f1).toBeLessThan(Number(/F1 ([\d.]+)/.exec(stdout)[1]) / 100);
  expect(next).toMatchObject({ number: 1, sawHeldOut: false, report: { modelFrom: 1, test: null } });
});

test("a tiny seed with no dev ranks candidates, promotes none, says what would help, and gives the same result twice", async () => {
  const projects = [toyProject({ seed: 12, corpus: 40 }), toyProject({ seed: 12, corpus: 40 })];
  const [{ report }, twin] = await Promise.all(
    projects.map(async (project) => (await iterate(project)).at(-1)),
  );
  expect(report).toMatchObject({ dev: null, discovery: { promoted: 0 }, gate: { cutoff: null } });
  expect(report.notes.join(" ")).toMatch(/no dev set.*Import more labelled sentences/);
  expect(instancesOf(projects[0], "candidate").length).toBeGreaterThan(0);
  expect(twin.report).toEqual(report);
  expect(instancesOf(projects[1], "candidate")).toEqual(instancesOf(projects[0], "candidate"));
});

test("dev and test text reaches no model or word vector, and neither test nor ids change a result", async () => {
  const marked = (count, firstId) =>
    toySentences(count, firstId).map((own) => ({ ...own, words: [...own.words, "quokka"] }));
  const outcomes = await Promise.all(
    [marked(20, 5000), mislabelled(45)].map(async (testSet) => {
      const project = testProject();
      addToySentences(project, "test", testSet);
      addToySentences(project, "dev", marked(70, 2000));
      addToySentences(project, "seed", toySentences(60));
      addToySentences(project, "corpus", toySentences(40, 3000));
      const { report } = (await iterate(project)).at(-1);
      const { model } = modelOf(project.db, project.project.id);
      const files = [model.file, model.vectors].map((file) =>
        readFileSync(filePath(project.dir, file), "latin1"),
      );
      const scores = project.db
        .select()
        .from(proposals)
        .orderBy(proposals.rank)
        .all()
        .map(({ score }) => score);
      return { report, files, scores };
    }),
  );
  const [first, second] = outcomes;
  for (const text of first.files)
    expect([text.includes("troops"), text.includes("quokka")]).toEqual([true, false]);
  expect(first.report.discovery.promoted).toBeGreaterThan(0);
  expect(second.report.test.f1).toBeLessThan(first.report.test.f1);
  expect({ ...second.report, test: null }).toEqual({ ...first.report, test: null });
  expect(second.scores).toEqual(first.scores);
});

test("an interrupted iteration leaves the project as it was, a killed one blocks nothing, and a failed one says why", async () => {
  const project = toyProject({ seed: 60, corpus: 20 });
  const list = () => invoke(project, listIterations, { project: "p" });
  const child = spawnCli(project.dir, [...ITERATE, "--epochs", "1000"]);
  while ((await list()).length === 0) await setTimeout(50);
  await expect(invoke(project, startIteration, { project: "p" })).rejects.toThrow(/under way/);
  child.kill("SIGINT");
  await once(child, "exit");
  expect(await list()).toMatchObject([{ number: 0, state: "cancelled", isCurrent: false }]);

  const killed = spawnCli(project.dir, [...ITERATE, "--epochs", "1000"]);
  while ((await list())[0]?.state !== "running") await setTimeout(50);
  killed.kill("SIGKILL");
  await once(killed, "exit");
  const { code } = await runCli(project.dir, [...ITERATE, "--vectors", join(tempDir(), "none.txt")]);
  expect(code).toBe(1);
  expect(await list()).toMatchObject([
    { number: 0, state: "failed", job: { error: expect.stringMatching(/no word vectors file/) } },
  ]);
});

test("an iteration needs a labelled event, and only the command line may name a file", async () => {
  await expect(invoke(testProject(), startIteration, { project: "p" })).rejects.toThrow(/no labelled event/);
  const project = toyProject({ seed: 5 });
  const partial = toyProject({ seed: 5 });
  partial.db.update(sentenceTable).set({ complete: false }).run();
  await expect(invoke(partial, startIteration, { project: "p" })).rejects.toThrow(/only partly labelled/);
  const overHttp = { ...project, user: addMember(project, "ada", "researcher") };
  for (const local of [{ vectors: "vectors.txt" }, { model: tempDir() }]) {
    await expect(invoke(overHttp, startIteration, { project: "p", ...local })).rejects.toThrow(
      /only from the command line/,
    );
  }
});

describe("the DMBERT encoders", () => {
  const model = join(TINY_BERT, "roberta");

  test.each(["dmbert-frozen", "dmbert"])("%s runs a whole iteration from a folder", async (encoder) => {
    const { dir } = toyProject({ seed: 100, dev: 300, corpus: 100 });
    const args = ["iterate", "p", "--encoder", encoder, "--model", model, "--layers", "1", "--epochs", "5"];
    const [, { settings, report }] = (await cliJson(dir, args)).iterations;
    expect(settings).toMatchObject({ encoder, model, revision: expect.stringMatching(/^sha256-/) });
    expect(report.revision).toBe(settings.revision);
    expect(report.discovery.promoted).toBeGreaterThan(30);
    expect(report.dev.f1).toBeGreaterThan(0.8);
  });

  test("a model that cannot be had stops the iteration, and no other encoder takes its place", async () => {
    const workspace = toyProject({ seed: 10 });
    const offline = { HF_HUB_OFFLINE: "1", HF_HUB_CACHE: tempDir() };
    const { code, stderr } = await runCli(workspace.dir, ["iterate", "p"], offline);
    expect(code).toBe(1);
    expect(stderr).toMatch(/HF_HUB_OFFLINE is set.*--encoder dmcnn/);
    expect(await invoke({ ...workspace, user: null }, listIterations, { project: "p" })).toEqual([]);
  });
});
