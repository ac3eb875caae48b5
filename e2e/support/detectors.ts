import type { Page } from "@playwright/test";
import { MODELS } from "../../src/learn/detectors/models";
import { chooseFiles, upload } from "./bundles";
import { openTab } from "./study";
import { expect } from "./test";

/** Imports a ready-made feature table with the columns that Cuebook guesses. */
export async function importTable(page: Page, csv: string | Buffer) {
  await openTab(page, "Models", "Inputs");
  await chooseFiles(
    page.getByRole("button", { name: "Import a ready-made table" }),
    upload("features.csv", csv),
  );
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("dialog")).toBeHidden({ timeout: 60_000 });
  await expect(page.getByText("A ready-made table, which is used")).toBeVisible();
}

/** Opens the comparison and leaves only the models with these titles ticked. */
export async function tickModels(page: Page, titles: readonly string[]) {
  await page.getByRole("link", { name: "Compare models", exact: true }).click();
  for (const { title } of Object.values(MODELS)) {
    const box = page.getByRole("checkbox", { name: title, exact: title !== "Recommended" });
    await box.setChecked(titles.includes(title));
  }
}

export async function compare(page: Page) {
  const button = page.getByRole("button", { name: "Compare", exact: true });
  await button.click();
  await expect(button).toBeHidden();
  await button.waitFor({ timeout: 900_000 });
  await meansTable(page).waitFor();
}

/** By the models' titles. */
export async function meanAucs(page: Page): Promise<Record<string, number>> {
  await meansTable(page).waitFor();
  const rows = await meansTable(page).getByRole("row").allInnerTexts();
  return Object.fromEntries(
    rows.slice(1).map((row) => [row.split("\t")[0], Number.parseFloat(row.split("\t")[1]!)]),
  );
}

function meansTable(page: Page) {
  return page.getByRole("table", { name: "Mean AUC over the states" });
}
