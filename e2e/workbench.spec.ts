import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { cliJson, givePassword, runCli, startServer } from "@/test/processes";
import { toySentences } from "@/test/toy-events";
import { addMember, addSentences, tempDir, testProject } from "@/test/workspace";
import { expectAccessible, openAs } from "./browser";

test.describe.configure({ mode: "serial" });

/** Sentences whose triggers are single words, as `addSentences` takes them. */
function toyTexts(count, firstId, labelled = true) {
  return toySentences(count, firstId)
    .filter(({ labels }) => labels.every(({ start, end }) => end === start + 1))
    .map(({ words, labels }) => {
      const typeAt = (index) => labelled && labels.find(({ start }) => start === index)?.type;
      return words.map((word, index) => (typeAt(index) ? `${word}/${typeAt(index)}` : word)).join(" ");
    });
}

const LONG_TYPE = "Cause_change_of_position_on_a_scale".repeat(2);

let workspace, server, page;
test.beforeAll(async ({ browser }) => {
  workspace = testProject();
  const researcher = await givePassword(workspace, addMember(workspace, "researcher", "researcher"));
  server = await startServer(workspace.dir);
  page = await openAs(browser, `${server.url}/projects/p`, researcher);
});
test.afterAll(() => server.stop());

const open = (name) => page.getByRole("navigation", { name: "Project" }).getByRole("link", { name }).click();
const button = (name) => page.getByRole("button", { name, exact: true });
const confirm = (name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
const search = async (...args) =>
  (await cliJson(workspace.dir, ["instances", "search", "p", ...args])).instances;

test("each page says when it is empty, loading or failed", async () => {
  await expect(page.getByRole("link", { name: "Import a seed" })).toBeVisible();
  const empty = {
    Triggers: "No triggers yet",
    Explore: "No instances yet",
    "Try it": "There is no model yet",
  };
  for (const [name, text] of Object.entries(empty)) {
    await open(name);
    await expect(page.getByText(text)).toBeVisible();
  }

  const held = new Promise((resolve) => page.route("**/api/v1/projects/p/storage", resolve, { times: 1 }));
  await open("Settings");
  await expect(page.getByRole("status", { name: "Loading" })).toBeVisible();
  await (await held).fulfill({ status: 409, json: { error: { message: "The disk cannot be read." } } });
  await expect(page.getByRole("main").getByRole("alert")).toHaveText("The disk cannot be read.");
});

test("triggers that are added and switched off steer an iteration", async () => {
  addSentences(workspace, "seed", toyTexts(200, 1000));
  addSentences(workspace, "dev", [...toyTexts(500, 2000), `bankers resigned/${LONG_TYPE} today .`]);
  addSentences(workspace, "corpus", [...toyTexts(120, 3000, false), "shops again raided lawmakers ."]);
  await open("Triggers");
  await page.getByRole("switch", { name: "Use “bombed”" }).click();
  await button("Add a trigger").click();
  await page.getByLabel("Word or phrase").fill("raided");
  await page.getByLabel("Event type").selectOption("Meet");
  await confirm("Add");
  await expect(page.getByRole("row", { name: /raid added .* Meet/ })).toBeVisible();
  await expectAccessible(page);

  await cliJson(workspace.dir, ["iterate", "p", "--encoder", "dmcnn", "--epochs", "6"]);
  expect(await search("raided")).toMatchObject([{ trigger: "raided", origin: "candidate" }]);
  expect(await search("--trigger", "bombed", "--iteration", "1")).toEqual([]);
  expect(await search("--trigger", "attacked", "--origin", "promoted")).not.toEqual([]);
});

test("the start form keeps the last run's settings", async () => {
  await page.goto(`${server.url}/projects/p/iterations`);
  await expect(page.getByRole("radio", { name: "DMCNN" })).toBeChecked();
  await page.getByText("More settings").click();
  await expect(page.getByLabel("Epochs")).toHaveValue("6");
  await expectAccessible(page);
});

test("an iteration explains itself, and can be compared, rolled back and restored", async () => {
  await page.goto(`${server.url}/projects/p`);
  await expect(page.getByRole("img", { name: /Iteration 1, dev: \d/ }).locator("svg")).toBeVisible();
  await expectAccessible(page);

  await page.goto(`${server.url}/projects/p/iterations/1`);
  const saved = page.waitForEvent("download");
  await button("Save as SVG: Scores of the candidates").click();
  const figure = readFileSync(await (await saved).path(), "utf8");
  expect(figure).toContain("cut-off");
  expect(figure).not.toContain("var(--color");
  await page.getByText("Log", { exact: true }).click();
  await expect(page.getByText(/Ranked \d+ candidates/)).toBeVisible();
  await expectAccessible(page);
  for (const name of ["Confusions", "Scores by type"]) {
    const table = page.getByRole("group", { name });
    expect(await table.evaluate((own) => own.scrollWidth - own.clientWidth)).toBe(0);
  }
  await page.getByRole("button", { name: `Labelled ${LONG_TYPE}, predicted no event` }).click();
  await expect(page.getByRole("dialog").locator("mark", { hasText: "resigned" })).toBeVisible();
  await confirm("Close");

  await button("Roll back").click();
  await confirm("Roll back");
  await expect(page.getByText("rolled back")).toBeVisible();
  expect((await cliJson(workspace.dir, ["status", "p"])).instances).toMatchObject({
    promoted: 0,
    candidate: 0,
  });
  await cliJson(workspace.dir, ["rollback", "p", "--to", "1"]);
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByRole("row", { name: /^Promoted – [1-9]/ })).toBeVisible();
  await expectAccessible(page);
});

