import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { readTable } from "../src/formats/table";
import { DEFAULT_SCHEME } from "../src/study/classroom/scheme-presets";
import { coderKind, newCoder } from "../src/study/records/coder";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { schemeKind } from "../src/study/records/scheme";
import { newTrial, trialKind } from "../src/study/records/trial";
import { PASSES } from "../src/study/video/blinding";
import { downloadFrom } from "./support/bundles";
import { CLASS, classOf } from "./support/classroom";
import { codedLesson, finishedLabel } from "./support/double-coded";
import { exportTable } from "./support/files";
import { LEAD, seedStudy } from "./support/seed";
import { openTab, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const MARKUP = '=<img src=x onerror="throw 1"></svg>';
const SECOND = newCoder("BB", "coder");

const figure = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const saved = async (page: Page, title: string, format: string) =>
  (await downloadFrom(figure(page, title).getByRole("button", { name: `Download ${format}` }))).buffer;

/** Opens the report as a file of its own would be, in a page that can load nothing from the app. */
async function openReport(page: Page) {
  const { buffer } = await downloadFrom(page.getByRole("button", { name: "Download report" }));
  const report = await page.context().newPage();
  await report.setContent(buffer.toString());
  return report;
}

test("the classroom demo has every figure, and its report has them too @analyses", async ({ page }) => {
  await page.goto("./#/demo/classroom");
  const plots = { Prevalence: 5, "Over time": 2, Transitions: 5, Quality: 6 };
  for (const [section, count] of Object.entries(plots)) {
    await openTab(page, "Analyse", section);
    await expect(page.getByRole("region").getByRole("img")).toHaveCount(count);
  }
  await expect(page.getByText(/It dropped \d+ values \(waiting for adjudication/)).toBeVisible();
  await openTab(page, "Analyse", "Transitions");
  await page.getByLabel("Measure").selectOption("L");
  await expect(figure(page, "Affect: transitions against chance (L)")).toContainText("4,999 permutations");
  await expectAccessible(page);

  const report = await openReport(page);
  await expect(report.getByRole("heading", { level: 2 })).toContainText([
    "Reliability",
    "Quality",
    "Models",
    "Methods",
  ]);
  await expect(report.getByRole("img")).toHaveCount(2 * (5 + 2 + 5) + 6);
  await expect(report.getByText("Nothing in this report describes real people")).toBeVisible();
  await expect(report.getByText(/measured by D'Mello's L/)).toBeVisible();
  expect(await report.content()).not.toMatch(/Class 7[A-D]|Observer [AB]\b|Student \d|var\(--/);
});

test("a mark opens its observations, and markup stays text everywhere @analyses", async ({ page }) => {
  const scheme = structuredClone({ ...DEFAULT_SCHEME, version: 2 });
  scheme.dimensions[0]!.codes[2]!.name = MARKUP;
  const codes = range(40).map((turn) => ({
    affect: turn % 4 === 0 ? "bored" : turn % 4 === 1 ? "?" : "confused",
  }));
  const [lesson, first, ...rest] = codedLesson(LEAD, codes);
  const noted = { ...first!, body: { ...(first!.body as object), note: `${MARKUP} note` } };
  await seedStudy(page, "classroom", [...classOf(10), schemeKind.put(scheme), lesson!, noted, ...rest]);
  await openTab(page, "Analyse");
  const title = "Affect, all observations";
  await figure(page, title)
    .getByText(/^33% \(10 of 30\)/)
    .click();
  await expect(page.getByRole("dialog")).toContainText("Showing 10 of 10 observations");
  await expect(page.getByRole("dialog")).toContainText(`${MARKUP} note`);
  await page.keyboard.press("Escape");

  await figure(page, title).getByRole("button", { name: "Table" }).press("Enter");
  await page.getByRole("button", { name: "Open Confused" }).press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Showing 20 of 20 observations");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Conditions" }).click();
  await page.getByRole("textbox", { name: CLASS.name }).fill("Control");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(
    figure(page, "Affect by condition").getByRole("img", { name: /Control, Confused: 67%/ }),
  ).toBeVisible();
  await expectAccessible(page);

  const { header, rows } = await readTable((await saved(page, title, "CSV")).toString());
  expect(header).toEqual(["Affect", "Count", "Of", "Share", "95% CI low", "95% CI high", "Simulated"]);
  expect(rows[1]!.cells.slice(0, 4)).toEqual(["Confused", "20", "30", String(2 / 3)]);
  expect((await saved(page, title, "CSV")).toString()).toContain("'=<img");
  const svg = (await saved(page, title, "SVG")).toString();
  expect(svg).toMatch(/=&lt;img.*Simulated data\. n = 30 observations/s);
  expect(svg).not.toMatch(/<img|var\(--/);
  expect((await saved(page, title, "PNG")).readUInt32BE(16)).toBe(3 * 752);
  const report = await openReport(page);
  await expect(report.getByRole("cell", { name: MARKUP, includeHidden: true }).first()).toBeAttached();
  await expect(report.locator("img, script")).toHaveCount(0);
  await expect(page.locator("main img")).toHaveCount(0);
  await expectAccessible(report);
  expect((await exportTable(page, "observations"))[0]).toMatchObject({ condition: "Control" });
});

/** Twelve children by twelve trials, typed as a lab would. BB has finished the first child's, and CC all of them. */
function dotTask() {
  const third = newCoder("CC", "coder");
  const children = range(12).flatMap((child) => {
    const attributes = { Sex: ["F", "m", "girl", "Male"][child % 4]!, "Age (months)": String(54 + child) };
    const participant = { ...newParticipant(`P${child + 1}`), attributes };
    const trials = range(12).flatMap((place) => {
      const isHard = place % 2 === 1;
      const isUncertain = isHard && (place + child) % 3 > 0;
      const trial = {
        ...newTrial(participant.id, String(place + 1), null),
        attributes: {
          Dots: isHard ? "10:9" : "10:5",
          ACC: String(Number((place + child) % 5 > 0)),
          Order: child % 2 ? "Easy-First" : "hard first",
        },
      };
      const isDelayed = isUncertain !== (place * 7 + child) % 11 < 2;
      const label = {
        level: isUncertain ? "uncertain" : "not-uncertain",
        marks: { delay: isDelayed ? "present" : "absent" } as const,
        events: isDelayed ? [{ id: "a", cue: "delay", onsetMs: 500, offsetMs: 2500 }] : [],
      };
      const coders = child === 0 ? [SECOND, third] : [third];
      return [
        trialKind.put(trial),
        ...coders.flatMap((coder) =>
          PASSES.map((pass) => finishedLabel(coder, trial, pass === "muted" ? label : { pass })),
        ),
      ];
    });
    return [participantKind.put(participant), ...trials];
  });
  return [coderKind.put(SECOND), coderKind.put(third), ...children];
}

test("a video study finds its planted effects, and keeps closed trials closed @analyses", async ({
  page,
}) => {
  await seedStudy(page, "video", dotTask());
  await openTab(page, "Analyse");
  await expect(page.getByRole("img", { name: /Delay: odds ratio [\d.]+\*/ })).toBeVisible();
  await page.getByRole("button", { name: "Columns" }).click();
  await expect(page.getByRole("dialog")).toContainText("Plain numbers are months");
  await page.getByLabel("Difficulty").selectOption("Dots");
  await expect(page.getByRole("dialog")).toContainText("Easy: 10:5. Hard: 10:9.");
  await page.getByRole("button", { name: "Done" }).click();
  await expect(figure(page, "Each cue's rate, by kind of trial").getByRole("columnheader")).toHaveText([
    "Cue",
    "All",
    "Uncertain",
    "Hard",
    "Easy",
    "Female",
    "Male",
  ]);

  await openTab(page, "Analyse", "Cue patterns");
  await expect(page.getByRole("img", { name: /each cue lasts\. Delay: 2\.0 s/ })).toBeVisible();
  await openTab(page, "Analyse", "Groups");
  await expect(page.getByRole("img", { name: /Under 5, Uncertain: 33% \(24 of 72\)/ })).toBeVisible();
  await openTab(page, "Analyse", "Task");
  await expect(
    page.getByRole("img", { name: /Easy-First, 10:5, Uncertain: 0% .*10:9, Uncertain: 67% \(24 of 36\)/ }),
  ).toBeVisible();
  await expectAccessible(page);

  await openTab(page, "Analyse", "Labels and cues");
  await page.getByLabel("Filter by").selectOption("Sex");
  await figure(page, "Uncertainty labels")
    .getByText(/^33% \(24 of 72\)/)
    .click();
  await expect(page.getByRole("dialog")).toContainText("Showing 0 of 24 trials");
  await page.getByRole("button", { name: "Look anyway" }).click();
  await expect(page.getByRole("dialog").getByRole("button", { name: /^Play/ })).toHaveCount(24);
  await page.getByRole("button", { name: "Close" }).click();

  await switchCoder(page, SECOND.name);
  await openTab(page, "Analyse");
  await expect(figure(page, "Uncertainty labels")).toContainText("n = 12 trials of 1 participant");
  const report = await openReport(page);
  await expect(report.getByText("these are not the study's figures")).toBeVisible();
  await expect(report.getByText(/144 trials|12 participants/)).toHaveCount(0);
});

test("the transitions command breaks a chain at a gap in any spelling @analyses", () => {
  const run = (text: string, ...flags: string[]) => {
    mkdirSync(test.info().outputDir, { recursive: true });
    writeFileSync(test.info().outputPath("a.csv"), text);
    const command = ["dist/cli/cuebook.js", "transitions", test.info().outputPath("a.csv"), ...flags];
    return execFileSync(process.execPath, command, { encoding: "utf8", stdio: "pipe" });
  };
  const table = (gap: string) =>
    [
      "studentid,msoffsetfromstart,affect,behavior",
      ...["A", "a", "B", "A", gap, "B", "B"].map((code, turn) => `S1,${20_000 * turn},${code},on`),
    ].join("\n");
  const rows = JSON.parse(run(table("NA"), "--json"));
  expect(rows[1]).toEqual({
    prev: "A",
    next: "B",
    nL: 1,
    L: 0,
    pL: null,
    pLpermuted: expect.any(Number),
    nLstar: 0,
    Lstar: null,
    pLstar: null,
  });
  for (const gap of ["", "?", "?.", "skipped"]) expect(JSON.parse(run(table(gap), "--json"))).toEqual(rows);
  expect(() => run("student,class,lesson,affect\nS1,7A,1,a\nS1,7B,1,b")).toThrow(/No student has two/);
  expect(() => run(table("NA"), "--max-gap", "5")).toThrow(/No student has two coded observations in a row/);
});
