import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { imports, sentences } from "@/db/schema/corpus";
import { iterations } from "@/db/schema/iterations";
import { invoke } from "@/lib/api/invoke";
import { isUsableSentence } from "@/lib/instances/usable-sentences";
import { requestCancel } from "@/lib/jobs/queue";
import { listEventTypes } from "@/lib/projects/event-types";
import { findProject, getProject } from "@/lib/projects/projects";
import { importRecords, finish } from "@/test/imports";
import { cliJson, runCli, spawnCli } from "@/test/processes";
import { addRater, call, instancesOf, makeQueue } from "@/test/review";
import { fileOf, readRecords, textEe } from "@/test/text-ee";
import { addIteration, tempDir, testProject } from "@/test/workspace";
import { runWorker } from "@/workers/worker";
import { importJob, removeImportJob } from "./import-kind";
import { countSentences, rejectedRecordsPath } from "./imports";
import { recheckLeftOut } from "./left-out";
import { createUpload, removeImport, startImport, uploadFile } from "./operations";
import { queueLocalImport } from "./queue-import";

const usable = ({ db, project }) => db.select().from(sentences).where(isUsableSentence(project.id)).all();
const inUse = (workspace) =>
  usable(workspace)
    .map(({ role, text }) => `${role}: ${text}`)
    .sort();
const remove = async (workspace, { id }, discardVerdicts = 0) =>
  finish(workspace, removeImportJob, await call(workspace, removeImport, { id, discardVerdicts }));
const many = (count, record) => Array.from({ length: count }, (_, n) => record(n));

function expectNothingLeft({ db, project }) {
  expect(db.select().from(imports).all()).toEqual([]);
  expect(
    db.$client
      .prepare("select id from sentences union select id from documents union select 1 from fingerprints")
      .all(),
  ).toEqual([]);
  expect(listEventTypes(db, project.id)).toEqual([]);
}

