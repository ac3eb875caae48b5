import type { Page } from "@playwright/test";
import { readTable } from "../../src/formats/table";
import { chooseFiles, downloadFrom, type Upload } from "./bundles";
import { openTab } from "./study";
import { expect } from "./test";

type Files = Parameters<typeof chooseFiles>[1];

/** Drops files on the Data tab, and waits for their preview. */
export async function reviewImport(page: Page, files: Files) {
  await openTab(page, "Data", "Import");
  await chooseFiles(page.getByRole("button", { name: "Choose files" }), files);
  await expect(page.getByText(/This adds|nothing to add|your answer first/)).toBeVisible();
}

export async function importFiles(page: Page, files: Files, empty?: "absent" | "not-coded") {
  await reviewImport(page, files);
  if (empty)
    await page
      .getByRole("group", { name: "What does empty mean?" })
      .getByRole("combobox")
      .selectOption(empty);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText(/^Imported \d/)).toBeVisible();
}

/** Opens the export, with every trial in it: a lead takes a look at those that they have not finished. */
export async function openExport(page: Page) {
  await openTab(page, "Data", "Export");
  const [include, preview] = [
    page.getByRole("button", { name: "Include them" }),
    page.getByRole("region", { name: "What leaves" }),
  ];
  await expect(include.or(preview).first()).toBeVisible();
  if (await include.isVisible()) await include.click();
  await expect(include).toBeHidden();
}

export async function exportAs(page: Page, format: string): Promise<Upload> {
  await page.getByLabel("Format").selectOption(format);
  return downloadFrom(page.getByRole("button", { name: "Export", exact: true }));
}

/** Downloads one tidy CSV table, as a record for each row. */
export async function exportTable(page: Page, name: string): Promise<Record<string, string>[]> {
  await openExport(page);
  const { header, rows } = await readTable(
    (await downloadFrom(page.getByRole("button", { name: `${name}.csv` }))).buffer.toString(),
  );
  return rows.map(({ cells }) => Object.fromEntries(header.map((column, index) => [column, cells[index]!])));
}
