import type { Workspace } from "@/lib/workspace";

/** What a feature's long-running code needs from the job that it runs in. */
export interface JobContext extends Workspace {
  jobId: number;
  projectId: number;
  /** Fires when the job is cancelled or the worker stops. */
  signal: AbortSignal;
  /** Cheap enough to call for every record. */
  progress(stage: string, done?: number, total?: number): void;
  /**
   * Runs one short transaction, after leaving the lock free for others.
   * Throws if the job was cancelled or has passed to another worker. Every write of a job goes through here.
   * A batch does not wait for the disk: the next write that is none, or the end of the job, takes it there.
   */
  write<Result>(change: () => Result, options?: { isBatch?: boolean }): Promise<Result>;
  /** How many rows a transaction should write: few while people are working, so that no verdict waits long. */
  batchRows(): number;
  /** Lets heartbeats and other lanes run, and throws if the job should stop. For loops that only read. */
  breathe(): Promise<void>;
}
