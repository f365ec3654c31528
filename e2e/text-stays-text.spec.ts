import { expect, test } from "@playwright/test";
import { jobs } from "@/db/schema/jobs";
import { addPerson } from "@/lib/auth/people";
import { setGuideline } from "@/lib/projects/event-types";
import { setMember } from "@/lib/projects/members";
import { returnItems } from "@/lib/review/review-operations";
import { givePassword, startServer } from "@/test/processes";
import { addRater, makeQueue, typeIdOf } from "@/test/review";
import { fileOf } from "@/test/text-ee";
import { addIteration, addSentences, testProject } from "@/test/workspace";
import { openAs } from "./browser";

const markup = (where) => `"'><ins>${where}`;

/** An experiment's tables and a job's error both quote the project's text. */
function addEndedJobs({ db, project }) {
  const rows = [[markup("cell")]];
  const curves = { title: "F1", x: "x", y: "y", lines: [{ label: markup("curve"), points: [[0, 1]] }] };
  const tables = [{ name: "5", columns: [{ header: "Type" }], rows, notes: [], curves }];
  const result = { about: [markup("model")], tables, skipped: [], files: [] };
  const job = { projectId: project.id, lane: "write", input: {} };
  db.insert(jobs)
    .values([
      { ...job, kind: "experiment", state: "done", result },
      { ...job, kind: "iterate", state: "failed", error: markup("error") },
    ])
    .run();
}

let server, page;
test.beforeAll(async ({ browser }) => {
  const workspace = testProject();
  const { db, project } = workspace;
  const ids = addSentences(
    workspace,
    "corpus",
    [1, 2].map((n) => `${n} ${markup("corpus")} ends`),
  );
  addIteration(
    workspace,
    ids.map((sentenceId) => ({ sentenceId, start: 1, type: markup("type") })),
  );
  setGuideline(db, typeIdOf(workspace, markup("type")), markup("guideline"));
  const admin = addPerson(db, { name: markup("person"), email: "admin@example.test", role: "admin" });
  setMember(db, project.id, admin.id, "annotator");
  const rater = addRater(workspace, "rater");
  await makeQueue(workspace, { name: markup("queue"), size: 2, overlapPercent: 0 });
  await rater.work(() => ({ outcome: "unsure", note: markup("note") }), 1);
  await rater.call(returnItems);
  addEndedJobs(workspace);
  server = await startServer(workspace.dir, ["--no-worker"]);
  page = await openAs(browser, `${server.url}/projects/p`, await givePassword(workspace, admin));
});
test.afterAll(() => server.stop());

test("markup in the corpus, a type, a guideline, a name or a note is shown as it was typed", async () => {
  const refusals = [];
  page.on("console", (line) => /Content Security Policy/.test(line.text()) && refusals.push(line.text()));
  const shownAt = {
    review: ["corpus", "type", "guideline"],
    adjudicate: ["note"],
    [`explore?q=${encodeURIComponent(markup("corpus"))}`]: ["corpus", "type"],
    triggers: ["corpus"],
    schema: ["type"],
    queues: ["queue"],
    team: ["person"],
    experiments: ["cell", "curve", "model"],
    cleaning: ["error"],
  };
  for (const [segment, texts] of Object.entries(shownAt)) {
    await page.goto(`${server.url}/projects/p/${segment}`);
    for (const text of texts) await expect(page.getByRole("main"), segment).toContainText(markup(text));
    await expect(page.locator("ins")).toHaveCount(0);
  }
  expect(refusals).toEqual([]);
});

test("so is markup in a list of triggers", async () => {
  await page.goto(`${server.url}/projects/p/cleaning`);
  const list = fileOf("list.csv", ["trigger,type", "ends,<ins>listed"]);
  await page.getByLabel("Add a list of triggers").setInputFiles(list);
  await expect(page.getByText("New event types: <ins>listed.")).toBeVisible();
  await expect(page.locator("ins")).toHaveCount(0);
});

test("a script that did get into a page would not run", async () => {
  const refused = page.waitForEvent("console", (line) => /Content Security Policy/.test(line.text()));
  await page.evaluate(
    `document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.ran = true">')`,
  );
  await refused;
  expect(await page.evaluate("window.ran")).toBeUndefined();
});
