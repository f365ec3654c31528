import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { is } from "drizzle-orm";
import { SQLiteTable } from "drizzle-orm/sqlite-core";
import { beforeAll, describe, expect, test } from "vitest";
import { integrityFault } from "@/db/integrity";
import { readWeights } from "@/lib/iterations/artifacts";
import { modelOf } from "@/lib/iterations/iterations";
import { filePath } from "@/lib/jobs/files";
import { getOverview } from "@/lib/overview/operations";
import { findProject } from "@/lib/projects/projects";
import { openWorkspace } from "@/lib/workspace";
import { assertNothingHalfDone } from "../faults/nothing-half-done";
import { cliJson, signIn, startServer } from "../processes";
import { call } from "../review";
import { addSentences, tempDir, testProject } from "../workspace";
import {
  currentFormats,
  factsOf,
  migrationHashes,
  predictionsOf,
  releasedFolder,
  releasedFormats,
} from "./facts";

const TABLES = Object.values(import.meta.glob("../../db/schema/*.ts", { eager: true }))
  .flatMap(Object.values)
  .filter((value) => is(value, SQLiteTable));

const schemaOf = ({ db }) => db.$client.prepare("select name, sql from sqlite_schema order by name").all();

/** The names and kinds of all that a saved model holds, without the values. */
function layoutOf(value) {
  if (ArrayBuffer.isView(value) || Array.isArray(value)) return value.constructor.name;
  if (typeof value !== "object" || value === null) return typeof value;
  // Only a map of weights has fixed keys; the others are keyed by words.
  if (value instanceof Map) return [...value.keys()].filter((name) => ArrayBuffer.isView(value.get(name)));
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, layoutOf(inner)]));
}

test("the current formats have a data folder; npm run freeze-formats makes it", () => {
  expect(releasedFormats()).toContain(currentFormats());
});

describe.each(releasedFormats())("%s", (name) => {
  const expected = JSON.parse(readFileSync(join(releasedFolder(name), "expected.json"), "utf8"));
  let workspace;
  beforeAll(() => {
    const dir = tempDir();
    cpSync(join(releasedFolder(name), "data"), dir, { recursive: true });
    const opened = openWorkspace(dir);
    workspace = { ...opened, user: null, project: findProject(opened.db, "p") };
  });

  test("its migrations were not edited, and lead to the schema of a new data folder", () => {
    expect(migrationHashes().slice(0, expected.migrations.length)).toEqual(expected.migrations);
    expect(schemaOf(workspace)).toEqual(schemaOf(testProject()));
  });

  test("every table reads, and the figures are those of the version that wrote it", async () => {
    expect(integrityFault(workspace.db)).toBeUndefined();
    expect(TABLES.flatMap((table) => workspace.db.select().from(table).all()).length).toBeGreaterThan(300);
    expect(factsOf(workspace, expected.auditId)).toEqual(expected.facts);
    const { instances, negatives } = await call(workspace, getOverview);
    expect([instances.seed, instances.promoted, instances.verified + negatives, instances.candidate]).toEqual(
      expected.facts.instances,
    );
    await assertNothingHalfDone(workspace, expected.facts.sentences);
  });

  test("its password opens it", async () => {
    const server = await startServer(workspace.dir, ["--no-worker"]);
    try {
      const request = await signIn(server.url, { email: "admin@example.test" });
      for (const path of ["overview", "review-summary", "iterations/1", "exports", "imports", "jobs"])
        expect([path, (await request("GET", `/projects/p/${path}`)).status]).toEqual([path, 200]);
    } finally {
      await server.stop();
    }
  });

  test("its model predicts as it did, from the data folder and from a model file", async () => {
    const same = expected.predictions.map((own) => ({ ...own, score: expect.closeTo(own.score, 3) }));
    const models = ["p", join(releasedFolder(name), "saved.eventsieve")];
    expect(await Promise.all(models.map((model) => predictionsOf(workspace.dir, model)))).toEqual([
      same,
      same,
    ]);
  });

  test.runIf(name === currentFormats())(
    "a new model is laid out as its model is, or MODEL_FORMAT must rise",
    async () => {
      const layoutIn = async ({ db, dir, project }) =>
        layoutOf(await readWeights(filePath(dir, modelOf(db, project.id).model.file)));
      const fresh = testProject();
      addSentences(fresh, "seed", ["they met/Meet today", "rebels attacked/Attack it", "it rained today"]);
      await cliJson(fresh.dir, ["iterate", "p", "--encoder", "dmcnn"]);
      expect(await layoutIn(fresh)).toEqual(await layoutIn(workspace));
    },
  );
});
