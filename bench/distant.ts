// npx tsx bench/distant.ts FOLDER suspects|pool-noisy|random-noise
// FOLDER holds seed, dev, pool-gold and pool-noisy files of TextEE lines. It measures, with DMCNN, how many planted slips
// the suspects queue finds, or how precise a cleaned set really is.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { FoundSuspects } from "@/lib/distant/suspects";
import { writeTextEe } from "@/lib/formats/write";
import type { Iteration } from "@/lib/iterations/iteration";
import { sample, seededRandom } from "@/lib/stats/random";
import { overlaps, type Span } from "@/lib/text/span";
import { commandLine, splitFile } from "./command-line";
import { typeDrawer, writeRandomNoise } from "./random-noise";
import { documentsIn } from "./sentences";

/** Of the seed's triggers, for each kind of slip. */
const SLIP_SHARE = 0.03;

const [folder, part] = process.argv.slice(2);
if (!["suspects", "pool-noisy", "random-noise"].includes(part))
  throw new Error("Give a data folder, and suspects, pool-noisy or random-noise.");
const work = mkdtempSync(path.join(tmpdir(), "eventsieve-distant-"));
const eventsieve = commandLine(path.join(work, "data"));
const add = (file: string, role: string) => eventsieve("import", "p", file, "--as", role);

async function measureSuspects() {
  const documents = await documentsIn(splitFile(folder, "seed"));
  // A new project numbers its sentences from 1.
  const sentences = documents
    .flatMap((own) => own.sentences)
    .map((sentence, row) => ({ sentence, id: row + 1 }));
  const triggers = sentences.flatMap((own) => own.sentence.triggers.map((trigger) => ({ ...own, trigger })));
  const random = seededRandom("slips");
  const types = [...new Set(triggers.map(({ trigger }) => trigger.type))];
  const anyType = typeDrawer(types, random);
  const count = Math.round(SLIP_SHARE * triggers.length);
  const words = sentences.flatMap(({ sentence, id }) =>
    sentence.lemmas
      .map((_, start) => ({ sentence, id, trigger: { start, end: start + 1, type: anyType() } }))
      .filter(
        ({ trigger }) =>
          /\p{L}{4}/u.test(sentence.lemmas[trigger.start]) &&
          !sentence.triggers.some((own) => overlaps(own, trigger)),
      ),
  );
  const hit = sample(triggers, 2 * count, random);
  const slips = {
    wrongType: hit.slice(0, count),
    spurious: sample(words, count, random),
    missed: hit.slice(count),
  };
  for (const { trigger } of slips.wrongType) trigger.type = anyType(trigger.type);
  for (const { sentence, trigger } of slips.spurious) sentence.triggers.push(trigger);
  for (const { sentence, trigger } of slips.missed)
    sentence.triggers.splice(sentence.triggers.indexOf(trigger), 1);
  await writeTextEe(documents, path.join(work, "seed.jsonl"));
  add(path.join(work, "seed.jsonl"), "seed");

  const { suspects } = FoundSuspects.parse(
    JSON.parse(eventsieve("suspects", "p", "--encoder", "dmcnn", "--size", "500")),
  );
  const keyOf = (id: number, { start, end }: Span) => [id, start, end].join();
  console.log(`${count} slips of each kind among ${triggers.length} triggers; ${suspects.length} suspects`);
  for (const size of [50, 200, 500]) {
    const shown = new Set(suspects.slice(0, size).map((own) => keyOf(own.sentenceId, own)));
    const found = Object.entries(slips).map(
      ([kind, all]) => `${all.filter(({ id, trigger }) => shown.has(keyOf(id, trigger))).length} ${kind}`,
    );
    console.log(`first ${shown.size}: ${found.join(", ")}`);
  }
}

async function measureCleaning() {
  const goldFile = splitFile(folder, "pool-gold");
  const noisy =
    part === "pool-noisy"
      ? splitFile(folder, part)
      : await writeRandomNoise(goldFile, path.join(work, "noisy.jsonl"));
  add(noisy, "noisy");
  if (part === "pool-noisy") for (const role of ["seed", "dev"]) add(splitFile(folder, role), role);
  const [{ report }]: Iteration[] = JSON.parse(eventsieve("clean", "p", "--encoder", "dmcnn")).iterations;
  console.log(report?.cleaning, `expected precision: ${report?.gate?.expectedPrecision ?? "unmeasured"}`);
  if (!report?.discovery?.promoted) return;
  eventsieve("export", "p", "--format", "textee", "--out", path.join(work, "out"));
  const keysIn = async (file: string) =>
    (await documentsIn(file)).flatMap(({ sentences }) =>
      sentences.flatMap(({ text, triggers }) =>
        triggers.map(({ start, end, type }) => [text, start, end, type].join()),
      ),
    );
  const gold = new Set(await keysIn(goldFile));
  for (const [name, file] of Object.entries({
    noisy,
    cleaned: path.join(work, "out", "train.partial.jsonl"),
  })) {
    const keys = await keysIn(file);
    console.log(
      `${name}: ${keys.length} labels, precision ${keys.filter((key) => gold.has(key)).length / keys.length}`,
    );
  }
}

await (part === "suspects" ? measureSuspects() : measureCleaning()).finally(() =>
  rmSync(work, { recursive: true }),
);
