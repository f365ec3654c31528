import { expect, test } from "vitest";
import { promotions } from "@/db/schema/iterations";
import { makeCurrent } from "@/lib/iterations/iterations";
import { openWorkspace } from "@/lib/workspace";
import { addRater, call, makeQueue, reviewProject } from "@/test/review";
import { addSentences, testProject } from "@/test/workspace";
import { getOverview } from "./operations";

test("the next step follows what the project lacks", async () => {
  const workspace = testProject();
  const next = async () => (await call(workspace, getOverview)).nextStep.title;
  expect(await next()).toBe("Import a seed");
  addSentences(workspace, "seed", ["He died/Die"]);
  expect(await next()).toBe("Import a corpus");
  addSentences(workspace, "corpus", ["She died"]);
  expect(await next()).toBe("Run an iteration");
});

test("kept counts follow a sentence that is found to hold no event, and the undoing of that", async () => {
  const workspace = reviewProject(4, { promoted: 4 });
  const promoted = async () => (await call(workspace, getOverview)).instances.promoted;
  const rater = addRater(workspace, "rater1");
  await makeQueue(workspace, { size: 1, source: { kind: "sentences" } });
  expect(await promoted()).toBe(4);
  const [item] = await rater.work(() => "marked", 1);
  expect(await promoted()).toBe(3);
  await rater.answer(item, "undo");
  expect(await promoted()).toBe(4);
});

test("counts outlast a restart, until something but people changes them", async () => {
  const workspace = reviewProject(4, { promoted: 1 });
  const afterRestart = async () =>
    (await call({ ...workspace, ...openWorkspace(workspace.dir) }, getOverview)).instances;
  expect(await afterRestart()).toMatchObject({ seed: 0, promoted: 1, candidate: 3 });
  // Nothing in the product does this, so only a new count would see it.
  workspace.db.delete(promotions).run();
  expect(await afterRestart()).toMatchObject({ seed: 0, promoted: 1, candidate: 3 });
  addSentences(workspace, "seed", ["He died/Die"]);
  expect(await afterRestart()).toMatchObject({ seed: 1, promoted: 0, candidate: 4 });
  makeCurrent(workspace.db, workspace.project.id, null);
  expect(await afterRestart()).toMatchObject({ seed: 1, promoted: 0, candidate: 0 });
});
