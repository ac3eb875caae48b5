import type { Page } from "@playwright/test";
import { readTable } from "../src/formats/table";
import { isZip, readZip } from "../src/formats/zip";
import { coderKind, newCoder } from "../src/study/records/coder";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { newTrial, trialKind } from "../src/study/records/trial";
import { downloadFrom, exportBundle, upload, type Upload } from "./support/bundles";
import { finishedLabel } from "./support/double-coded";
import { exportAs, exportTable, importFiles, openExport, reviewImport } from "./support/files";
import { LEAD, seedStudy } from "./support/seed";
import { createStudy, makeStudyKey, openTab, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const PLANTED = /planted/i;
const SECOND = newCoder("BB", "coder");

/** Every file inside, through any depth of zips, with its path. */
async function unpack({ name, buffer }: Pick<Upload, "name" | "buffer">): Promise<Upload[]> {
  const blob = new Blob([new Uint8Array(buffer)]);
  if (!(await isZip(blob))) return [upload(name, buffer)];
  const inside = [...(await readZip(blob))].map(async ([path, packed]) =>
    unpack({ name: path, buffer: Buffer.from(await (await packed.unpack()).arrayBuffer()) }),
  );
  return (await Promise.all(inside)).flat();
}

async function allText(file: Upload) {
  return [file.name, ...(await unpack(file)).flatMap(({ name, buffer }) => [name, buffer.toString()])].join(
    "\n",
  );
}

async function everyFormat(page: Page) {
  const formats = await page
    .getByLabel("Format")
    .getByRole("option")
    .evaluateAll((all) => all.map((each) => each.getAttribute("value")!));
  const texts: string[] = [];
  // WebVTT holds nothing but transcripts.
  for (const format of formats.filter((each) => each !== "webvtt"))
    texts.push(await allText(await exportAs(page, format)));
  return texts;
}

/** The report, and every figure of one page as text. */
async function analysisFiles(page: Page, section: string) {
  await openTab(page, "Analyse", section);
  await expect(page.getByRole("button", { name: "Download report" })).toBeVisible();
  const texts: string[] = [];
  for (const button of await page.getByRole("button", { name: /^Download (report|SVG|CSV)/ }).all())
    texts.push(await allText(await downloadFrom(button)));
  return texts;
}

/** Two children, of whom only P1 may be shown to anyone, each with a trial cut from 2 s into a recording. */
function videoRecords() {
  return [
    coderKind.put(SECOND),
    ...(["public", "private"] as const).flatMap((consent, index) => {
      const child = {
        ...newParticipant(`P${index + 1}`),
        consent,
        attributes: { age: "5", birthdate: "planted" },
      };
      const trial = {
        ...newTrial(child.id, "1", { clip: `clip${index}`, startMs: 2000, endMs: 9000 }),
        attributes: { condition: "=1+1", score: "-2" },
      };
      const marks = { smile: "present", delay: "absent", "head-tilt": "cannot-see" } as const;
      const events = [
        { id: "a", cue: "smile", onsetMs: 0, offsetMs: 1500 },
        { id: "b", cue: "smile", onsetMs: 1000, offsetMs: 7000 },
      ];
      const transcript = [
        {
          id: "c",
          speaker: "adult" as const,
          onsetMs: 100,
          offsetMs: 900,
          text: `Well done, Planted ${consent}`,
        },
      ];
      return [
        participantKind.put(child),
        trialKind.put(trial),
        finishedLabel(LEAD, trial, { marks, events, level: "unclear", note: `Planted ${consent} waves` }),
        finishedLabel(LEAD, trial, {
          pass: "unmuted",
          marks: { "filled-pause": "present" },
          level: "uncertain",
          transcript,
        }),
      ];
    }),
  ];
}

test("a name in a roster, a note, a class or a file name is in no default export @files", async ({
  page,
}) => {
  await createStudy(page, "Classroom observation", "Fractions");
  await importFiles(
    page,
    upload(
      "planted.csv",
      "student,class,time_s,affect,note\nPlanted Name,Ms Planted,20,bored,Planted sighs\n",
    ),
  );
  await openExport(page);
  await expectAccessible(page);
  const classroom = await everyFormat(page);
  expect(classroom).toHaveLength(5);
  for (const text of classroom) expect(text).toMatch(/bored/i);
  for (const text of classroom) expect(text).not.toMatch(PLANTED);
  // With the study's id, names could be tried against the study codes.
  expect(classroom.join()).not.toContain(/study\/(\w+)/.exec(page.url())![1]);

  await page.getByRole("radio", { name: "team only" }).check();
  for (const extra of ["Notes", "Class names", "Names and logins"])
    await page.getByRole("checkbox", { name: extra }).check();
  expect(await allText(await exportAs(page, "csv"))).toMatch(/Ms Planted.*Planted sighs.*Planted Name/s);
  expect(await allText(await exportBundle(page))).not.toMatch(/Planted Name|planted\.csv/);
  for (const text of await analysisFiles(page, "Over time")) {
    expect(text).toMatch(/bored/i);
    expect(text).not.toMatch(PLANTED);
  }

  await seedStudy(page, "video", videoRecords());
  await makeStudyKey(page);
  await importFiles(page, upload("Planted Name 3.csv", "cue,start_s,end_s\nSmile,1,2\n"));
  await openExport(page);
  const video = await everyFormat(page);
  expect(video).toHaveLength(8);
  for (const text of video) expect(text).toMatch(/smile/i);
  for (const text of video) expect(text).not.toMatch(PLANTED);
  expect((await analysisFiles(page, "Labels and cues")).join()).not.toMatch(PLANTED);
});

test("notes and transcripts leave only for those whose consent reaches the audience @files", async ({
  page,
}) => {
  await seedStudy(page, "video", videoRecords());
  await openExport(page);
  for (const extra of ["Notes", "Transcripts"]) await page.getByRole("checkbox", { name: extra }).check();
  await expect(page.getByRole("checkbox", { name: "Names and logins" })).toBeDisabled();
  await expect(page.getByText("The consent of 1 participant does not reach this audience")).toBeVisible();
  for (const format of ["xlsx", "elan", "webvtt"]) {
    const text = await allText(await exportAs(page, format));
    expect(text).toContain("Planted public");
    expect(text).not.toContain("Planted private");
  }
});

test("a coder exports no trial that they have not finished @files", async ({ page }) => {
  await seedStudy(page, "video", videoRecords());
  await switchCoder(page, SECOND.name);
  await openTab(page, "Data", "Export");
  await expect(page.getByText("This leaves out 2 coded trials")).toBeVisible();
  await expect(
    page.getByRole("button", { name: /^(Export|Include them|trials\.csv)$/, disabled: false }),
  ).toHaveCount(0);
});

test("the Psych-DS dataset declares exactly its columns, and formulas stay text @files", async ({ page }) => {
  await seedStudy(page, "video", videoRecords());
  await openExport(page);
  const files = new Map(
    (await unpack(await exportAs(page, "psych-ds"))).map(({ name, buffer }) => [name, buffer.toString()]),
  );
  const data = [...files].filter(([path]) => path.startsWith("data/"));
  const description = JSON.parse(files.get("dataset_description.json")!);
  expect(description).toMatchObject({
    "@type": "Dataset",
    description: expect.stringContaining("Simulated"),
  });
  for (const [path] of data)
    expect(path).toMatch(/^data\/([a-z]+-[a-zA-Z0-9]+)(_[a-z]+-[a-zA-Z0-9]+)*_data\.csv$/);
  const columns = await Promise.all(data.map(async ([, csv]) => (await readTable(csv)).header));
  expect(new Set(description.variableMeasured.map(({ name }: { name: string }) => name))).toEqual(
    new Set(columns.flat()),
  );
  expect(files.get("data/table-trials_data.csv")).toContain(",'=1+1,-2,");
  expect([...files.keys()]).toEqual(
    expect.arrayContaining(["documentation/codebook.csv", "documentation/reliability.csv"]),
  );
  expect(files.get("README.md")).toContain("## Methods");
});

for (const format of ["csv", "elan", "boris", "datavyu", "textgrid"]) {
  test(`labels exported as ${format} come back the same in another study @files`, async ({ page }) => {
    const labelsOf = async () => [await exportTable(page, "trials"), await exportTable(page, "events")];
    await seedStudy(page, "video", videoRecords(), { id: "first" });
    const before = await labelsOf();
    const exported = await exportAs(page, format);
    const zip = format === "boris" ? [] : [...(await readZip(new Blob([new Uint8Array(exported.buffer)])))];
    const inside = zip
      .filter(([path]) => !/dictionary|participants/.test(path))
      .map(async ([path, packed]) =>
        upload(path.split("/").at(-1)!, Buffer.from(await (await packed.unpack()).arrayBuffer())),
      );
    const files = format === "boris" ? [exported] : await Promise.all(inside);

    await seedStudy(
      page,
      "video",
      videoRecords().filter(({ kind }) => kind !== "label"),
      { id: "second" },
    );
    await reviewImport(page, files);
    for (const field of await page.getByRole("group", { name: "Coders" }).getByRole("textbox").all()) {
      await field.fill(LEAD.name);
      await field.press("Enter");
    }
    if (format === "csv")
      await page
        .getByRole("group", { name: "What does empty mean?" })
        .getByRole("combobox")
        .selectOption("not-coded");
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await expect(page.getByText("Imported 4 labels.")).toBeVisible();
    expect(await labelsOf()).toEqual(before);
  });
}