describe("duplicates and leaks", () => {
  const FILES = {
    corpus: [
      textEe("c-a", "Troops attacked ."),
      textEe("c-b", "THEY DON'T MEET"),
      textEe("AFP.1.2", "It rained ."),
      textEe("c-c", "Prices rose ."),
      textEe("c-d", "prices  rose"),
    ],
    seed: [
      textEe("s-a", "troops attacked/Attack ."),
      textEe("s-b", "He died/Die ."),
      textEe("s-c", "It rained ."),
    ],
    dev: [textEe("d-a", "They do n't meet/Meet ."), textEe("d-b", "He died/Die")],
    test: [textEe("AFP.1.2", "he died/Die !")],
  };
  const ROLES = Object.keys(FILES);

  test("are the same in any order of import", { timeout: 60_000 }, async () => {
    const orders = fc.shuffledSubarray(ROLES, { minLength: 4 });
    for (const order of [ROLES, ROLES.toReversed(), ...fc.sample(orders, { seed: 1, numRuns: 3 })]) {
      const workspace = testProject();
      for (const role of order) await importRecords(workspace, role, FILES[role]);
      expect(inUse(workspace)).toEqual([
        "corpus: Prices rose .",
        "dev: They do n't meet .",
        "seed: troops attacked .",
        "test: he died !",
      ]);
    }
  });

  test(
    "are the same whether each import is ruled on alone or all are together",
    { timeout: 60_000 },
    async () => {
      const long = "During the long night of the thirteenth of August a force under Maj.";
      const texts = [
        long,
        `${long} Hill met/Meet them`,
        "They met/Meet",
        "THEY MET",
        "they met/Visit",
        "It rained",
      ];
      const record = fc.tuple(fc.constantFrom("a-x", "a-y", "a-z", "a-w"), fc.constantFrom(...texts));
      const file = fc.tuple(
        fc.constantFrom(...ROLES, "corpus"),
        fc.array(record, { minLength: 1, maxLength: 3 }),
      );
      for (const files of fc.sample(fc.array(file, { minLength: 4, maxLength: 5 }), {
        seed: 1,
        numRuns: 8,
      })) {
        const workspace = testProject();
        for (const [role, records] of files) {
          await importRecords(
            workspace,
            role,
            records.map(([id, text]) => textEe(id, text)),
          );
          expect(recheckLeftOut(workspace.db, workspace.project.id)).toEqual([]);
        }
      }
    },
  );

  test("come back when the import that kept them out is removed", async () => {
    const [workspace, without] = [testProject(), testProject()];
    const made = {};
    for (const role of ROLES) made[role] = await importRecords(workspace, role, FILES[role]);
    for (const role of ["seed", "test"]) await remove(workspace, made[role]);
    for (const role of ["corpus", "dev"]) await importRecords(without, role, FILES[role]);
    expect(inUse(workspace)).toEqual(inUse(without));
    expect(inUse(workspace)).toContain("corpus: It rained .");
  });

  test.each([
    ["row numbers", (n) => String(n)],
    ["counted names", (n) => `doc_${n + 1}`],
    ["a placeholder", () => "unknown"],
  ])("are not inferred from ids that are %s", async (_name, idOf) => {
    const workspace = testProject();
    for (const role of ["dev", "seed"]) {
      await importRecords(
        workspace,
        role,
        many(5, (n) => textEe(idOf(n), `${role} group ${n} met/Meet`, { wnd_id: `${idOf(n)}-${n}` })),
      );
    }
    expect(countSentences(workspace.db, workspace.project.id)).toMatchObject({ seed: 5, dev: 5 });
  });

  test("include the rest of a numbered document whose sentences show it to be the same", async () => {
    const workspace = testProject();
    await importRecords(workspace, "dev", [
      textEe("d1", "They met/Meet .", { wnd_id: "d1-0" }),
      textEe("d2", "He died/Die ."),
    ]);
    const corpus = [
      textEe("d1", "Then they left .", { wnd_id: "d1-1" }),
      textEe("d2", "He died ."),
      textEe("d2", "All wept ."),
      textEe("d3", "It rained ."),
    ];
    expect(await importRecords(workspace, "corpus", corpus)).toMatchObject({ leaks: 3, kept: 1 });
  });

  test("include text that was cut into sentences elsewhere, but not text that only begins alike", async () => {
    const workspace = testProject();
    const opening = "During the long night of the thirteenth of August a force under Maj.";
    const corpus = [opening, `Summary : ${opening} Hill met/Meet them`, `${opening} Ward slept`];
    await importRecords(
      workspace,
      "corpus",
      corpus.map((text, n) => textEe(`c-${n}`, text)),
    );
    await importRecords(workspace, "test", [textEe("t-x", `${opening} Hill met/Meet them`)]);
    expect(inUse(workspace).filter((line) => line.startsWith("corpus"))).toEqual([`corpus: ${corpus[2]}`]);
  });

  test("include the middle of a test sentence, and a seed record with one in its middle", async () => {
    const workspace = testProject();
    const middle = "Gen. Hardee overran the wing of Maj.";
    await importRecords(workspace, "corpus", [
      textEe("c-a", middle),
      textEe("c-b", "Hardee overran the wing"),
    ]);
    await importRecords(workspace, "seed", [
      textEe("s-a", "It rained . Two sailors died/Die there . We left ."),
    ]);
    await importRecords(workspace, "test", [
      textEe("t-a", `An assault/Attack by Maj. ${middle} Gen. McCook .`),
      textEe("t-b", "Two sailors died/Die there ."),
    ]);
    expect(inUse(workspace).filter((line) => !line.startsWith("test"))).toEqual([
      "corpus: Hardee overran the wing",
    ]);
  });

  test("lose no label: copies that disagree are both kept and counted", async () => {
    const workspace = testProject();
    await importRecords(workspace, "seed", [
      textEe("a-x", "They were n't killed/Die ."),
      textEe("a-y", "We met/Meet ."),
    ]);
    const second = await importRecords(workspace, "seed", [
      textEe("b-x", "They weren't killed/die ."),
      textEe("b-y", "We met/Visit ."),
    ]);
    expect(second).toMatchObject({ kept: 1, duplicates: 1, outcomes: { conflict: 1, "type-matched": 1 } });
    expect(instancesOf(workspace, "seed")).toHaveLength(3);
  });

  test("mark the models that were trained on them, also after their import is removed", async () => {
    const workspace = testProject();
    const marks = () =>
      workspace.db
        .select()
        .from(iterations)
        .all()
        .map(({ sawHeldOut }) => sawHeldOut);
    const early = await importRecords(workspace, "seed", [textEe("a-x", "They met/Meet .")]);
    addIteration(workspace, []);
    await remove(workspace, early);
    await importRecords(workspace, "corpus", [textEe("b-x", "He died .")]);
    addIteration(workspace, []);
    await importRecords(workspace, "test", [textEe("c-x", "She wed/Marry .")]);
    expect(marks()).toEqual([false, false]);
    await importRecords(workspace, "test", [textEe("d-x", "he died/Die")]);
    expect(marks()).toEqual([false, true]);
    await importRecords(workspace, "dev", [textEe("e-x", "they met/Meet")]);
    expect(marks()).toEqual([true, true]);
  });
});

