import type { Page } from "@playwright/test";
import { openTab } from "./study";
import { expect } from "./test";

/** "Student 1" to "Student N". */
export const studentNames = (count: number) => Array.from({ length: count }, (_, at) => `Student ${at + 1}`);

/** Opens the Set up tab and pastes a class list, as far as its preview. */
export async function previewRoster(page: Page, list: string | string[]) {
  await openTab(page, "Set up", "Classes");
  await page.getByRole("button", { name: "Add a roster" }).click();
  await page.getByLabel("Paste the class list").fill([list].flat().join("\n"));
  await page.getByRole("button", { name: "Preview" }).click();
}

/** Saves what is previewed, with its students seated as listed. */
export async function saveRoster(page: Page) {
  const save = page.getByRole("button", { name: "Save roster" });
  await expect(save).toBeEnabled();
  for (const order of await page.getByLabel("The list is in seating order").all()) await order.check();
  await save.click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("grid", { name: "Students" })).toBeVisible();
}

/** Pastes and saves lines of names, or a table with a header. The first class is "Class 1" unless it is named. */
export async function pasteRoster(page: Page, list: string | string[], className?: string) {
  await previewRoster(page, list);
  if (className) await page.getByRole("dialog").getByLabel("Class name").fill(className);
  await saveRoster(page);
}
