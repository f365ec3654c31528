import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { takeOverCheckpoints } from "@/db/connection";
import { LANES, type Lane } from "@/lib/jobs/job";
import { claimJob } from "@/lib/jobs/leases";
import { heartbeat, HEARTBEAT_MS, signOff } from "@/lib/jobs/workers";
import { queueServerUrl } from "@/lib/machines/protocol";
import type { Workspace } from "@/lib/workspace";
import { unlessDiskFull } from "./full-disk";
import { handlers } from "./jobs";
import type { Offer } from "./machines/offer";
import { keepHeapLean } from "./lean-heap";
import { type JobRun, runJob } from "./run-job";
import { POOL_SIZE, TaskPool, threadsEach } from "./task-pool";

const POLL_MS = 100;
const WARM_MS = 10 * 60_000;

interface WorkerOptions {
  /** When it fires, running jobs go back to the queue. */
  shutdown: AbortSignal;
  /** For a command that runs its own job. */
  onlyJobId?: number;
  offer?: Offer;
}

async function openQueues(workspace: Workspace, pool: TaskPool) {
  const url = queueServerUrl();
  if (url) return new (await import("./machines/queue-backend")).QueueBackend(url, workspace, pool);
}

/** The job loop. It resolves once `shutdown` has fired and every lane has stopped. */
export async function runWorker(
  workspace: Workspace,
  { shutdown, onlyJobId, offer = {} }: WorkerOptions,
): Promise<void> {
  keepHeapLean();
  const { db } = workspace;
  takeOverCheckpoints(db);
  const id = randomUUID();
  const pool = new TaskPool(workspace.dir, { size: offer.slots || POOL_SIZE });
  // A quick job never waits behind training, and finds its model still loaded.
  const warmPool = new TaskPool(workspace.dir, { size: 1, threads: threadsEach(pool.size), idleMs: WARM_MS });
  const queues = await openQueues(workspace, pool);
  // A server's worker waits for space; a command's ends, so that whoever typed it learns why.
  const persist: JobRun["persist"] = onlyJobId === undefined ? unlessDiskFull : (write) => write();
  const beat = () => unlessDiskFull(() => heartbeat(db, id, onlyJobId !== undefined));

  async function runLane(lane: Lane): Promise<void> {
    const backend = lane === "quick" ? warmPool : (queues ?? pool);
    while (!shutdown.aborted) {
      const job = persist(() => claimJob(db, id, lane, onlyJobId));
      if (job) await runJob({ workspace, backend, job, loadHandler: handlers[job.kind], shutdown, persist });
      else await setTimeout(POLL_MS, undefined, { signal: shutdown }).catch(() => {});
    }
  }

  beat();
  const heart = setInterval(beat, HEARTBEAT_MS);
  try {
    await Promise.all([...LANES.map(runLane), queues?.run(offer, shutdown)]);
  } finally {
    clearInterval(heart);
    await queues?.close();
    pool.close();
    warmPool.close();
    unlessDiskFull(() => signOff(db, id));
  }
}
