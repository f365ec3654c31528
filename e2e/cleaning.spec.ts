import { expect, test } from "@playwright/test";
import { toyRecords, TRIGGER_LIST } from "@/test/noisy-events";
import { cliJson, givePassword, startServer } from "@/test/processes";
import { fileOf, textEe } from "@/test/text-ee";
import { addMember, testProject } from "@/test/workspace";
import { expectAccessible, openAs } from "./browser";

test("a list of triggers starts a project, and a seed that comes later is checked", async ({ browser }) => {
  test.slow();
  const workspace = testProject();
  const add = (role, records) =>
    cliJson(workspace.dir, ["import", "p", fileOf("data.jsonl", records), "--as", role]);
  await add("corpus", toyRecords(100, 1000));
  const researcher = await givePassword(workspace, addMember(workspace, "researcher", "researcher"));
  const server = await startServer(workspace.dir);
  try {
    const page = await openAs(browser, `${server.url}/projects/p/cleaning`, researcher);
    await page.getByLabel("Add a list of triggers").setInputFiles(fileOf("list.csv", TRIGGER_LIST));
    await expect(page.getByText("Triggers added: 8.")).toBeVisible();
    await page.getByLabel("DMCNN").check();
    await page.getByText("More settings").click();
    await page.getByLabel("Epochs").fill("6");
    await page.getByRole("button", { name: "Start cleaning" }).click();
    await expect(page.getByText("The precision of the cleaned labels is unmeasured")).toBeVisible({
      timeout: 200_000,
    });
    await expectAccessible(page);

    await page.getByRole("link", { name: "Details" }).click();
    await page.getByRole("link", { name: "Instances" }).click();
    await expect(page.getByLabel("Iteration")).toHaveValue("0");

    // Before the rollback, so that the search takes the cleaning's encoder and downloads nothing.
    await add("seed", [textEe("slip", "then prices/Die went down ."), ...toyRecords(90, 2000)]);
    await page.getByRole("navigation", { name: "Project" }).getByRole("link", { name: "Queues" }).click();
    await page.getByRole("button", { name: "New queue" }).click();
    await page.getByLabel("Items from").selectOption("Suspect seed labels");
    await page.getByRole("button", { name: "Create queue" }).click();
    await expect(page.getByRole("heading", { name: "Suspect seed labels", exact: true })).toBeVisible({
      timeout: 200_000,
    });

    await page.goto(`${server.url}/projects/p/cleaning`);
    await page.getByRole("button", { name: "Roll back" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
    await expect(page.getByText("Result of the cleaning")).toBeHidden();
  } finally {
    await server.stop();
  }
});
