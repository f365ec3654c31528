// npx tsx bench/iterations.ts DATA WORK [--sets maven,phee] [--parts dmcnn,...] [-- options for eventsieve experiment]
// DATA has a folder for each set, with seed, dev, test, pool, pool-gold and pool-noisy files. WORK keeps the projects
// and their caches, so a second run takes up where the first stopped. Tables and predictions go to WORK/SET-PART.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { commandLine, splitFile } from "./command-line";
import { writeRandomNoise } from "./random-noise";

/** The files of each kind of project, by role. */
const PROJECTS = {
  raw: { seed: "seed", dev: "dev", test: "test", corpus: "pool" },
  "random-noise": { test: "test", noisy: "random-noise" },
  "pool-noisy": { seed: "seed", dev: "dev", test: "test", noisy: "pool-noisy" },
};

const PARTS: Record<string, [keyof typeof PROJECTS, string]> = {
  dmcnn: ["raw", "--encoder dmcnn --tables 3 5 promotions"],
  dmbert: ["raw", "--tables 3 5 promotions --without paper"],
  verdicts: ["raw", "--tables verdicts --verdicts random:1000 least-sure:250 least-sure:500"],
  "random-noise": ["random-noise", "--tables 2"],
  "pool-noisy": ["pool-noisy", "--tables 2"],
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: "string", default: "maven,phee" },
    parts: { type: "string", default: Object.keys(PARTS).join() },
  },
});
const [data, work, ...options] = positionals;
const parts = values.parts.split(",");
if (!work || !parts.every((part) => part in PARTS))
  throw new Error(`Give a data folder and a work folder; the parts are ${Object.keys(PARTS).join(", ")}.`);
mkdirSync(work, { recursive: true });
const eventsieve = commandLine(path.join(work, "data"));

for (const set of values.sets.split(",")) {
  const fileOf = (stem: string) => splitFile(path.join(data, set), stem);
  for (const part of parts) {
    const [kind, own] = PARTS[part];
    const project = `${set}-${kind}`;
    // A file that is in the project already is not imported twice.
    for (const [role, stem] of Object.entries(PROJECTS[kind])) {
      const file =
        stem === "random-noise"
          ? await writeRandomNoise(fileOf("pool-gold"), path.join(work, `${set}-${stem}.jsonl`))
          : fileOf(stem);
      eventsieve("import", project, file, "--as", role);
    }
    const out = path.join(work, `${set}-${part}`);
    rmSync(out, { recursive: true, force: true });
    const gold = kind === "raw" ? ["--gold", fileOf("pool-gold")] : [];
    eventsieve("experiment", project, ...own.split(" "), ...gold, ...options, "--out", out);
    console.log(
      readFileSync(path.join(out, "tables.md"), "utf8").replace("# Experiment", `# ${set}: ${part}`),
    );
  }
}
