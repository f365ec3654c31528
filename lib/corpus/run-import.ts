import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { and, count, desc, eq, type SQL } from "drizzle-orm";
import type { Database } from "@/db/connection";
import { documents, imports } from "@/db/schema/corpus";
import { projects } from "@/db/schema/projects";
import { listFiles } from "@/lib/formats/io/sources";
import type { Assembler } from "@/lib/formats/reading/assemble-record";
import { withCompanions } from "@/lib/formats/reading/folder";
import type { JobContext } from "@/lib/jobs/context";
import { idOfRecipe } from "@/lib/jobs/files";
import { thisBuild } from "@/lib/jobs/task-id";
import { getProject } from "@/lib/projects/projects";
import { writeInBatches } from "@/lib/jobs/batches";
import { clearUnfinishedImports } from "./clear-imports";
import { importName, type ImportOptions, type StoredReport } from "./import-kind";
import { getImport, setTerms, statedLanguage } from "./imports";
import {
  changeApplier,
  finishedImportIds,
  importsNewlyLeaking,
  markIterations,
  planAddition,
} from "./left-out";
import type { StoringOutcomes } from "./outcomes";
import { readImport } from "./read-import";
import type { SentenceRow } from "./sentence-row";

async function checksumOf(
  context: JobContext,
  paths: string[],
  { as, mapping, shares, format, lang }: ImportOptions,
) {
  const hash = createHash("sha256").update(JSON.stringify([as, mapping, shares, format, lang]));
  for (const { origin } of await withCompanions(await listFiles(paths))) {
    hash.update(`${origin.size}:`);
    try {
      for await (const chunk of createReadStream(origin.path ?? "", { signal: context.signal }))
        hash.update(chunk);
    } catch {
      // A file that cannot be opened is reported when it is read.
      context.signal.throwIfAborted();
    }
  }
  return hash.digest("hex");
}

/** A project that was not told its language takes that of its first import. */
function adoptLanguage(db: Database, projectId: number, importId: number): void {
  const commonest = db
    .select({ lang: documents.lang })
    .from(documents)
    .where(eq(documents.importId, importId))
    .groupBy(documents.lang)
    .orderBy(desc(count()))
    .get();
  if (!commonest || commonest.lang === "und") return;
  db.update(projects)
    .set(commonest)
    .where(and(eq(projects.id, projectId), eq(projects.lang, "en")))
    .run();
}

/** The import, and its effect on earlier ones, appear in one transaction. */
async function finish(
  context: JobContext,
  importId: number,
  checksum: string,
  report: StoredReport,
): Promise<void> {
  const { db, projectId } = context;
  const earlierIds = finishedImportIds(db, projectId);
  const bringsHeldOut = Boolean(report.roles.dev || report.roles.test);
  const { changes, conflicts } = await planAddition(context, { importId, earlierIds, bringsHeldOut });
  const apply = changeApplier(db);
  await writeInBatches(
    context,
    changes.filter((change) => change.importId === importId),
    apply,
  );
  const earlier = changes.filter((change) => change.importId !== importId);
  await context.write(() => {
    earlier.forEach(apply);
    const effects: StoringOutcomes = {
      conflict: conflicts.filter((id) => id === importId).length,
      "earlier-duplicate": earlier.filter(({ from, to }) => !from && to === "duplicate").length,
      "earlier-leak": earlier.filter(({ to }) => to === "leak").length,
      "iteration-marked": markIterations(db, projectId, importsNewlyLeaking(earlier)),
    };
    const counted = Object.entries({ ...report.outcomes, ...effects }).filter(([, times]) => times > 0);
    const final = { ...report, outcomes: Object.fromEntries(counted) };
    db.update(imports).set({ finished: true, checksum, report: final }).where(eq(imports.id, importId)).run();
    if (earlierIds.length === 0) adoptLanguage(db, projectId, importId);
  });
}

export async function runImport(
  context: JobContext,
  paths: string[],
  options: ImportOptions,
  assembler: Assembler<SentenceRow>,
) {
  const { db, projectId, jobId } = context;
  context.progress("Checking the files");
  const findImport = (condition: SQL) =>
    db
      .select()
      .from(imports)
      .where(and(eq(imports.projectId, projectId), condition))
      .get();
  // The job meets its own import if its worker died just after finishing it.
  const own = findImport(eq(imports.jobId, jobId));
  if (own?.finished) return { ...getImport(db, projectId, own.id), alreadyImported: false };
  const checksum = await checksumOf(context, paths, options);
  const lang = options.lang ?? statedLanguage(getProject(db, projectId));
  // Until it is finished, an import's checksum covers all that decides its rows, so that the rest will fit them.
  const recipe = idOfRecipe([checksum, lang, thisBuild()]);
  const resumed = own?.checksum === recipe ? own : undefined;
  await clearUnfinishedImports(context, resumed?.id);
  const same = findImport(eq(imports.checksum, checksum));
  if (same) {
    const terms = { source: options.source || same.source, licensed: options.licensed || same.licensed };
    await context.write(() => setTerms(db, projectId, same.id, terms));
    return { ...getImport(db, projectId, same.id), alreadyImported: true };
  }

  const { as: role, source, licensed } = options;
  const row = {
    projectId,
    jobId,
    checksum: recipe,
    role,
    source,
    licensed,
    name: importName(paths.map((path) => basename(path))),
  };
  const { id } = resumed ?? (await context.write(() => db.insert(imports).values(row).returning().get()));
  await finish(context, id, checksum, await readImport(context, id, paths, { ...options, lang }, assembler));
  return { ...getImport(db, projectId, id), alreadyImported: false };
}
