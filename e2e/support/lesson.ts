import { expect, type Locator, type Page } from "@playwright/test";
import { openTab } from "./study";

export interface LessonOptions {
  purpose?: "Data" | "Qualification" | "Practice";
  pacing?: "Fixed intervals" | "Advance when coded";
  seconds?: number;
  /** Makes the lesson paired. */
  round?: number;
}

/** From any tab of a study with a class, to the Ready screen. */
export async function prepareLesson(page: Page, options: LessonOptions = {}): Promise<void> {
  const { purpose = "Data", pacing = "Advance when coded", seconds = 20, round } = options;
  await openTab(page, "Code");
  await page.getByLabel("Purpose").selectOption(purpose);
  await page.getByRole("radio", { name: pacing }).check();
  await page.getByLabel("Interval in seconds").fill(String(seconds));
  if (round !== undefined) {
    await page.getByRole("checkbox", { name: "Paired" }).check();
    await page.getByLabel("Round", { exact: true }).fill(String(round));
  }
  await page.getByRole("button", { name: "Start lesson" }).click();
  await expect(page.getByRole("heading", { name: "Ready", exact: true })).toBeVisible();
}

/** Unless told otherwise the lesson advances when coded, so that a test needs no fake clock. */
export async function startLesson(page: Page, options: LessonOptions = {}): Promise<void> {
  await prepareLesson(page, options);
  await page.getByRole("button", { name: "Begin observing" }).click();
  await expectSaved(page);
}

export function codeButton(page: Page, dimension: string, short: string): Locator {
  return page.getByRole("group", { name: dimension }).getByRole("button", { name: `${short}:` });
}

/** Codes the student on screen by short labels, such as "ENG" and "ON". It waits out the double-tap guard. */
export async function codeObservation(page: Page, affect: string, behaviour: string): Promise<void> {
  await codeButton(page, "Affect", affect).click();
  await codeButton(page, "Behaviour", behaviour).click();
  await expectSaved(page);
}

export async function expectSaved(page: Page): Promise<void> {
  await expect(page.getByRole("status", { name: "Storage" })).toHaveText("Saved");
}

export async function expectTurn(page: Page, number: number, seat: string | number): Promise<void> {
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`No. ${number} Seat ${seat}`);
}

/** Leaves the page on the lesson's summary. */
export async function endLesson(page: Page): Promise<void> {
  await page.getByRole("button", { name: "End", exact: true }).click();
  await page.getByRole("button", { name: "End lesson" }).click();
  await expect(page.getByRole("button", { name: "Reopen lesson" })).toBeVisible();
}
