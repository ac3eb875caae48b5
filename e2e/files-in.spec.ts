import type { Page } from "@playwright/test";
import { upload } from "./support/bundles";
import { exportTable, importFiles, reviewImport } from "./support/files";
import { createStudy, openTab } from "./support/study";
import { expect, expectAccessible, sharedFile, test } from "./support/test";

const answer = (page: Page, group: string, word: string) =>
  page.getByRole("group", { name: group }).getByLabel(word, { exact: true });

test("a table of observations is mapped, imported without its bad rows, and adds nothing twice @files", async ({
  page,
}) => {
  await createStudy(page, "Classroom observation", "Fractions");
  const table = upload(
    "lesson.csv",
    [
      "Autumn term",
      "",
      "Student;Observer;Date;Time (s);Affect;Behavior",
      "007;BB;14.03.2024;20,5;FLO;ON TASK",
      "Planted Name;BB;14.03.2024;40;CON;$",
      "012;BB;14.03.2024;soon;FLO;$",
      "012;BB;14.03.2024;80;?;wandering",
      "",
    ].join("\n"),
  );
  await reviewImport(page, table);
  await expect(page.getByText("Line 6: “soon” is not a number.")).toBeVisible();
  await expect(answer(page, "Codes of “Affect”", "FLO")).toHaveValue("engaged-concentration");
  await expect(answer(page, "Codes of “Affect”", "CON")).toHaveValue("new");
  await answer(page, "Codes of “Affect”", "CON").selectOption("Confused");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import without the unusable parts" }).click();
  await expect(
    page.getByText("Imported 3 observations, 1 lesson, 1 coder and 3 participants."),
  ).toBeVisible();

  const rows = await exportTable(page, "observations");
  expect(rows.map((row) => [row.coder, row.affect, row.behaviour, row.onset_ms])).toEqual([
    ["BB", "Engaged concentration", "On task", "20500"],
    ["BB", "Confused", "Gaming the system", "40000"],
    ["BB", "?", "wandering", "80000"],
  ]);
  expect(rows.map((row) => row.participant)).toEqual(["007", expect.stringMatching(/^\w{4}-\w{4}$/), "012"]);

  await reviewImport(page, { ...table, name: "renamed.csv" });
  await answer(page, "Codes of “Affect”", "CON").selectOption("Confused");
  await expect(page.getByText("There is nothing to add. The study already holds 3 records")).toBeVisible();
});

test("empty cells of a trial-by-cue table wait for the user to say what they mean @files", async ({
  page,
}) => {
  await createStudy(page, "Video annotation", "Dots");
  await reviewImport(
    page,
    upload(
      "cues.csv",
      "child,trial,coder,Smile,Delay,Yawn,Uncertainty\nP1,1,AA,1,,,2\nP1,2,AA,,NA,x,0\nP2,1,AA,,1,,1\n",
    ),
  );
  await expect(page.getByText("1 question above needs your answer first.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
  await page
    .getByRole("group", { name: "What does empty mean?" })
    .getByRole("combobox")
    .selectOption("absent");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText("Imported 3 labels, 3 trials, 1 cue and 2 participants.")).toBeVisible();

  const rows = await exportTable(page, "trials");
  expect(rows.map((row) => [row.smile, row.delay, row.yawn, row.head_tilt, row.uncertainty])).toEqual([
    ["present", "absent", "absent", "", "Uncertain"],
    ["absent", "", "present", "", "Not uncertain"],
    ["absent", "present", "absent", "", "Unclear"],
  ]);
});

test("a HART scheme gives the study the code lists that the user picks @files", async ({ page }) => {
  await createStudy(page, "Classroom observation", "Fractions");
  const list = (id: string, ...codes: string[]) =>
    `<codelist id="${id}">${codes.map((code) => `<item id="${code}"/>`).join("")}</codelist>`;
  await reviewImport(
    page,
    upload(
      "schemes.xml",
      `<hart><category id="affect">${list("A", "BORED", "EUREKA", "?")}${list("B", "CALM")}</category></hart>`,
    ),
  );
  await answer(page, "Code list for “affect”", "affect").selectOption("A");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByText("Imported 1 scheme version.")).toBeVisible();
  await reviewImport(page, upload("one.csv", "student,affect\n1,eureka"));
  await expect(answer(page, "Codes of “affect”", "eureka").getByRole("option")).toHaveText([
    /Bored/,
    /EUREKA/,
    /\?/,
    /new/,
    /Leave/,
  ]);
});

test("files that cannot be read are named with their causes @files", async ({ page }) => {
  await createStudy(page, "Video annotation", "Dots");
  await reviewImport(page, [
    upload("cut.eaf", "<ANNOTATION_DOCUMENT><TIER>"),
    upload("times.csv", "cue,start,end\nSmile,1,2"),
  ]);
  await expect(page.getByRole("alert")).toContainText(
    /cut.eaf: The XML is damaged.*times.csv: .*seconds or milliseconds/,
  );
  await page.getByLabel("Times are in").selectOption("s");
  await expect(page.getByText("This adds 1 label, 1 trial, 1 coder and 1 participant")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await openTab(page, "Data", "Export");
  await expect(page.getByRole("heading", { name: "Nothing to export yet" })).toBeVisible();
});

test("other tools' real files import through the screen @files", async ({ page }) => {
  await createStudy(page, "Classroom observation", "Logs");
  await importFiles(page, sharedFile("data/hart/Example_P3_03142019090501.txt"));
  expect(
    (await exportTable(page, "observations")).map((row) => [
      row.participant,
      row.affect,
      row.outcome,
      row.shown_at,
    ]),
  ).toEqual([
    ["007", "Confused", "coded", "2019-03-14T09:05:11.541-04:00"],
    ["012", "", "skipped", "2019-03-14T09:05:14.170-04:00"],
    ["031", "Bored", "coded", "2019-03-14T09:05:32.430-04:00"],
    ["007", "?", "coded", "2019-03-14T09:05:50.122-04:00"],
  ]);

  await createStudy(page, "Video annotation", "Tools");
  const files = [
    "boris/project.boris",
    "datavyu/sample.opf",
    "elan/three-tiers.eaf",
    "textgrid/long-utf16.TextGrid",
    "subtitles/sample.srt",
  ];
  await importFiles(
    page,
    files.map((file) => sharedFile(`data/${file}`)),
    "not-coded",
  );
  const events = await exportTable(page, "events");
  expect(events.filter((row) => row.cue === "BabyObject: cup,banana")).toHaveLength(5);
  expect(events.filter((row) => row.cue === "q").map((row) => row.onset_ms)).toEqual([
    "8475",
    "12350",
    "15650",
  ]);
});
