import { hash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { promotions, proposals } from "@/db/schema/iterations";
import { invoke } from "@/lib/api/invoke";
import { addPerson } from "@/lib/auth/people";
import { createToken } from "@/lib/auth/token-operations";
import { readWeights } from "@/lib/iterations/artifacts";
import { modelOf } from "@/lib/iterations/iterations";
import { getIteration } from "@/lib/iterations/operations";
import { SHARD_SENTENCES } from "@/lib/iterations/snapshot";
import { filePath } from "@/lib/jobs/files";
import { getJob, listJobs, requestCancel } from "@/lib/jobs/queue";
import { isWorkerAlive } from "@/lib/jobs/workers";
import { TINY_BERT } from "@/test/bert-parity";
import { cliJson, runCli, spawnCli, startServer } from "@/test/processes";
import { hasQueueServer, startQueueServer } from "@/test/queue-server";
import { fileOf, textEe } from "@/test/text-ee";
import { toySentences } from "@/test/toy-events";
import { addToySentences, toyProject } from "@/test/toy-project";
import { addSentences, tempDir } from "@/test/workspace";

const MODEL = join(TINY_BERT, "roberta");
const ITERATE = ["iterate", "p", "--encoder", "dmcnn", "--epochs", "6"];
const TIMEOUT_MS = 600_000;
vi.setConfig({ testTimeout: TIMEOUT_MS });
// Several machines share these cores, and none needs to look for a GPU.
Object.assign(process.env, { OMP_NUM_THREADS: "1", EVENTSIEVE_ENGINE: "onnx" });
const until = (check) => vi.waitFor(check, { timeout: TIMEOUT_MS - 30_000, interval: 50 });
const preloading = (script) => ({ NODE_OPTIONS: `--require "${fileOf("preload.cjs", [script])}"` });

/** Sentences with no trigger cost next to nothing, and put the rest of the corpus in two shards. */
function twoShardProject() {
  const project = toyProject({ seed: 100, dev: 70, corpus: 50 });
  const filler = Array.from({ length: SHARD_SENTENCES - 50 }, () => "today");
  addSentences(project, "corpus", filler);
  addToySentences(project, "corpus", toySentences(50, 7000));
  return project;
}

const outcomeOf = ({ db, project }) => ({
  ranking: db.select().from(proposals).orderBy(proposals.rank).all(),
  promoted: db.select().from(promotions).all(),
  model: modelOf(db, project.id).model,
});

/**
 * Two tasks never end, so that a fault meets them on a machine of any speed: the first game, and the first shard that
 * is not its worker's first. `holder` waits for one, and gives the process id of its worker.
 */
function stuckTasks() {
  const marks = tempDir();
  const env = preloading(`
    const isFirst = (name) => {
      try {
        require("node:fs").writeFileSync(${JSON.stringify(marks)} + "/" + name, process.ppid + "\\n", { flag: "wx" });
        return true;
      } catch {}
    };
    const sticks = ({ name }) =>
      (name === "game" || (name === "assess" && !isFirst(process.ppid))) && isFirst(name);
    const { emit } = process;
    process.emit = (event, ...rest) =>
      (event === "message" && sticks(rest[0])) || emit.call(process, event, ...rest);`);
  const holder = (name) => until(() => Number(/^(\d+)\n/.exec(readFileSync(join(marks, name), "utf8"))[1]));
  return { env, holder };
}

describe.runIf(hasQueueServer())("a server that leaves its tasks to remote workers", () => {
  const project = twoShardProject();
  const { db, dir } = project;
  const newestJob = () => listJobs(db, project.project.id, undefined, 1)[0];
  let queue, server, env, token;

  beforeAll(async () => {
    const { email } = addPerson(db, { name: "admin", email: "admin@example.test", role: "admin" });
    ({ token } = await invoke(project, createToken, { name: "workers", scope: "worker", email }));
    queue = await startQueueServer();
    env = { REDIS_URL: queue.url, EVENTSIEVE_SLOTS: "0", EVENTSIEVE_LEASE_SECONDS: "6" };
    server = await startServer(dir, [], env);
    await until(() => expect(isWorkerAlive(db)).toBe(true));
  });
  afterAll(() => server?.stop().finally(() => queue.kill()));

  /** It has a data folder of its own, and is not told of the queue server. */
  function startWorker(name, args = [], ownEnv = {}) {
    const folder = tempDir();
    const line = ["worker", "--url", server.url, "--token", token, "--name", name, "--slots", "1", ...args];
    const child = spawnCli(folder, line, { EVENTSIEVE_LOG: "debug", ...ownEnv });
    const exited = once(child, "close");
    const lines = createInterface(child.stderr);
    const logged = [];
    lines.on("line", (text) => text.startsWith("{") && logged.push(JSON.parse(text)));
    const tasks = (msg) => logged.filter((entry) => entry.msg === msg).map(({ task }) => task);
    const files = (msg, task) =>
      logged.filter((entry) => entry.msg === msg && entry.task === task).map(({ file }) => file);
    const takes = (task) => until(() => expect(tasks("task taken")).toContain(task));
    const stop = async (signal = "SIGTERM") => (child.kill(signal), (await exited)[0]);
    onTestFinished(() => stop());
    return { pid: child.pid, folder, tasks, files, takes, stop };
  }

  test("two of them rank, promote and retrain as one embedded worker does, though the queue server restarts and one is killed", async () => {
    const alone = twoShardProject();
    const listLoaded = `process.on("exit", () => console.error(Object.keys(require.cache).join()))`;
    const { code, stderr } = await runCli(alone.dir, ITERATE, preloading(listLoaded));
    expect([code, /better-sqlite3/.test(stderr), /bullmq|ioredis/.test(stderr)]).toEqual([0, true, false]);

    const stuck = stuckTasks();
    const workers = ["a", "b"].map((name) => startWorker(name, [], stuck.env));
    const iterated = cliJson(dir, ITERATE, env);

    await stuck.holder("game");
    await queue.kill();
    await until(() =>
      expect(newestJob().progress.stage).toMatch(/^Waiting.*queue server .* cannot be reached/),
    );
    await queue.start();

    const holder = await stuck.holder("assess");
    const [victim, survivor] = workers[0].pid === holder ? workers : workers.toReversed();
    await victim.stop("SIGKILL");

    const { iterations } = await iterated;
    expect([iterations.length, newestJob().lease, await survivor.stop()]).toEqual([2, 1, 0]);
    const outcome = outcomeOf(project);
    expect(outcome.promoted.length).toBeGreaterThan(50);
    expect(outcome).toEqual(outcomeOf(alone));
    const [here, there] = await Promise.all(
      [project, alone].map((own) => invoke(own, getIteration, { project: "p", number: 1 })),
    );
    expect([here.report, here.losses]).toEqual([there.report, there.losses]);

    // The teacher, its three folds and the student, to the last bit.
    const finished = (task) => workers.flatMap((own) => own.files("task done", task));
    // The files' other bytes vary with how V8 happens to hold a number.
    const hashOf = ({ weights }) =>
      hash("sha256", Buffer.concat([...weights.values()].map((own) => Buffer.copyBytesFrom(own))));
    const weightsIn = (own) =>
      Promise.all(finished("train").map((id) => readWeights(filePath(own.dir, id)).then(hashOf)));
    expect(JSON.stringify(here.log)).toContain("retraining: reading U");
    expect(new Set(await weightsIn(project)).size).toBe(5);
    expect(await weightsIn(project)).toEqual(await weightsIn(alone));

    expect(survivor.files("task done", "assess")).toContain(victim.files("task taken", "assess").at(-1));
    expect(finished("assess")).toEqual([...new Set(finished("assess"))]);
    expect(readdirSync(survivor.folder)).toEqual(["worker"]);
  });

  test("one that only trains has an engine of its own, and gets the server's model folder", async () => {
    const model = join(tempDir(), "model");
    cpSync(MODEL, model, { recursive: true });
    const lines = ["They attacked/Attack the town", "Leaders met/Meet envoys"].flatMap((text) =>
      Array.from({ length: 10 }, (_, n) => textEe(`${text} ${n}`, `${text} ${n}`)),
    );
    await cliJson(dir, ["import", "q", fileOf("seed.jsonl", lines), "--as", "seed"], env);
    const machines = async () => (await cliJson(dir, ["machines"], env)).map(({ name }) => name);
    const trainer = startWorker("trainer", ["--only", "training"], { EVENTSIEVE_ENGINE: "wasm" });
    const scorer = startWorker("scorer", ["--only", "scoring"]);
    await until(async () => expect(await machines()).toEqual(["scorer", "trainer"]));

    // Once a task is posted, only the server's copy of the model is left.
    const removed = trainer.takes("train").then(() => rmSync(model, { recursive: true }));
    const args = ["iterate", "q", "--encoder", "dmbert", "--model", model, "--layers", "1", "--epochs", "2"];
    const [{ report }] = (await cliJson(dir, args, env)).iterations;
    await removed;
    expect(await scorer.stop()).toBe(0);
    expect(await machines()).not.toContain("scorer");
    expect(report.engine).toBe("WASM SIMD for training, WASM + ONNX for scoring");
    expect([trainer, scorer].map((own) => [...new Set(own.tasks("task done"))])).toEqual([
      ["train"],
      ["label"],
    ]);
    const copy = join(scorer.folder, "worker", "models", report.revision, "config.json");
    expect(readFileSync(copy)).toEqual(readFileSync(join(MODEL, "config.json")));
  });

  test("a job says that it waits for a worker, and cancelling it stops the worker's task", async () => {
    const iterated = runCli(dir, [...ITERATE.slice(0, -1), "1000"], env);
    await until(() => expect(newestJob().progress?.stage).toBe("Waiting. No worker takes training tasks."));
    const { id } = newestJob();
    const worker = startWorker("late");
    await worker.takes("train");
    await until(() => expect(getJob(db, id).progress.stage).toMatch(/training$/));
    await until(() => expect(getJob(db, id).progress.done).toBeGreaterThan(0));
    requestCancel(db, id);
    await until(() => expect(worker.tasks("task dropped")).toEqual(["train"]));
    expect((await iterated).stderr).toContain("cancelled");
  });
});
