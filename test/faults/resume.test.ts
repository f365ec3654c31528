import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { importJob } from "@/lib/corpus/import-kind";
import { rejectedRecordsPath } from "@/lib/corpus/imports";
import { queueLocalImport } from "@/lib/corpus/queue-import";
import { predictJob } from "@/lib/iterations/jobs";
import { filePath, filesFolder } from "@/lib/jobs/files";
import { enqueue, getJob } from "@/lib/jobs/queue";
import { findProject } from "@/lib/projects/projects";
import { changeType } from "@/lib/schema/edit-types";
import { openWorkspace } from "@/lib/workspace";
import { finish, importRecords } from "../imports";
import { spawnCli } from "../processes";
import { releasedFolder, releasedFormats } from "../released-data/facts";
import { fileOf, textEe } from "../text-ee";
import { tempDir, testProject } from "../workspace";

const rowsOf = ({ db }, table) => db.$client.prepare(`select * from ${table}`).all();

function finishedShards({ dir }, job) {
  const list = readFileSync(filePath(dir, `job-${job.id}.list`), { encoding: "utf8", flag: "a+" });
  return readdirSync(filesFolder(dir)).filter((file) => list.includes(file));
}

/** Runs a worker until `isFarEnough`, and then sends it the signal. */
async function cutShort(workspace, job, signal, isFarEnough) {
  mkdirSync(filesFolder(workspace.dir), { recursive: true });
  const worker = spawnCli(workspace.dir, ["worker"]);
  onTestFinished(() => void worker.kill("SIGKILL"));
  await vi.waitUntil(isFarEnough, { timeout: 200_000, interval: 10 });
  worker.kill(signal);
  await once(worker, "exit");
  expect(getJob(workspace.db, job.id).state).not.toBe("done");
}

/** Finishes a job, and checks that it made none of its finished shards again and left none behind. */
async function carryOn(workspace, kind, job, shards = finishedShards(workspace, job)) {
  const changes = [];
  const watcher = watch(filesFolder(workspace.dir), (_, file) => changes.push(file));
  const result = await finish(workspace, kind, job);
  await vi.waitUntil(() => changes.at(-1) === `job-${job.id}.list`).finally(() => watcher.close());
  expect(shards.length).toBeGreaterThan(0);
  // The one change to each is its removal.
  expect(changes.filter((file) => shards.includes(file)).sort()).toEqual(shards.sort());
  return result;
}

/** Documents of 7 sentences, with copies, leaks, bad records, and types that come late or are spelled two ways. */
const records = (count, padding = 25) =>
  Array.from({ length: count }, (_, n) => {
    if (n % 900 === 5) return "{broken";
    const type = n % 3 ? `Meet:${n >> 11}` : `meet.${n >> 11}`;
    return textEe(
      `story-${Math.floor(n / 7)}-a`,
      `Group ${n % 100 === 1 ? n - 1 : n} met/${type} ${"there ".repeat(padding)}.`,
    );
  });

test("an import carries on, to the same rows and report", { timeout: 240_000 }, async () => {
  const file = fileOf("large.jsonl", records(7000));
  async function started() {
    const workspace = testProject();
    await importRecords(workspace, "test", [{ ...records(12)[11], doc_id: "other" }]);
    return [workspace, queueLocalImport(workspace.db, "p", [file], { as: "split" })];
  }
  // Ids are never reused, so rows that were written again would differ too.
  const stateOf = (workspace, { createdAt, ...report }) => ({
    report,
    rows: ["documents", "sentences", "imported_labels", "fingerprints", "sentence_search_docsize"].map(
      (table) => JSON.stringify(rowsOf(workspace, table)),
    ),
    types: rowsOf(workspace, "event_types").map(({ id, name }) => [id, name]),
    newTypes: rowsOf(workspace, "imports").map(({ new_type_ids }) => new_type_ids),
    rejected: readFileSync(rejectedRecordsPath(workspace.dir, report.id), "utf8"),
  });
  const [whole, wholeJob] = await started();
  const expected = stateOf(whole, await finish(whole, importJob, wholeJob));
  expect(expected.report).toMatchObject({ rejected: 8, outcomes: { "type-matched": expect.any(Number) } });
  expect(Math.min(expected.report.duplicates, expected.report.leaks)).toBeGreaterThan(0);

  const [workspace, job] = await started();
  const sqlite = workspace.db.$client;
  const holds = (rows) => () => sqlite.prepare(`select 1 from sentences where ${rows}`).get();
  await cutShort(workspace, job, "SIGTERM", holds("import_id = 2"));
  // The second worker gets as far as the last transaction, which this keeps from ending.
  sqlite.exec(`create trigger endless before update of finished on imports
    begin select count(*) from sentences a, sentences b, sentences c, sentences d; end`);
  await cutShort(workspace, job, "SIGKILL", holds("left_out not null"));
  sqlite.exec("drop trigger endless");
  expect(stateOf(workspace, await carryOn(workspace, importJob, job))).toEqual(expected);
  expect(readdirSync(filesFolder(workspace.dir))).toEqual([]);
});

