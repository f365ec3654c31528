import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";

const LOCK_WAIT_MS = 30_000;

/** A long read makes the log grow, and SQLite would never give that space back. */
const LOG_KEPT_BYTES = 64 << 20;

/** A job's commits and heartbeats empty the log well before this, so that a verdict seldom has to. */
const CHECKPOINT_PAGES = { worker: 1000, other: 8000 };

const SHORTEST_RETRY_MS = 0.2;
const neverSignalled = new Int32Array(new SharedArrayBuffer(4));

/** Tries again while another connection is in the way, and oversleeps by at most a twentieth of the wait. */
function whenFree<Result>(attempt: () => Result): Result {
  const from = performance.now();
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      const waited = performance.now() - from;
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY");
      if (!isBusy || waited > LOCK_WAIT_MS) throw error;
      Atomics.wait(neverSignalled, 0, 0, Math.max(SHORTEST_RETRY_MS, waited / 20));
    }
  }
}

export function connect(path: string) {
  const sqlite = new Sqlite(path, { timeout: LOCK_WAIT_MS });
  // Of two processes that switch a new database at once, SQLite refuses one without waiting for the lock.
  whenFree(() => sqlite.pragma("journal_mode = WAL"));
  sqlite.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES.other}`);
  sqlite.pragma(`journal_size_limit = ${LOG_KEPT_BYTES}`);
  sqlite.pragma("synchronous = FULL");
  sqlite.pragma("foreign_keys = ON");
  return drizzle(sqlite, { casing: "snake_case" });
}

export type Database = ReturnType<typeof connect>;

/** Makes this the connection that copies the log into the database. */
export function takeOverCheckpoints(db: Database): void {
  db.$client.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES.worker}`);
}

/**
 * Runs `change` under the write lock, which is taken first: a read that turns into a write cannot wait for it.
 * Queries on `db` inside it are part of the transaction, and calls may nest.
 */
export function write<Result>(db: Database, change: () => Result): Result {
  const sqlite = db.$client;
  const { immediate } = sqlite.transaction(change);
  if (sqlite.inTransaction) return immediate();
  // SQLite's own waiting sleeps ever longer, and so misses the gaps between a job's transactions.
  sqlite.pragma("busy_timeout = 0");
  try {
    return whenFree(immediate);
  } finally {
    sqlite.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

/** A write that does not wait for the disk. A power cut can undo it, until the next `write` or checkpoint. */
export function writeUnsynced<Result>(db: Database, change: () => Result): Result {
  db.$client.pragma("synchronous = NORMAL");
  try {
    return write(db, change);
  } finally {
    db.$client.pragma("synchronous = FULL");
  }
}

/** Runs `read` on a connection of its own, which sees the database as it was at its first query. */
export async function withSnapshot<Result>(
  db: Database,
  read: (snapshot: Database) => Promise<Result>,
): Promise<Result> {
  const snapshot = connect(db.$client.name);
  try {
    snapshot.$client.exec("begin");
    return await read(snapshot);
  } finally {
    snapshot.$client.close();
  }
}
