import type { Page } from "@playwright/test";
import { expect } from "./test";

export async function createStudy(
  page: Page,
  kind: "Classroom observation" | "Video annotation",
  title: string,
  lead = "AA",
) {
  await page.goto("./");
  await page.getByRole("button", { name: "New study" }).click();
  await page.getByRole("radio", { name: kind }).check();
  await page.getByLabel("Study title").fill(title);
  await page.getByLabel("Your name").fill(lead);
  await page.getByRole("button", { name: "Create study" }).click();
  await expect(page.getByRole("heading", { level: 1, name: title })).toBeVisible();
}

export async function openTab(page: Page, tab: string, section?: string) {
  await page.getByRole("navigation", { name: "Study" }).getByRole("link", { name: tab, exact: true }).click();
  if (section)
    await page
      .getByRole("main")
      .getByRole("navigation")
      .getByRole("link", { name: section, exact: true })
      .click();
}

/** On the "Who is coding?" page: picks the coder, who joins first if they are new. */
export async function pickCoder(page: Page, name: string) {
  const picker = page.getByRole("region", { name: "Who is coding?" });
  await expect(picker).toBeVisible();
  const known = picker.getByRole("button", { name: new RegExp(`^${name}( \\(lead\\))?$`) });
  if (await known.isVisible()) await known.click();
  else {
    await page.getByLabel("Your name").fill(name);
    await page.getByRole("button", { name: "Join as a coder" }).click();
  }
  await expect(picker).toBeHidden();
}

export async function switchCoder(page: Page, name: string) {
  await page.getByRole("button", { name: "switch coder" }).click();
  await pickCoder(page, name);
}

/** A seeded study has no key, and an import of names needs one. */
export async function makeStudyKey(page: Page) {
  await openTab(page, "Data", "Back up and merge");
  await page.getByRole("button", { name: "Make the study key" }).click();
  await page.getByRole("button", { name: "Make it" }).click();
  await expect(page.getByRole("button", { name: "Show the key" })).toBeVisible();
}