test("an import whose file has changed meanwhile starts afresh", { timeout: 240_000 }, async () => {
  const [workspace, file] = [testProject(), fileOf("large.jsonl", records(6000))];
  const job = queueLocalImport(workspace.db, "p", [file], { as: "seed" });
  await cutShort(workspace, job, "SIGKILL", () => rowsOf(workspace, "documents").length > 0);
  cpSync(fileOf("new.jsonl", [textEe("a-b", "They met/Meet")]), file);
  await finish(workspace, importJob, job);
  expect(rowsOf(workspace, "sentences")).toMatchObject([{ text: "They met" }]);
});

test("an import that was cut short while clearing away starts afresh", async () => {
  const workspace = testProject();
  const lines = Array.from({ length: 2100 }, (_, n) => `Group ${n} met`);
  const file = fileOf(
    "large.jsonl",
    lines.map((line, n) => textEe(`story-${n}`, line)),
  );
  const job = queueLocalImport(workspace.db, "p", [file], { as: "corpus" });
  const sqlite = workspace.db.$client;
  // It fails at the very end, and deletes only its first rows.
  sqlite.exec(`create trigger failing before update of finished on imports begin select raise(abort, 'failed'); end;
    create trigger stuck before delete on sentences when old.id > 2000 begin select raise(abort, 'stuck'); end`);
  await expect(finish(workspace, importJob, job)).rejects.toThrow("failed");
  expect(rowsOf(workspace, "sentences")).toHaveLength(100);
  // As if the worker had died before it recorded the failure.
  sqlite.exec("drop trigger failing; drop trigger stuck; update jobs set state = 'queued'");
  await finish(workspace, importJob, job);
  expect(rowsOf(workspace, "sentences").map(({ text }) => text)).toEqual(lines);
});

test("an import whose type was renamed meanwhile starts afresh", async () => {
  const workspace = testProject();
  const { db, project } = workspace;
  const file = fileOf("small.jsonl", [textEe("a-b", "They met/Meet")]);
  const job = queueLocalImport(db, "p", [file], { as: "seed" });
  // It neither finishes nor clears away, as if its worker had died.
  db.$client.exec(
    "create trigger stuck before update of checksum on imports begin select raise(abort, 'stuck'); end",
  );
  await expect(finish(workspace, importJob, job)).rejects.toThrow("stuck");
  db.$client.exec("drop trigger stuck; update jobs set state = 'queued'");
  changeType(db, project.id, rowsOf(workspace, "event_types")[0].id, { name: "Gathering" });
  await finish(workspace, importJob, job);
  expect(rowsOf(workspace, "event_types")).toMatchObject([{ name: "Meet" }]);
});

test("a prediction that is cut short carries on, to the same file", { timeout: 240_000 }, async () => {
  const dir = tempDir();
  cpSync(join(releasedFolder(releasedFormats().at(-1)), "data"), dir, { recursive: true });
  const workspace = openWorkspace(dir);
  const path = fileOf("large.jsonl", records(6000, 1));
  const [whole, resumed] = ["whole", "resumed"].map((name) => join(tempDir(), name));
  const start = (out) =>
    enqueue(workspace.db, predictJob, findProject(workspace.db, "p").id, { path, out, iteration: 1 });
  const expected = await finish(workspace, predictJob, start(whole));

  const job = start(resumed);
  const written = () => readFileSync(`${resumed}.${job.id}.draft`, { flag: "a+" }).length > 0;
  await cutShort(workspace, job, "SIGKILL", written);
  const isInput = (file) => readFileSync(filePath(dir, file), "utf8").includes(`"part":`);
  const results = finishedShards(workspace, job).filter((file) => !isInput(file));
  expect(await carryOn(workspace, predictJob, job, results)).toEqual({ ...expected, out: resumed });
  expect(expected.triggers).toBeGreaterThan(0);
  expect(readFileSync(resumed).equals(readFileSync(whole))).toBe(true);
});
