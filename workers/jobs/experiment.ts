import { removeUpload, uploadedPaths } from "@/lib/corpus/uploads";
import { auditTable } from "@/lib/experiments/audit-table";
import { toSvg } from "@/lib/experiments/curves-svg";
import {
  experimentJob,
  type ExperimentOptions,
  type Results,
  TABLE_NAMES,
  type TableName,
  TITLES,
} from "@/lib/experiments/experiment";
import { saveFiles } from "@/lib/experiments/experiments";
import { type Gold, readGold } from "@/lib/experiments/gold";
import { predictionLines } from "@/lib/experiments/predictions";
import { whyNot } from "@/lib/experiments/requirements";
import { openScratch, removeScratch } from "@/lib/experiments/scratch";
import { toLatex } from "@/lib/experiments/latex";
import { toCsv, toMarkdown } from "@/lib/experiments/table-formats";
import { exportFolder, removeExportFiles } from "@/lib/exports/exports";
import { IterationSettings } from "@/lib/iterations/iteration";
import { pinModel } from "@/lib/ml/bert/pin";
import { ENCODERS } from "@/lib/ml/encoders/registry";
import { refreshFigures } from "@/lib/review/figures";
import { pruneStaleCaches } from "@/lib/storage/prune";
import { formatCount } from "@/lib/text/numbers";
import { handler, type HandlerContext } from "../handler";
import { newTriggersStudy, promotionsStudy } from "./experiment/corpus-studies";
import { noisyStudy } from "./experiment/noisy-study";
import { beginRun, type Run } from "./experiment/run";
import { seedStudy } from "./experiment/seed-study";
import type { KeepPredictions, StudyOf } from "./experiment/study";
import { verdictStudy } from "./experiment/verdict-study";

/** The tables that train models. */
const STUDIES: Partial<Record<TableName, StudyOf>> = {
  "2": noisyStudy,
  "3": seedStudy,
  "5": newTriggersStudy,
  promotions: promotionsStudy,
  verdicts: verdictStudy,
};

export const experiment = handler({
  kind: experimentJob,
  async run(context, options) {
    const { db, projectId } = context;
    const chosen = TABLE_NAMES.filter((name) => options.tables.includes(name));
    const skipped = chosen.flatMap((name) => {
      const reason = whyNot(db, projectId, name, options.gold !== undefined);
      return reason ? { name, reason } : [];
    });
    const names = chosen.filter((name) => !skipped.some((own) => own.name === name));
    const files = new Map<string, string>();
    const { about, tables } = await runStudies(context, { ...options, tables: names }, (name, run, test) =>
      files.set(
        `test-${name}-seed-${run.settings.seed}.jsonl`,
        predictionLines(
          db,
          run.data.test.map(({ id }) => id),
          test,
        ),
      ),
    );
    if (names.includes("4")) {
      await refreshFigures(context);
      tables.push({ name: "4", ...auditTable(db, projectId) });
    }
    tables.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));

    files.set("tables.md", toMarkdown({ about, tables, skipped }));
    for (const { name, ...table } of tables) {
      files.set(`table-${name}.csv`, toCsv(table)).set(`table-${name}.tex`, toLatex(TITLES[name], table));
      if (table.curves) files.set(`table-${name}.svg`, toSvg(table.curves));
    }
    const saved = await saveFiles(context, files);
    if (options.gold) await removeUpload(context, options.gold);
    return { about, tables, skipped, files: saved };
  },
  async abandon(context, { gold }) {
    await removeScratch(context);
    await removeExportFiles(exportFolder(context.dir, context));
    if (gold) await removeUpload(context, gold);
  },
});

async function runStudies(
  context: HandlerContext,
  chosen: ExperimentOptions,
  keep: KeepPredictions,
): Promise<Omit<Results, "skipped">> {
  const studies = chosen.tables.flatMap((name) =>
    STUDIES[name] ? { name, ...STUDIES[name](chosen, keep) } : [],
  );
  if (studies.length === 0) return { about: [], tables: [] };
  pruneStaleCaches(context);
  const report = (stage: string, done: number) => context.progress(stage, done, 1);
  const options = { ...chosen, ...(await pinModel(IterationSettings.parse(chosen), report, context.signal)) };
  const scratch = await openScratch(context);
  try {
    const { gold, rejected } = options.gold
      ? await readGold(scratch, await uploadedPaths(context, options.gold))
      : { gold: new Map() as Gold, rejected: 0 };
    let run!: Run;
    for (const seed of options.seeds) {
      run = await beginRun(scratch, options, seed, gold);
      for (const study of studies) await study.measure(run);
    }
    context.progress("Working out the intervals");
    const tables = [];
    for (const { name, tabulate } of studies) tables.push({ name, ...(await tabulate(run)) });
    return { about: describe(run, await context.engineName(), options.seeds, rejected), tables };
  } finally {
    scratch.db.$client.close();
    await removeScratch(context);
  }
}

function describe(
  { settings, data, gold }: Run,
  engine: string,
  seeds: number[],
  rejected: number,
): string[] {
  const { seed, dev, test, corpusSentences } = data;
  const { encoder, model, revision, layers, tunedLayers, arithmetic, epochs, targetPrecision } = settings;
  const given = Object.entries({ model, revision, layers, tunedLayers, arithmetic, epochs, targetPrecision })
    .flatMap(([name, value]) => (value === undefined ? [] : `${name} ${value}`))
    .join(", ");
  return [
    `${ENCODERS[encoder].tableName} (${given}) on ${engine}, with random seeds ${seeds.join(", ")}.`,
    `Sentences: ${formatCount(seed.length)} seed, ${formatCount(dev.length)} dev, ${formatCount(test.length)} test and ${formatCount(corpusSentences)} corpus or noisy (data hash ${data.hash.slice(0, 12)}).`,
    ...(gold.size > 0 ? [`The gold file labels ${formatCount(gold.size)} of the corpus's sentences.`] : []),
    ...(rejected > 0 ? [`${formatCount(rejected)} of its records could not be read.`] : []),
  ];
}