test("Explore keeps its filters in the address, and a bulk action can be undone", async () => {
  await open("Explore");
  await page.getByLabel("Search the sentences").fill("raided");
  await page.getByLabel("Set").selectOption("U");
  await expect(page).toHaveURL(/q=raided/);
  await page.reload();
  await expect(page.getByLabel("Set")).toHaveValue("U");
  await button("Accept all").click();
  await expect(page.getByRole("heading", { name: "Accept 1 instance?" })).toBeVisible();
  await confirm("Accept");
  await expect(page.getByText("No instance matches")).toBeVisible();
  await page.getByLabel("Set").selectOption("R");
  await expect(page.getByRole("list", { name: "Instances" })).toContainText("accepted in bulk");
  await expectAccessible(page);

  await page.getByRole("link", { name: /shops again raided/ }).click();
  await expect(page.getByRole("listitem")).toContainText([
    "Iteration 1 proposed",
    "researcher accepted in bulk",
  ]);
  await expectAccessible(page);
  await page.goBack();
  await button("Undo").click();
  await expect(page.getByText("No instance matches")).toBeVisible();
});

test("an audit's verdict verifies a promotion", async () => {
  await open("Quality");
  await button("New audit").click();
  await page.getByLabel("Items").fill("1");
  await confirm("Draw the sample");
  await expect(page.getByRole("dialog")).toBeHidden();
  await open("Review");
  await expect(page.locator("[data-item]")).toBeVisible();
  await page.keyboard.press("a");
  await expect
    .poll(() => cliJson(workspace.dir, ["call", "getReviewSummary", "--project", "p"]))
    .toMatchObject({ latestAudit: { precision: { mean: { value: 1 } } } });
});

test("the model answers on the page, and from its file with no project", async () => {
  const text = "😀 Today troops attacked the village.";
  await open("Try it");
  await page.getByLabel("Text").fill(text);
  await button("Find events").click();
  await expect(page.locator("mark")).toHaveText(["attacked Attack"]);
  await expectAccessible(page);

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download model" }).click();
  const [download, elsewhere] = [await downloading, tempDir()];
  const [model, input, out] = [download.suggestedFilename(), "in.txt", "out.jsonl"].map((name) =>
    join(elsewhere, name),
  );
  await download.saveAs(model);
  writeFileSync(input, text);
  await cliJson(elsewhere, ["predict", model, input, "--out", out]);
  expect(JSON.parse(readFileSync(out, "utf8")).event_mentions).toMatchObject([
    { event_type: "Attack", trigger: { text: "attacked" } },
  ]);

  const bytes = readFileSync(model);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(model, bytes);
  expect((await runCli(elsewhere, ["predict", model, input, "--out", out])).stderr).toContain("is damaged");
});

test("a project is renamed, archived and deleted", async () => {
  await open("Settings");
  await page.getByLabel("Project name").fill("news desk");
  await button("Rename").click();
  await expect(page).toHaveURL(/news%20desk\/settings/);
  await button("Archive").click();
  await expect(page.getByText("This project is archived")).toBeVisible();
  await expectAccessible(page);
  await button("Delete project").click();
  await page.getByLabel("Type its name").fill("news desk");
  await confirm("Delete for good");
  await expect(page.getByText("No projects yet")).toBeVisible();
});
