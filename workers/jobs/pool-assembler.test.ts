import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { fromRow } from "@/lib/corpus/sentence-row";
import { emptyReport, readDatasetWith } from "@/lib/formats/read";
import { assembleHere } from "@/lib/formats/reading/assemble-record";
import { filesFolder } from "@/lib/jobs/files";
import { removeScratchFiles } from "@/lib/jobs/scratch-files";
import { fileOf, textEe } from "@/test/text-ee";
import { tempDir } from "@/test/workspace";
import { TaskPool } from "../task-pool";
import { poolAssembler } from "./pool-assembler";

test("the pool reads files as one process does, and leaves no shard behind", async () => {
  const folder = tempDir();
  const story = (n) =>
    `Peter's group ${n} can't meet 😀 , so the troops attacked/Attack ${"the town and ".repeat(9)}left`;
  const outside = {
    event_mentions: [{ event_type: "Die", trigger: { text: "died", start: 90, end: 91 } }],
  };
  const records = Array.from({ length: 3000 }, (_, n) =>
    textEe(`story-${Math.floor(n / 700)}`, story(n), n % 999 ? {} : outside),
  );
  fileOf("a.jsonl", [...records, "{broken"], folder);
  fileOf("b.jsonl", records.slice(-2), folder);
  fileOf(
    "c.csv",
    ["sentence,trigger,type,start,end", "They met,met,Meet,5,8", "He died,wed,Die,x,y"],
    folder,
  );
  fileOf("d.txt", ["They met. He died.", "", "公司昨天宣布收购。"], folder);
  async function read(assembler) {
    const [items, report] = [[], emptyReport()];
    for await (const item of readDatasetWith(assembler, [folder], {}, report)) items.push(item);
    return { items, report };
  }

  const dir = tempDir();
  const pool = new TaskPool(dir);
  const context = { dir, jobId: 1, ...pool.tasksFor({ signal: new AbortController().signal }) };
  const pooled = await read(poolAssembler(context)).finally(() => pool.close());
  for (const { document } of pooled.items) if (document) document.sentences = document.sentences.map(fromRow);
  expect(pooled.report).toMatchObject({ files: 4, rejected: 6 });
  expect(pooled).toEqual(await read(assembleHere));
  await removeScratchFiles(context);
  expect(readdirSync(filesFolder(dir))).toEqual([]);
});
