import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { coderKind, newCoder } from "../src/study/records/coder";
import { amendmentKind, type Label } from "../src/study/records/label";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { newTrial, trialKind } from "../src/study/records/trial";
import { chooseFiles, downloadFrom, upload } from "./support/bundles";
import { classOf } from "./support/classroom";
import { codedLesson, finishedLabel } from "./support/double-coded";
import { CODER, numberedStudy } from "./support/numbered-study";
import { LEAD, seedStudy } from "./support/seed";
import { openTab, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const THIRD = newCoder("CC", "coder");
const TEAM = [coderKind.put(CODER), coderKind.put(THIRD)];

const codeRow = (page: Page, name: string) =>
  page
    .getByRole("table", { name: "Reliability of every code" })
    .getByRole("row")
    .filter({ has: page.getByRole("cell", { name, exact: true }) });
const detail = (page: Page) => page.getByRole("region", { name: "One code in detail" });
const paper = (page: Page) => page.getByRole("region", { name: "For your paper" });
const chooseCode = (page: Page, label: string) =>
  detail(page).getByLabel("Code", { exact: true }).selectOption({ label });

/** The table [[20, 5], [10, 15]], whose kappa is 0.40, then two looks that the first observer could not judge. */
const AFFECTS = (
  [
    [20, "bored", "bored"],
    [5, "bored", "confused"],
    [10, "confused", "bored"],
    [15, "confused", "confused"],
    [2, "?", "bored"],
  ] as const
).flatMap(([count, ...pair]) => range(count).map(() => pair));
const lessonBy = (coder: typeof LEAD, side: 0 | 1, fields = {}) =>
  codedLesson(
    coder,
    AFFECTS.map((pair) => ({ affect: pair[side], behaviour: "on-task" })),
    fields,
  );

test("a classroom study shows kappa, its intervals, the matrix and a paragraph for a paper @agreement", async ({
  page,
  context,
}) => {
  await seedStudy(page, "classroom", [
    ...TEAM,
    ...classOf(10),
    ...lessonBy(LEAD, 0),
    ...lessonBy(CODER, 1),
    ...lessonBy(CODER, 0, { day: 1, purpose: "practice" }),
  ]);
  await openTab(page, "Agreement");

  await expect(codeRow(page, "Affect")).toContainText(/50.*0\.40.*Below/);
  await expect(codeRow(page, "Affect, with ?")).toContainText(/52.*0\.37/);
  await expect(codeRow(page, "Behaviour")).toContainText("Only one code was ever used");
  await expect(detail(page)).toContainText(
    /Cohen's kappa0\.4095% CI 0\.\d\d to 0\.\d\dLarge-sample 95% CI 0\.15 to 0\.65/,
  );
  await expect(page.getByRole("img", { name: /against the criterion/ })).toContainText("Criterion 0.60");
  await expect(page.getByRole("img", { name: /^Kappa over time/ })).toBeVisible();
  await expect(page.getByRole("region", { name: "Left out" })).toContainText(
    "52 observations from practice lessons",
  );
  await expectAccessible(page);

  await page.getByRole("button", { name: "AA Bored, BB Confused: 5" }).click();
  const behind = page.getByRole("dialog").getByRole("row");
  await expect(behind).toHaveCount(6);
  await expect(behind.nth(1)).toContainText(/S1.*2026-03-02 09:06:40, no\. 21.*AA Bored.*BB Confused/);
  await page.keyboard.press("Escape");

  await expect(paper(page)).toContainText(
    "These data are simulated. Of 52 observations, 52 (100%), from 10 students",
  );
  await expect(paper(page)).toContainText("For “Affect”, kappa was 0.40 (95% CI [");
  await expect(paper(page)).toContainText("of 104 codes, adjudication settled 0 and we dropped 17");
  const csv = await downloadFrom(page.getByRole("button", { name: "Download table (CSV)" }));
  expect(csv.name).toContain("simulated-reliability");
  expect(csv.buffer.toString()).toContain("Affect: Bored,50,55.0%,35,,0.73,0.40,");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy table" }).click();
  await expect(paper(page).getByRole("status")).toHaveText("Copied the table.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    "Affect\t50\t\t\t70.0%\t\t0.40",
  );
});

test("three coders get Fleiss' kappa, a matrix of pairs, and only what is open to them @agreement", async ({
  page,
}) => {
  const children = range(6).map((child) => newParticipant(`P${child + 1}`));
  const trials = range(12).map((index) => newTrial(children[index % 6]!.id, `T${index + 1}`, null));
  const smile = (isPresent: boolean): Partial<Label> => ({
    marks: { smile: isPresent ? "present" : "absent" },
  });
  await seedStudy(page, "video", [
    ...TEAM,
    ...children.map((child) => participantKind.put(child)),
    ...trials.map((trial) => trialKind.put(trial)),
    ...trials.map((trial, index) => finishedLabel(CODER, trial, smile(index % 2 === 0))),
    ...trials.slice(0, 4).map((trial, index) => finishedLabel(LEAD, trial, smile(index % 2 === 0))),
    ...trials
      .slice(4)
      .map((trial, index) => finishedLabel(THIRD, trial, { ...smile(index === 0), assisted: index > 5 })),
    ...trials.slice(0, 2).map((trial) => finishedLabel(CODER, trial, { pass: "unmuted" })),
    finishedLabel(THIRD, trials[6]!, smile(true), amendmentKind),
  ]);
  await openTab(page, "Agreement");

  // 8 of 10 pairs agree, and 8 of the 20 ratings are "present": (0.8 - 0.52) / 0.48.
  await expect(codeRow(page, "Smile")).toContainText(/10.*0\.58.*Rare: rests on 5 positives.*40\.0%/);
  await expect(detail(page)).toContainText("Fleiss' kappa0.58");
  const pairs = page.getByRole("table", { name: "Smile, coder by coder" });
  await expect(pairs.getByRole("row").nth(1)).toContainText(/1\.00n = 4none shared/);
  await expect(pairs.getByRole("row").nth(3)).toContainText(/0\.33 belown = 6/);
  await expect(paper(page)).toContainText("We left out 2 labels made with a model's suggestions.");
  await expectAccessible(page);

  await page.getByRole("button", { name: "First coder Present, Second coder Absent: 2" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Hidden to keep your coding blind");
  await expect(dialog).not.toContainText("T7");
  await dialog.getByRole("button", { name: "Look anyway" }).click();
  await expect(dialog.getByRole("row", { name: /T7/ })).toContainText(/BB Present.*CC Absent/);
  // The pressed button has gone, and the focus with it.
  await page.locator("body").dispatchEvent("keydown", { key: "Escape" });
  await expect(dialog).toBeHidden();

  await page.getByRole("checkbox", { name: "AA" }).uncheck();
  await expect(detail(page)).toContainText("Cohen's kappa0.33");

  await switchCoder(page, CODER.name);
  await expect(page.getByText("2 double-coded trials")).toBeVisible();
  await expect(paper(page)).toContainText("not those of the whole study");
  await switchCoder(page, THIRD.name);
  await expect(page.getByRole("heading", { name: "Nothing to compare yet" })).toBeVisible();
});

test("a cell plays its clip, and timed events are compared over the whole trial @agreement", async ({
  page,
}) => {
  const smile = (onsetMs: number): Partial<Label> => ({
    marks: { smile: "present" },
    level: "uncertain",
    events: [{ id: "e", cue: "smile", onsetMs, offsetMs: onsetMs + 2000 }],
  });
  await numberedStudy(page, {
    video: { frames: 40, frameMs: 200 },
    rangesMs: [[0, 8000]],
    more: ([trial]) => [
      finishedLabel(LEAD, trial!, smile(2000)),
      finishedLabel(CODER, trial!, smile(2200)),
      finishedLabel(CODER, trial!, { pass: "unmuted" }),
    ],
  });
  await openTab(page, "Agreement");
  await chooseCode(page, "Smile");
  await page.getByRole("button", { name: "AA Present, BB Present: 1" }).click();
  await page.getByRole("button", { name: "Play KID-77, trial T1" }).click();
  await expect(page.getByRole("region", { name: "KID-77, trial T1" }).locator("video")).toBeAttached();
  await page.getByRole("button", { name: "Close" }).click();

  await page.getByLabel("Compare").selectOption("Timed events");
  await expect(codeRow(page, "Smile")).toContainText(/80.*0\.87.*100\.0% 1 of 1/);
  await page.getByLabel("Onset tolerance").selectOption("100 ms");
  await expect(codeRow(page, "Smile")).toContainText("0.0% 0 of 2");

  // Not even a lead gets counts from a trial that they have yet to finish.
  await switchCoder(page, LEAD.name);
  await expect(page.getByRole("heading", { name: "Nothing to compare yet" })).toBeVisible();
  await expect(page.getByText("this leaves out 1 trial")).toBeVisible();
  await page.getByRole("button", { name: "Look anyway" }).click();
  await expect(page.getByText("1 double-coded trial")).toBeVisible();
});

test("a dropped table of ratings or of timed events gets the same report @agreement", async ({ page }) => {
  await seedStudy(page, "video", []);
  await openTab(page, "Agreement");
  await expect(page.getByRole("link", { name: "Code trials" })).toBeVisible();
  await expectAccessible(page);
  await openTab(page, "Agreement", "Your own table");
  const drop = (text: string) =>
    chooseFiles(page.getByRole("button", { name: "Choose a file" }), upload("mine.csv", text));

  await drop("unit;Coder A;Coder B\n1;low;Low\n2;mid;high\n3;high;high\n4;mid;mid\n1;high;low\n");
  await expect(page.getByRole("alert")).toContainText("Coder A rated the unit “1” twice");
  await page.getByLabel("A unit rated twice").selectOption("Keep the first");
  await expect(detail(page)).toContainText("Cohen's kappa0.64");
  await page.getByRole("checkbox", { name: "The categories have an order" }).check();
  await expect(page.getByRole("alert")).toContainText("An ordinal scale needs an order");
  await expect(detail(page)).toBeHidden();
  await page.getByRole("textbox", { name: "Categories" }).fill("low, mid, high");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(detail(page)).toContainText("Quadratic-weighted kappa0.80");
  await expectAccessible(page);

  await drop("clip,coder,code,start,end\na,AA,<b>smile,2000,4000\na,BB,<b>smile,2200,4200\n");
  await expect(page.getByRole("alert")).toContainText("could be seconds or milliseconds");
  await page.getByLabel("Times are in").selectOption("Milliseconds");
  // Without a length, the recording ends with its last event.
  await expect(codeRow(page, "<b>smile")).toContainText(/42.*0\.81/);
  await page.getByLabel("Recording length").fill("8");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(codeRow(page, "<b>smile")).toContainText(/80.*0\.87/);
  await expect(paper(page)).toContainText("time units of 100 ms");
});
