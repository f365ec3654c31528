import { setImmediate, setTimeout } from "node:timers/promises";
import { write, writeUnsynced } from "@/db/connection";
import type { JobContext } from "@/lib/jobs/context";
import type { Progress } from "@/lib/jobs/job";
import { leaseStatus, updateLeasedJob } from "@/lib/jobs/leases";
import type { JobRow } from "@/lib/jobs/queue";
import type { Workspace } from "@/lib/workspace";
import { unlessDiskFull } from "./full-disk";
import type { TaskClient } from "./task-backend";

const PROGRESS_INTERVAL_MS = 300;
/**
 * Rows in a batch, and how long the lock stays free after it, against how long it was held. Small batches and long
 * rests slow a job down, so they are kept for when someone else is writing.
 */
const PACES = { alone: { rows: 2000, rest: 0.25 }, shared: { rows: 100, rest: 1 } };
const SHARED_FOR_MS = 30_000;

/** Thrown into a job that should stop: it was cancelled, its lease is lost, or the worker is shutting down. */
export class Interruption extends Error {
  constructor(readonly why: "cancelled" | "lost" | "shutdown") {
    super(why);
  }
}

/** While `clearing` away after a job, a request to cancel no longer stops anything. */
export function jobContext(
  workspace: Workspace,
  job: JobRow,
  signal: AbortSignal,
  clearing = false,
): JobContext & TaskClient {
  const { db } = workspace;
  let progress: Progress | undefined;
  let progressSavedAt = 0;
  let stalledBy: string | undefined;
  let lockFreeUntil = 0;
  // This changes whenever another connection commits.
  const dataVersion = db.$client.prepare("pragma data_version").pluck();
  let versionSeen = dataVersion.get();
  let sharedUntil = 0;

  function saveProgress(): void {
    const shown = stalledBy ? { stage: `Waiting. ${stalledBy}`, stageStartedAt: Date.now() } : progress;
    unlessDiskFull(() => updateLeasedJob(db, job, { progress: shown ?? null }));
  }

  async function breathe(): Promise<void> {
    await setImmediate();
    signal.throwIfAborted();
  }

  function pace() {
    const version = dataVersion.get();
    if (version !== versionSeen) sharedUntil = performance.now() + SHARED_FOR_MS;
    versionSeen = version;
    return performance.now() < sharedUntil ? PACES.shared : PACES.alone;
  }

  return {
    ...workspace,
    jobId: job.id,
    projectId: job.projectId,
    signal,
    breathe,

    progress(stage, done, total) {
      const now = Date.now();
      const stageStartedAt = progress?.stage === stage ? progress.stageStartedAt : undefined;
      if (stageStartedAt && now - progressSavedAt < PROGRESS_INTERVAL_MS) return;
      progress = { stage, done, total, stageStartedAt: stageStartedAt ?? now };
      progressSavedAt = now;
      saveProgress();
    },

    stalled(reason) {
      if (reason === stalledBy) return;
      stalledBy = reason;
      saveProgress();
    },

    batchRows: () => pace().rows,

    async write(change, { isBatch } = {}) {
      // SQLite's lock has no queue: a waiting verdict gets in only if the lock stays free for a while.
      const pause = lockFreeUntil - performance.now();
      if (pause > 0) await setTimeout(pause);
      await breathe();
      let lockedAt = 0;
      const result = (isBatch ? writeUnsynced : write)(db, () => {
        lockedAt = performance.now();
        const status = leaseStatus(db, job);
        if (status === "lost" || (status === "cancelled" && !clearing)) throw new Interruption(status);
        return change();
      });
      const now = performance.now();
      lockFreeUntil = now + pace().rest * (now - lockedAt);
      return result;
    },
  };
}
