import type { JobContext } from "@/lib/jobs/context";

/** Sorting this many blocks the worker for about a second. */
const SORTED_AT_ONCE = 1_000_000;
/** How many of these small rows take as long to write as one sentence. */
const ROWS_A_SENTENCE = 5;

/** Adds an import to the fingerprint index, and returns those of its fingerprints that the project has more than once. */
export async function indexFingerprints(context: JobContext, importId: number): Promise<Set<string>> {
  const {
    projectId,
    db: { $client: sqlite },
  } = context;
  const sorted = `temp.sorted_${importId}`;
  const repeated = new Set<string>();
  sqlite.exec(`create table ${sorted} (fingerprint, id)`);
  try {
    const sort = sqlite.prepare(
      `insert into ${sorted} select * from (
         select fingerprint, id from sentences where import_id = ? and id > ? order by id limit ${SORTED_AT_ONCE}
       ) order by fingerprint`,
    );
    const inBatch = "own.rowid > :from and own.rowid <= :to";
    // An import that was cut short may have added some already.
    const insert = sqlite.prepare(
      `insert or ignore into fingerprints select :projectId, fingerprint, id from ${sorted} own where ${inBatch}`,
    );
    const copied = sqlite.prepare<object, string>(
      `select fingerprint from ${sorted} own where ${inBatch} and exists (select 1 from fingerprints
       where project_id = :projectId and fingerprint = own.fingerprint and sentence_id <> own.id)`,
    );
    const lastId = sqlite.prepare<[], number>(`select max(id) from ${sorted}`).pluck();
    for (let after = 0, count; (count = sort.run(importId, after).changes) > 0;) {
      for (let done = 0; done < count;) {
        const batch = { projectId, from: done, to: (done += ROWS_A_SENTENCE * context.batchRows()) };
        await context.write(() => insert.run(batch), { isBatch: true });
        for (const fingerprint of copied.pluck().all(batch)) repeated.add(fingerprint);
      }
      after = lastId.get()!;
      sqlite.exec(`delete from ${sorted}`);
    }
  } finally {
    sqlite.exec(`drop table ${sorted}`);
  }
  return repeated;
}
