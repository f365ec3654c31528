import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { messageOf, UserError } from "@/lib/errors";
import { leaseStatus, MAX_CRASHES, updateLeasedJob } from "@/lib/jobs/leases";
import type { JobRow } from "@/lib/jobs/queue";
import { removeScratchFiles } from "@/lib/jobs/scratch-files";
import { log } from "@/lib/log";
import type { Workspace } from "@/lib/workspace";
import type { unlessDiskFull } from "./full-disk";
import type { Handler } from "./handler";
import { Interruption, jobContext } from "./job-context";
import type { TaskBackend } from "./task-backend";
import { TaskCrash } from "./task-pool";

const CANCEL_CHECK_MS = 250;
const FULL_DISK_RETRY_MS = 1_000;

export interface JobRun {
  workspace: Workspace;
  backend: TaskBackend;
  job: JobRow;
  loadHandler: () => Promise<Handler>;
  shutdown: AbortSignal;
  /** Makes a write of the job's state. One that gives undefined is tried again. */
  persist: typeof unlessDiskFull;
}

async function attempt({ workspace, backend, job, loadHandler, shutdown }: JobRun): Promise<unknown> {
  if (job.cancelRequested) throw new Interruption("cancelled");
  if (job.crashes >= MAX_CRASHES) {
    throw new UserError(
      `The job was given up after its worker died ${MAX_CRASHES} times; memory may have run out.`,
    );
  }
  const stop = new AbortController();
  // Not 0: Node 20 then cannot read the limit back, and a download that is given the signal fails.
  setMaxListeners(Infinity, stop.signal);
  const check = () => {
    const status = shutdown.aborted ? "shutdown" : leaseStatus(workspace.db, job);
    if (status !== "held") stop.abort(new Interruption(status));
  };
  const watch = setInterval(check, CANCEL_CHECK_MS);
  shutdown.addEventListener("abort", check);
  try {
    const { kind, run } = await loadHandler();
    const own = jobContext(workspace, job, stop.signal);
    const context = { ...own, ...backend.tasksFor(own) };
    return kind.result.parse(await run(context, kind.input.parse(job.input)));
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearInterval(watch);
    shutdown.removeEventListener("abort", check);
    // Ends any tasks that still run beside one that failed.
    stop.abort();
  }
}

async function clearAway({ workspace, job, loadHandler }: JobRun): Promise<void> {
  try {
    const { kind, abandon } = await loadHandler();
    await abandon?.(
      jobContext(workspace, job, new AbortController().signal, true),
      kind.input.parse(job.input),
    );
  } catch (error) {
    log.error({ err: error, job: job.id }, "could not clear away after a job");
  }
}

async function outcomeOf(run: JobRun): Promise<Partial<JobRow>> {
  const { job } = run;
  try {
    return { state: "done", result: await attempt(run), finishedAt: Date.now() };
  } catch (error) {
    const why = error instanceof Interruption ? error.why : undefined;
    if (why === "lost" || why === "shutdown") return { state: "queued" };
    if (error instanceof TaskCrash && job.crashes + 1 < MAX_CRASHES) {
      return { state: "queued", crashes: job.crashes + 1 };
    }
    if (!why && !(error instanceof UserError)) log.error({ err: error, job: job.id }, "job failed");
    await clearAway(run);
    const finishedAt = Date.now();
    return why
      ? { state: "cancelled", finishedAt }
      : { state: "failed", error: messageOf(error), finishedAt };
  }
}

/** Runs a claimed job, and records how it ended. */
export async function runJob(run: JobRun): Promise<void> {
  const outcome = await outcomeOf(run);
  if (outcome.state !== "queued") await removeScratchFiles({ dir: run.workspace.dir, jobId: run.job.id });
  const record = () => {
    updateLeasedJob(run.workspace.db, run.job, outcome);
    return true;
  };
  while (!run.persist(record) && !run.shutdown.aborted) await setTimeout(FULL_DISK_RETRY_MS);
}