test("people's verdicts outlive a labelled copy that disagrees, and go only with consent", async () => {
  const workspace = testProject();
  const corpus = await importRecords(workspace, "corpus", [textEe("c-x", "They met in May")]);
  addIteration(workspace, [{ sentenceId: usable(workspace)[0].id, start: 1, type: "Meet" }]);
  const rater = addRater(workspace, "rater1");
  await makeQueue(workspace, { size: 1 });
  await rater.work();
  await importRecords(workspace, "seed", [textEe("s-x", "They met in May"), textEe("s-y", "He died/Die")]);
  expect(instancesOf(workspace, "verified")).toHaveLength(1);
  await expect(remove(workspace, corpus)).rejects.toThrow("verdicts on its sentences (1)");
  await remove(workspace, corpus, 1);
  expect(instancesOf(workspace, "verified")).toEqual([]);
});

describe("splitting", () => {
  test("keeps each document in one split", async () => {
    const workspace = testProject();
    const records = many(200, (n) => textEe(`story-${"abcde"[n % 5]}${n % 20}`, `Group ${n} met/Meet`));
    const report = await importRecords(workspace, "split", records, { shares: { dev: 10, test: 20 } });
    expect(report).toMatchObject({ roles: { seed: 140, dev: 20, test: 40 }, leaks: 0 });
    const placed = usable(workspace).map(({ role, text }) => `${role} ${Number(text.split(" ")[1]) % 20}`);
    expect(new Set(placed).size).toBe(20);
  });

  test("keeps the splits that a folder comes with out of the seed", async () => {
    const [workspace, folder] = [testProject(), tempDir()];
    for (const name of ["train", "valid", "test"])
      fileOf(`${name}.jsonl`, [textEe(name, `${name} met/Meet`)], folder);
    await finish(workspace, importJob, queueLocalImport(workspace.db, "p", [folder], { as: "seed" }));
    expect(inUse(workspace)).toEqual(["dev: valid met", "seed: train met", "test: test met"]);
  });

  test.each(["seed", "split"])("follows a table's split column, as %s", async (as) => {
    const workspace = testProject();
    const rows = ["Train", "valid", "test"].map((split) => `${split} met,met,Meet,${split}`);
    const file = fileOf("all.csv", ["sentence,trigger,type,split", ...rows]);
    await finish(workspace, importJob, queueLocalImport(workspace.db, "p", [file], { as }));
    expect(inUse(workspace)).toEqual(["dev: valid met", "seed: Train met", "test: test met"]);
  });
});

