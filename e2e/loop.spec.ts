import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { unzip } from "@/lib/exports/deliver";
import { DEMO_DATA } from "@/lib/package";
import { startServer } from "@/test/processes";
import { readRecords } from "@/test/text-ee";
import { tempDir } from "@/test/workspace";
import { acceptInvitation } from "./browser";

const CORPUS = join(DEMO_DATA, "corpus");
const VERDICTS_EACH = 25;

let server;
test.beforeAll(async () => {
  server = await startServer(tempDir());
});
test.afterAll(() => server.stop());

const keyOf = (sentence, trigger, type) => `${type} ${trigger} in ${sentence}`.replace(/\s+/g, " ");

/** One item in every so many, drawn at random, goes to both annotators. */
const STRETCH = 5;

/** Judges stretches right and wrong in turn, so that the two agree, and have both verdicts in common whatever is drawn. */
async function review(page) {
  await page.getByRole("link", { name: /addresses/ }).click();
  const judged = new Map();
  const item = page.locator("[data-item]");
  for (let count = 0; count < VERDICTS_EACH; count++) {
    const id = await item.getAttribute("data-item");
    const isCorrect = Math.ceil(Number(id) / STRETCH) % 2 === 1;
    const type = await item.locator("mark > span").last().textContent();
    const textOf = async (selector) => (await item.locator(selector).textContent()).replace(type, "");
    judged.set(id, {
      isCorrect,
      key: keyOf(await textOf("p:has(mark)"), await textOf("mark"), isCorrect ? type : "NA"),
    });
    await page.keyboard.press(isCorrect ? "a" : "x");
    await expect(item).not.toHaveAttribute("data-item", id);
  }
  await expect(page.getByText("All saved")).toBeVisible();
  return judged;
}

test("from uploads to an export that holds what two annotators accepted", async ({ browser }) => {
  const page = await acceptInvitation(browser, server.link, "researcher");
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const goTo = (name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await page.getByLabel("Name").fill("addresses");
  await press("Create project");

  await test.step("upload", async () => {
    await goTo("Data");
    const addresses = readdirSync(CORPUS).slice(-3);
    const uploads = {
      Seed: [join(DEMO_DATA, "seed.jsonl")],
      Dev: [join(DEMO_DATA, "dev.jsonl")],
      Corpus: addresses.map((name) => join(CORPUS, name)),
    };
    for (const [index, [role, files]] of Object.entries(uploads).entries()) {
      await page.getByLabel("Choose files").setInputFiles(files);
      await page.getByRole("radio", { name: role }).check();
      await press("Import");
      await expect(page.getByRole("button", { name: "Remove" })).toHaveCount(index + 1);
    }
  });

  await test.step("iterate", async () => {
    await goTo("Iterations");
    await page.getByRole("radio", { name: "DMCNN" }).check();
    await page.getByText("More settings").click();
    await page.getByLabel("Epochs").fill("4");
    await press("Start iteration");
    await expect(page.getByRole("heading", { name: "Result of iteration 1" })).toBeVisible({
      timeout: 240_000,
    });
  });

  const judged = await test.step("review", async () => {
    const annotators = [];
    for (const name of ["first", "second"]) {
      await goTo("Overview");
      await goTo("Team");
      await press("Make invite link");
      annotators.push(
        await acceptInvitation(browser, await page.getByLabel("Invite link").inputValue(), name),
      );
    }
    return [await review(annotators[0]), await review(annotators[1])];
  });

  await test.step("kappa", async () => {
    await goTo("Quality");
    await expect(page.locator(`dt:text-is("Fleiss' kappa") + dd`).first()).toHaveText(/^1\.0/);
  });

  await test.step("roll back, which must lose no verdict", async () => {
    await goTo("Iterations");
    await press("Roll back");
    await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
    await expect(page.getByRole("heading", { name: "Result of iteration 0" })).toBeVisible();
  });

  await test.step("export", async () => {
    await goTo("Export");
    await press("Create export");
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download export 1" }).click();
    const folder = tempDir();
    await unzip(await (await download).path(), folder);
    const records = readRecords(folder, "train.partial.jsonl");
    const exported = (spansOf, settledBy) =>
      records.flatMap((record) =>
        spansOf(record)
          .filter((span) => span.origin === "verified" && span.settledBy === settledBy)
          .map((span) => keyOf(record.text, (span.trigger ?? span).text, span.event_type ?? "NA")),
      );
    const events = (record) => record.event_mentions;
    const negatives = (record) => record.negative_triggers ?? [];
    const [first, second] = judged;
    const keys = (verdicts, wanted) =>
      verdicts.filter(({ isCorrect }) => isCorrect === wanted).map(({ key }) => key);
    const byBoth = [...first].filter(([id]) => second.has(id)).map(([, verdict]) => verdict);
    const byAnyone = [...first.values(), ...second.values()];

    expect(exported(events, "unanimous").sort()).toEqual(keys(byBoth, true).sort());
    expect(exported(negatives, "unanimous").sort()).toEqual(keys(byBoth, false).sort());
    expect(exported(events, "single").length).toBeGreaterThan(VERDICTS_EACH / 2);
    expect(keys(byAnyone, true)).toEqual(expect.arrayContaining(exported(events, "single")));
  });
});
