// npx tsx bench/encoders.ts FOLDER
// Trains each choice of transformer on the seed file with a cold cache, and scores it on the dev file.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Iteration } from "@/lib/iterations/iteration";
import { commandLine, splitFile } from "./command-line";
import { table } from "./table";

const MINILM = "--model sentence-transformers/all-MiniLM-L6-v2";
const CHOICES = [
  "--encoder dmbert-frozen",
  "--arithmetic fp32",
  "--model google-bert/bert-base-uncased",
  "--model FacebookAI/roberta-base",
  "--model distilbert/distilbert-base-uncased",
  MINILM,
  `--encoder dmbert ${MINILM}`,
];

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give a folder with a seed file and a dev file.");

function measure(choice: string, dataDir: string) {
  const eventsieve = commandLine(dataDir);
  for (const role of ["seed", "dev"]) eventsieve("import", "p", splitFile(folder, role), "--as", role);
  const [iteration]: Iteration[] = JSON.parse(eventsieve("iterate", "p", ...choice.split(" "))).iterations;
  const f1 = (100 * (iteration.report?.dev?.f1 ?? 0)).toFixed(1);
  console.error(`${choice}: dev F1 ${f1}`);
  return {
    Options: `\`${choice}\``,
    Engine: iteration.report?.engine ?? "",
    "Dev F1": f1,
    Minutes: ((iteration.finishedAt! - iteration.createdAt) / 60_000).toFixed(1),
  };
}

const scratch = mkdtempSync(path.join(tmpdir(), "eventsieve-encoders-"));
try {
  console.log(table(CHOICES.map((choice, index) => measure(choice, path.join(scratch, String(index))))));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