describe("the import command", () => {
  test("makes the project, reports a bad record, and adds nothing the second time", async () => {
    const dir = tempDir();
    const file = fileOf("seed.jsonl", [
      textEe("a-x", "They met/Meet"),
      "{broken",
      textEe("a-y", "He died/Die"),
    ]);
    const report = await cliJson(dir, ["import", "news", file, "--as", "corpus"]);
    expect(report).toMatchObject({ kept: 2, triggers: 0, rejected: 1, outcomes: { "label-ignored": 2 } });
    expect(readRecords(rejectedRecordsPath(dir, report.id))).toMatchObject([
      { file: "seed.jsonl", line: 2, raw: "{broken" },
    ]);
    const again = await runCli(dir, ["import", "news", file, "--as", "corpus"]);
    expect(again).toMatchObject({ code: 0, stdout: expect.stringContaining("nothing was added") });
  });

  test("keeps no project that it made for an import that failed", async () => {
    const { dir, db } = testProject();
    const raw = fileOf("raw.txt", ["They met. He died."]);
    expect(await runCli(dir, ["import", "new", raw, "--as", "seed"])).toMatchObject({ code: 1 });
    expect(findProject(db, "new")).toBeUndefined();
  });

  const large = () =>
    fileOf(
      "large.jsonl",
      many(15_000, (n) => textEe(`d-${n}`, `Group ${n} met/Meet`)),
    );
  const someStored = ({ db }) =>
    vi.waitUntil(() => db.select().from(sentences).limit(1).get(), { timeout: 60_000, interval: 5 });

  test("shows nothing after a crash, and then runs to its end once", { timeout: 90_000 }, async () => {
    const [workspace, file] = [testProject(), large()];
    const child = spawnCli(workspace.dir, ["import", "p", file, "--as", "seed"]);
    await someStored(workspace);
    child.kill("SIGKILL");
    await once(child, "exit");
    expect(usable(workspace)).toEqual([]);
    await cliJson(workspace.dir, ["import", "p", file, "--as", "seed"]);
    expect(workspace.db.select().from(sentences).all()).toHaveLength(15_000);
  });

  test("leaves nothing behind when it is cancelled", async () => {
    const workspace = testProject();
    const job = queueLocalImport(workspace.db, "p", [large()], { as: "seed" });
    const ended = expect(finish(workspace, importJob, job)).rejects.toThrow("cancelled");
    await someStored(workspace);
    requestCancel(workspace.db, job.id);
    await ended;
    expectNothingLeft(workspace);
  });

  test("is unharmed when one that waits behind it is cancelled", async () => {
    const workspace = testProject();
    const [first, second] = [large(), fileOf("small.txt", ["They met."])].map((file) =>
      queueLocalImport(workspace.db, "p", [file], { as: "corpus" }),
    );
    const ended = finish(workspace, importJob, first);
    await someStored(workspace);
    requestCancel(workspace.db, second.id);
    const stop = new AbortController();
    const worker = runWorker(workspace, { shutdown: stop.signal });
    await ended.finally(() => (stop.abort(), worker));
    expect(usable(workspace)).toHaveLength(15_000);
  });
});

test("two compressed files of the same size are two imports", async () => {
  const workspace = testProject();
  for (const text of ["They met.", "They wed."]) {
    const file = join(tempDir(), "news.txt.gz");
    writeFileSync(file, gzipSync(text, { level: 0 }));
    await finish(workspace, importJob, queueLocalImport(workspace.db, "p", [file], { as: "corpus" }));
  }
  expect(inUse(workspace)).toEqual(["corpus: They met.", "corpus: They wed."]);
});

test("raw text is refused as seed, and leaves nothing behind", async () => {
  const workspace = testProject();
  const job = queueLocalImport(workspace.db, "p", [fileOf("raw.txt", ["They met. He died."])], {
    as: "seed",
  });
  await expect(finish(workspace, importJob, job)).rejects.toThrow("import raw text as corpus");
  expectNothingLeft(workspace);
});

test("an upload stays in its folder, gives the project its language, and is deleted once imported", async () => {
  const workspace = testProject();
  const { upload } = await call(workspace, createUpload);
  const send = (name) =>
    invoke({ ...workspace, body: Readable.from(["公司昨天宣布收购。股价上涨。"]) }, uploadFile, {
      project: "p",
      upload,
      name,
    });
  for (const name of ["../x.txt", "/x.txt", "a/../../x.txt", "..\\x.txt"])
    await expect(send(name)).rejects.toThrow("relative path");
  await send("news/x.txt");
  const job = await call(workspace, startImport, {
    upload,
    as: "corpus",
    paths: [fileOf("other.txt", ["Not this."])],
  });
  expect(await finish(workspace, importJob, job)).toMatchObject({ name: "news", kept: 2 });
  expect(getProject(workspace.db, workspace.project.id).lang).toBe("zh");
  expect(readdirSync(join(workspace.dir, "uploads", "1"))).toEqual([]);
});

const DATA = process.env.EVENTSIEVE_TEST_DATA ?? "";

test.skipIf(!existsSync(DATA))("the labelled pool of PHEE takes the place of the raw one", async () => {
  const workspace = testProject();
  const add = (name, as) =>
    finish(
      workspace,
      importJob,
      queueLocalImport(workspace.db, "p", [join(DATA, "phee", `${name}.jsonl.gz`)], { as }),
    );
  await add("pool", "corpus");
  const gold = await add("pool-gold", "seed");
  expect(gold).toMatchObject({ sentences: 3259, triggers: 3367 });
  expect(countSentences(workspace.db, workspace.project.id)).toMatchObject({ seed: gold.kept, corpus: 0 });
});
