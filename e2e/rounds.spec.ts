import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { lessonBy, momentAt, rowsOf } from "../scripts/simulated-coding";
import type { Change } from "../src/study/record-kind";
import { coderKind, newCoder } from "../src/study/records/coder";
import { type Lesson, lessonKind } from "../src/study/records/lesson";
import { type Observation, observationKind } from "../src/study/records/observation";
import { chooseFiles, downloadFrom, mergeBundle, upload } from "./support/bundles";
import { CLASS, classOf } from "./support/classroom";
import { codeObservation, endLesson, startLesson } from "./support/lesson";
import { LEAD, seedStudy } from "./support/seed";
import { openTab, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const PARTNER = newCoder("BB", "coder");
const TEAM = [...classOf(6), coderKind.put(PARTNER)];

function coded(coder: string, codes: Observation["codes"][], changes: Partial<Lesson> = {}): Change[] {
  const id = `${coder}-${changes.round ?? 1}`;
  const lesson = lessonBy(coder, { id, classId: CLASS.id, purpose: "qualification", ...changes });
  return [lessonKind.put(lesson), ...rowsOf(lesson, codes).map((row) => observationKind.put(row))];
}

/** 60 rows, half bored. The first `slips` of them have the other affect, which makes kappa 1 - slips / 30. */
function sixty(slips: number): Observation["codes"][] {
  return range(60).map((turn) => ({
    affect: (turn % 2 === 0) === turn >= slips ? "bored" : "confused",
    behaviour: (turn % 3 === 0) === turn >= 3 ? "off-task" : "on-task",
  }));
}

const rowsIn = (page: Page, name: string) => page.getByRole("table", { name }).locator("tbody tr");

test("@agreement a round shows each dimension against the criterion, and a failed one is kept", async ({
  page,
}) => {
  const second = { round: 2, started: momentAt(7_200_000) };
  const sure = { affect: "bored", behaviour: "on-task" };
  await seedStudy(page, "classroom", [
    ...TEAM,
    ...coded(LEAD.id, sixty(0)),
    ...coded(PARTNER.id, sixty(18)),
    ...coded(LEAD.id, [sure, ...sixty(0), sure], second),
    ...coded(PARTNER.id, [{}, ...sixty(6), { ...sure, affect: "?" }], second),
  ]);
  await openTab(page, "Agreement", "Rounds");
  const record = page.getByRole("region", { name: /^Round 2/ });
  const affect = page.getByRole("region", { name: "Affect" });
  await expect(record.getByRole("status")).toContainText("Meets the criterion");
  // The interval is 0.8 ± 1.96 √(0.9 × 0.1 / 60) / 0.5.
  await expect(affect).toContainText(
    /0\.80 Cohen's kappa.*0\.65 to 0\.95.*with \? as a code0\.77 .*61 pairs/,
  );
  await expect(record).toContainText("earlier rounds together: below the criterion (1)");
  await expect(rowsIn(page, "Unmatched rows")).toHaveText([/^1.*S1AASkipped it$/]);
  await expect(rowsIn(page, "Disagreements")).toHaveCount(7);
  await expectAccessible(page);

  await page.emulateMedia({ media: "print" });
  await expect(page.getByText(/\(simulated data\)\. As it stood on \d+ \w+ \d{4}/)).toBeVisible();
  await expect(page.getByText("BB: signature and date")).toBeVisible();
  await expect(page.getByRole("table", { name: "All rounds" })).toBeHidden();
  await page.emulateMedia({ media: "screen" });

  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Criterion").fill("80");
  await page.getByRole("button", { name: "Save settings" }).click();
  await expect(page.getByRole("alert")).toHaveText("The criterion must be a number from 0 to 1.");
  await page.getByLabel("Criterion").fill("0,8");
  await page.getByRole("radio", { name: "Count ? as a code" }).check();
  await page.getByRole("button", { name: "Save settings" }).click();
  await expect(affect).toContainText(/Below the criterion0\.77 .*without \? pairs0\.80/);

  await page.getByRole("button", { name: /^Open Round 1/ }).click();
  await expect(affect).toContainText("0.40 Cohen's kappa");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("@agreement @field two offline tablets exchange a round by QR code and by file", async ({
    page,
    openProfile,
  }) => {
    const other = await openProfile();
    const tablets = [
      { tablet: page, as: LEAD.name, affects: ["BOR", "CNF", "BOR", "CNF"] },
      { tablet: other, as: PARTNER.name, affects: ["BOR", "CNF", "BOR", "BOR"] },
    ];
    await Promise.all(
      tablets.map(async ({ tablet, as, affects }) => {
        await seedStudy(tablet, "classroom", TEAM, { as });
        await tablet.waitForFunction(() => navigator.serviceWorker.controller);
        await tablet.context().setOffline(true);
        await startLesson(tablet, { purpose: "Qualification", round: 1 });
        for (const affect of affects) await codeObservation(tablet, affect, "ON");
        await endLesson(tablet);
        await tablet.getByRole("link", { name: "See this round's agreement" }).click();
        await tablet.getByRole("button", { name: "Exchange lessons" }).click();
      }),
    );

    const file = await downloadFrom(page.getByRole("button", { name: "Send as a file" }));
    await mergeBundle(other.getByRole("button", { name: "Open a round file" }), file);

    await other.getByRole("button", { name: "Show QR code" }).click();
    await other.getByRole("button", { name: "Pause" }).click();
    const code = other.getByRole("img", { name: /^QR code/ });
    const photos = [];
    for (const frame of range(Number((await code.getAttribute("alt"))!.split(" ").at(-1)))) {
      photos.push(upload(`${frame}.png`, await code.screenshot()));
      await other.getByRole("button", { name: "Next code" }).click();
    }
    await expectAccessible(other);
    await chooseFiles(page.getByRole("button", { name: "Use photos" }), photos);

    for (const { tablet } of tablets) {
      await tablet.getByRole("button", { name: "See the result" }).click();
      await expect(tablet.getByRole("region", { name: "Affect" })).toContainText(
        /Too few pairs0\.50 .*4 of the 60 needed/,
      );
      await expect(tablet.getByRole("region", { name: "Behaviour" })).toContainText(
        "Only one code was ever used",
      );
    }
  });
});

test("@agreement an observer sees nothing of a round before ending their own lesson", async ({ page }) => {
  const data = { purpose: "data" } as const;
  await seedStudy(page, "classroom", [
    ...TEAM,
    ...coded(LEAD.id, sixty(0), { ...data, ended: null }),
    ...coded(PARTNER.id, sixty(6), data),
  ]);
  await openTab(page, "Agreement", "Rounds");
  await expect(page.getByRole("heading", { name: "Round 1: end your lesson first" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/Bored|0\.80/);
  await openTab(page, "Agreement", "Adjudication");
  await expect(page.getByRole("heading", { name: "Nothing to adjudicate" })).toBeVisible();
});

test("@agreement a lead adjudicates observations by keyboard, and the originals stay", async ({ page }) => {
  const unpaired = { purpose: "data", round: null } as const;
  await seedStudy(page, "classroom", [
    ...TEAM,
    ...coded(LEAD.id, sixty(0), unpaired),
    ...coded(PARTNER.id, sixty(2), { ...unpaired, started: momentAt(4000) }),
  ]);
  await openTab(page, "Agreement", "Final labels");
  await expect(page.getByText("118 codes kept and 2 dropped, in 60 observations.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Adjudicate them" })).toBeVisible();
  await openTab(page, "Agreement", "Adjudication");
  await expect(page.getByRole("heading", { name: /^S1, 7B/ })).toBeVisible();
  await expectAccessible(page);
  for (const key of ["4", "Enter", "x", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.getByRole("link", { name: "See the final labels" }).click();
  await expect(rowsIn(page, "Codes kept and dropped")).toContainText([
    "All coders agree118",
    "Decided by a lead1",
    "Left out by a lead1",
  ]);
  await expectAccessible(page);

  await page.getByRole("radio", { name: /^Primary coder/ }).check();
  await page.getByRole("combobox", { name: "Primary coder" }).selectOption("BB");
  await page.getByRole("button", { name: "Use this rule" }).click();
  await expect(page.getByText("120 codes kept and 0 dropped")).toBeVisible();

  await openTab(page, "Agreement", "Rounds");
  await expect(page.getByRole("region", { name: "Affect" })).toContainText("0.93 Cohen's kappa");
  await switchCoder(page, PARTNER.name);
  await openTab(page, "Agreement", "Adjudication");
  await expect(page.getByRole("heading", { name: "A lead settles disagreements" })).toBeVisible();
});
