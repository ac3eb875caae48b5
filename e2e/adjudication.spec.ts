import type { Page } from "@playwright/test";
import { labelBy } from "../scripts/simulated-coding";
import { coderKind, newCoder } from "../src/study/records/coder";
import { amendmentKind, type Label, labelKind } from "../src/study/records/label";
import type { Trial } from "../src/study/records/trial";
import { UNCERTAINTY_CODEBOOK } from "../src/study/video/codebook-preset";
import { downloadFrom, importBundle, type Upload } from "./support/bundles";
import { CODER, numberedStudy } from "./support/numbered-study";
import { bundleOf, LEAD } from "./support/seed";
import { openTab, pickCoder, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const SECOND = newCoder("CC", "coder");
const THIRD = newCoder("DD", "coder");
const PHONE = { width: 390, height: 844 };
const VIDEO = {
  video: { frames: 30 },
  rangesMs: [
    [0, 300],
    [300, 600],
    [600, 900],
  ] as [number, number][],
};

/** Both passes, with these cues present and the rest absent. */
function passes(coder: { id: string }, trial: Trial, present: string[], level = "uncertain"): Label[] {
  return (["muted", "unmuted"] as const).map((pass) => {
    const cues = UNCERTAINTY_CODEBOOK.cues.filter((cue) => cue.pass === pass);
    const marks = Object.fromEntries(
      cues.map(({ id }) => [id, present.includes(id) ? "present" : "absent"] as const),
    );
    return labelBy(coder.id, trial, { pass, marks, level });
  });
}

const put = (...labels: Label[][]) => labels.flat().map((label) => labelKind.put(label));
const rowsIn = (page: Page, name: string) => page.getByRole("table", { name }).locator("tbody tr");
const hiddenWidth = (page: Page, name: string) =>
  page.getByRole("table", { name }).evaluate(({ parentElement: box }) => box!.scrollWidth - box!.clientWidth);

/** More records arrive from another device. */
async function receive(page: Page, bundle: Upload) {
  const url = page.url();
  await importBundle(page, bundle);
  await page.goto(url);
}

test("@agreement a lead looks once, adjudicates trials by keyboard, and a later label reopens one", async ({
  page,
}) => {
  const trials = await numberedStudy(page, {
    ...VIDEO,
    more: ([first, second]) => [
      coderKind.put(SECOND),
      coderKind.put(THIRD),
      ...put(passes(CODER, first!, ["smile", "delay"]), passes(SECOND, first!, ["filled-pause"])),
      ...put(passes(CODER, second!, ["smile"]), passes(SECOND, second!, ["smile"])),
    ],
  });
  await switchCoder(page, LEAD.name);
  await openTab(page, "Agreement", "Adjudication");
  await expect(page.getByRole("heading", { name: "Hidden to keep your coding blind" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("Smile");
  await page.getByRole("button", { name: "Look anyway" }).click();

  const row = (name: string) =>
    rowsIn(page, "Codes side by side").filter({ has: page.getByRole("rowheader", { name }) });
  const final = (name: string) => row(name).getByRole("cell").last();
  await expect(page.getByRole("group", { name: "Player" })).toContainText("0:00.000");
  await expect(page.getByText("Muted, as the coders had it")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("group", { name: "Player" })).not.toContainText("0:00.000");

  const keyOfBb = await page.getByRole("columnheader", { name: "BB" }).locator("kbd").textContent();
  for (const key of [keyOfBb!, "3"]) await page.keyboard.press(key);
  await expect(page.getByText("With sound, as the coders had it")).toBeVisible();
  for (const key of ["1", "Backspace"]) await page.keyboard.press(key);
  await expect(final("Filled pause")).toHaveText("To decide");
  await page.getByLabel("Your note").pressSequentially("a 1 x");
  for (const key of ["Enter", "2"]) await page.keyboard.press(key);
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await receive(page, await bundleOf("seeded", put(passes(THIRD, trials[0]!, ["delay"]))));
  await expect(final("Delay")).toHaveText("Present");
  await expect(final("Smile")).toHaveText("Decide again");
  await expect(final("Filled pause")).toHaveText("Absent");
  await expect(page.getByLabel("Your note")).toHaveValue("a 1 x");
  await page.setViewportSize(PHONE);
  expect(await hiddenWidth(page, "Codes side by side")).toBe(0);
  await openTab(page, "Agreement", "Final labels");
  await expect(rowsIn(page, "Codes kept and dropped")).toContainText([
    "All coders agree27",
    "Decided by a lead2",
    "Waiting for adjudication1",
  ]);
});

test("@agreement a coder qualifies on a gold set, and cannot raise the score after feedback", async ({
  page,
  openProfile,
}) => {
  const answers = [["smile", "delay"], ["smile"], ["head-tilt"]];
  const trials = await numberedStudy(page, {
    ...VIDEO,
    more: (all) => put(...all.map((trial, index) => passes(LEAD, trial, answers[index]!))),
  });
  await switchCoder(page, LEAD.name);
  await openTab(page, "Agreement", "Gold sets");
  await page.getByRole("button", { name: "New gold set" }).click();
  await expect(page.getByRole("heading", { name: "3 trials chosen" })).toBeVisible();
  await page.getByRole("checkbox", { name: "BB" }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create gold set" }).click();
  const attempt = rowsIn(page, "Coders of Gold set 1");
  await expect(attempt).toContainText("0 of 3 trials finished");
  await page.getByRole("button", { name: "Add AA" }).click();
  await expect(page.getByRole("alert")).toContainText("AA has already met every trial");

  await openTab(page, "Set up", "Coders");
  await page.getByRole("button", { name: "Assign trials" }).click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Assign/ })
    .click();
  const workPackage = await downloadFrom(page.getByRole("button", { name: "Work package for BB" }));
  await openTab(page, "Agreement", "Gold sets");
  const away = await openProfile();
  await importBundle(away, workPackage);
  await away.getByRole("link", { name: "Test study" }).click();
  await pickCoder(away, CODER.name);
  await openTab(away, "Agreement", "Gold sets");
  const given = [["smile"], ["smile", "look-away"], ["head-tilt"]];
  const work = await bundleOf(
    "seeded",
    put(...trials.map((trial, index) => passes(CODER, trial, given[index]!))),
  );
  await Promise.all([receive(away, work), receive(page, work)]);
  await expect(rowsIn(away, "Coders of Gold set 1")).toContainText("The answers are not on this device");

  await expect(attempt).toContainText("Finished, not marked yet");
  await expect(attempt).not.toContainText("%");
  await page.getByRole("button", { name: "Mark it" }).click();
  await expect(page.getByRole("dialog")).toContainText(
    "Below the pass mark. Cues: 75%. Overall label: 100%.",
  );
  await expect(rowsIn(page, "Cues to practise")).toContainText([/Look away.*001$/, /Delay.*010$/]);
  await expectAccessible(page);

  await receive(away, await downloadFrom(page.getByRole("button", { name: "Send the feedback as a file" })));
  const corrected = trials.flatMap((trial, index) => passes(CODER, trial, answers[index]!));
  await receive(
    away,
    await bundleOf(
      "seeded",
      corrected.map((label) => amendmentKind.put(label)),
    ),
  );
  await expect(rowsIn(away, "Coders of Gold set 1")).toContainText("Below the pass mark75%");
  await away.setViewportSize(PHONE);
  expect(await hiddenWidth(away, "Coders of Gold set 1")).toBe(0);
  await page.keyboard.press("Escape");
  await openTab(page, "Agreement", "Final labels");
  await expect(rowsIn(page, "Codes kept and dropped")).toContainText(["Coded by one coder45"]);
});
