import assert from "node:assert/strict";
import { once } from "node:events";
import { setImmediate, setTimeout } from "node:timers/promises";
import { integrityFault } from "@/db/integrity";
import { removeImport } from "@/lib/corpus/operations";
import { queueLocalImport } from "@/lib/corpus/queue-import";
import { startExport } from "@/lib/exports/operations";
import { startIteration } from "@/lib/iterations/operations";
import { isActive } from "@/lib/jobs/job";
import { MAX_CRASHES } from "@/lib/jobs/leases";
import { getJob } from "@/lib/jobs/queue";
import { seededRandom } from "@/lib/stats/random";
import { spawnCli, startServer } from "../processes";
import { call, makeQueue } from "../review";
import { toyFile } from "../toy-files";
import { testProject } from "../workspace";
import { assertNothingHalfDone, visibleState } from "./nothing-half-done";
import { startReviewLoad } from "./review-load";

const SIZES = { seed: 120, dev: 100, corpus: 600, test: 1500 };
const POLL_MS = 20;
/** Every kill starts the engine again, and this one need not look for a GPU or load ONNX Runtime. */
const ENV = { EVENTSIEVE_ENGINE: "wasm" };

const queueImport = ({ db, project }, path, as) => queueLocalImport(db, project.name, [path], { as });

/** The jobs of one round, each with the count that it must change by exactly `by`, however often it is killed. */
function roundOf(workspace, testFile, seed) {
  const imports = () => visibleState(workspace).imports;
  return {
    import: { start: () => queueImport(workspace, testFile, "test"), count: () => imports().length, by: 1 },
    export: {
      start: () => call(workspace, startExport, { format: "textee" }),
      count: () => visibleState(workspace).exports.length,
      by: 1,
    },
    removal: {
      start: () => call(workspace, removeImport, { id: imports().at(-1).id }),
      count: () => imports().length,
      by: -1,
    },
    iteration: {
      start: () => call(workspace, startIteration, { encoder: "dmcnn", epochs: 2, seed }),
      count: () => visibleState(workspace).iteration?.number ?? 0,
      by: 1,
    },
  };
}

/**
 * Runs jobs round after round while people annotate on two servers, and sends SIGKILL to the worker in the middle of a
 * job, or to a server in the middle of a verdict. Servers are killed as often as the worker.
 * `seed` fixes the choices; the machine's pace still moves the moments.
 */
export async function killAtRandom({ killsOfEachJob, seed, onRound }) {
  const workspace = testProject();
  const { db, dir } = workspace;
  const [random, serverRandom] = ["worker", "server"].map((victim) => seededRandom(seed, victim));
  const workerKills = 4 * killsOfEachJob;
  const kills = { import: 0, export: 0, removal: 0, iteration: 0, server: 0 };
  const killsOfWorker = () => kills.import + kills.export + kills.removal + kills.iteration;
  const files = Object.entries(SIZES).map(([role, size], index) => [
    role,
    toyFile(role, size, 10_000 * (index + 1), role === "corpus" ? 1 : 0),
  ]);
  const { test: testFile, ...firstFiles } = Object.fromEntries(files);

  function startWorker() {
    const child = spawnCli(dir, ["worker"], ENV);
    child.stderr.on("data", (text) => process.stderr.write(text));
    const exited = once(child, "exit");
    return { stop: (signal) => (child.kill(signal), exited) };
  }
  const serve = () => startServer(dir, ["--no-worker"]);
  let worker = startWorker();
  const servers = await Promise.all([serve(), serve()]);
  const urls = servers.map(({ url }) => url);
  let isOver = false;

  async function jobOnce(id, condition) {
    while (!isOver && !condition(getJob(db, id))) await setTimeout(POLL_MS);
    return getJob(db, id);
  }

  /** How long each kind of job takes, so that kills fall anywhere in it. */
  const lasts = { import: 500, export: 300, removal: 100 };

  async function runKilled(kind, { start, count, by }, most = MAX_CRASHES - 1) {
    const before = count();
    const { id } = await start();
    for (let lease = 1; lease <= most && kills[kind] < killsOfEachJob; lease++) {
      await jobOnce(id, (job) => job.lease === lease || !isActive(job));
      const moment = Date.now() + random() * lasts[kind];
      if (!isActive(await jobOnce(id, (job) => Date.now() > moment || !isActive(job)))) break;
      await worker.stop("SIGKILL");
      kills[kind]++;
      worker = startWorker();
      await assertNothingHalfDone(workspace, SIZES);
    }
    const job = await jobOnce(id, (own) => !isActive(own));
    assert.equal(job.state, "done", `${kind}: ${job.error}`);
    assert.equal(count(), before + by, `${kind} did not take effect once`);
    await assertNothingHalfDone(workspace, SIZES);
    lasts[kind] = job.finishedAt - job.startedAt;
  }

  async function killWorkers() {
    for (let round = 2; killsOfWorker() < workerKills; round++) {
      for (const [kind, job] of Object.entries(roundOf(workspace, testFile, round))) {
        // An iteration is the one slow job, and no other needs it.
        if (kind !== "iteration" || kills.iteration < killsOfEachJob) await runKilled(kind, job);
      }
      onRound?.(killsOfWorker() + kills.server);
    }
  }

  /** Keeps pace with the worker's kills, so that these too fall in every kind of job. */
  async function killServers(load) {
    while (kills.server < workerKills && !isOver) {
      await setTimeout(POLL_MS);
      if (kills.server > killsOfWorker()) continue;
      await setTimeout(serverRandom() * 300);
      const index = kills.server % servers.length;
      while (!isOver && !load.isAwaitingVerdict(index)) await setTimeout(1);
      // Before, in or after the transaction.
      for (const moment = performance.now() + serverRandom() * 8; performance.now() < moment;)
        await setImmediate();
      await servers[index].stop("SIGKILL");
      kills.server++;
      servers[index] = await serve();
      urls[index] = servers[index].url;
    }
  }

  try {
    for (const [role, path] of Object.entries(firstFiles))
      await jobOnce(queueImport(workspace, path, role).id, (job) => !isActive(job));
    await runKilled("iteration", roundOf(workspace, testFile, 1).iteration, 0);
    // That job ran iteration 0 as well.
    lasts.iteration /= 2;
    await makeQueue(workspace, { size: 100_000, overlapPercent: 50 });
    const load = startReviewLoad(workspace, urls, seed);
    await Promise.race([load.finished, Promise.all([killWorkers(), killServers(load)])]);
    return { kills, verdicts: await load.stop(), integrity: integrityFault(db) ?? "ok" };
  } finally {
    isOver = true;
    await Promise.all([worker, ...servers].map(({ stop }) => stop("SIGKILL")));
  }
}
