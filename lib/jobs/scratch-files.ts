import { appendFile, readFile, rm } from "node:fs/promises";
import { type FileId, filePath } from "./files";

interface Owner {
  dir: string;
  jobId: number;
}

/** On disk, because another worker may be the one to end the job. */
const listOf = ({ dir, jobId }: Owner) => filePath(dir, `job-${jobId}.list`);

/** For a file that is of use only to this job, should it be cut short and run again. */
export function keepUntilJobEnds(owner: Owner, file: FileId): Promise<void> {
  return appendFile(listOf(owner), `${file}\n`);
}

/** What cannot be removed now is left to pruning. */
export async function removeScratchFiles(owner: Owner): Promise<void> {
  const list = await readFile(listOf(owner), "utf8").catch(() => "");
  const files = (list.match(/^[0-9a-f]{64}$/gm) ?? []).map((file) => filePath(owner.dir, file));
  for (const path of [...files, listOf(owner)]) await rm(path, { force: true }).catch(() => {});
}
