import type { Page } from "@playwright/test";
import { exportBundle, importBundle } from "./support/bundles";
import { exportTable } from "./support/files";
import { codeObservation, endLesson, expectTurn, startLesson } from "./support/lesson";
import { pasteRoster, studentNames } from "./support/roster";
import { createStudy, openTab, pickCoder, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

// Four of six agree, and each coder uses each code three times: kappa = (4/6 - 1/2) / (1 - 1/2) = 1/3.
const FIRST = ["ENG", "ENG", "ENG", "BOR", "BOR", "BOR"];
const SECOND = ["ENG", "ENG", "BOR", "ENG", "BOR", "BOR"];

async function codeRound(page: Page, affects: string[], reloadAfter = -1) {
  await startLesson(page, { round: 1 });
  for (const [index, affect] of affects.entries()) {
    await expectTurn(page, index + 1, (index % 3) + 1);
    await codeObservation(page, affect, index % 2 ? "ON" : "OFF");
    if (index === reloadAfter) await page.reload();
  }
  await endLesson(page);
}

async function expectKappa(page: Page) {
  await openTab(page, "Agreement");
  await expect(page.getByRole("row", { name: /^Affect / }).first()).toContainText("0.33");
  await expect(page.getByRole("row", { name: /^Behaviour / }).first()).toContainText("1.00");
}

test("a class is coded in two profiles, merged, compared and exported @path", async ({
  page,
  openProfile,
}) => {
  await createStudy(page, "Classroom observation", "Fractions", "AA");
  await pasteRoster(page, studentNames(3), "7B");
  await codeRound(page, FIRST, 2);

  const other = await openProfile();
  await importBundle(other, await exportBundle(page));
  await other.getByRole("link", { name: "Fractions" }).click();
  await pickCoder(other, "BB");
  await codeRound(other, SECOND);

  await importBundle(page, await exportBundle(other));
  await page.getByRole("link", { name: "Fractions" }).click();
  await pickCoder(page, "AA");
  await expectKappa(page);
  await expect(page.getByText(/Large-sample 95% CI/)).toBeVisible();
  await expect(page.getByRole("button", { name: "AA Bored, BB Engaged concentration: 1" })).toBeVisible();

  await openTab(page, "Analyse");
  await expect(page.getByRole("region", { name: "Affect, all observations" })).toContainText(
    "Too little data: 4 observations",
  );
  await openTab(page, "Analyse", "Over time");
  await expect(page.getByRole("img", { name: /through one lesson.*: Bored.*: Bored/ })).toBeVisible();
  await expectAccessible(page);

  const rows = await exportTable(page, "observations");
  const affectsOf = (coder: string) =>
    rows.filter((row) => row.coder === coder).map((row) => row.affect!.slice(0, 3).toUpperCase());
  expect([affectsOf("AA"), affectsOf("BB")]).toEqual([FIRST, SECOND]);
  expect(new Set(rows.map((row) => row.participant)).size).toBe(3);
  expect(JSON.stringify(rows)).not.toContain("Student");
});

test("two coders who share one laptop stay two coders @path", async ({ page }) => {
  await createStudy(page, "Classroom observation", "Fractions", "AA");
  await pasteRoster(page, studentNames(3), "7B");
  await codeRound(page, FIRST);
  await switchCoder(page, "BB");
  await codeRound(page, SECOND);
  await expectKappa(page);
});
