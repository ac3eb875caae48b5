import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { PAPER_SIZE, simulatedFeatures } from "../scripts/simulated-features";
import { readBundle } from "../src/formats/bundle";
import { readTable } from "../src/formats/table";
import { classroomDemo } from "../src/study/classroom/classroom-demo";
import type { Observation } from "../src/study/records/observation";
import { chooseFiles, downloadFrom, exportBundle, importBundle, upload } from "./support/bundles";
import { compare, importTable, meanAucs, tickModels } from "./support/detectors";
import { seedStudy } from "./support/seed";
import { makeStudyKey, openTab, pickCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const SMALL = {
  ...PAPER_SIZE,
  rows: 120,
  students: 6,
  posture: 4,
  log: 4,
  shares: { engaged: 0.6, bored: 0.37, anxious: 0.03 },
  seed: 1,
};
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

async function cuebook(
  table: string | Buffer,
  flags: string,
): Promise<{ status: unknown; out: string; err: string }> {
  await mkdir(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath("table.csv");
  await writeFile(file, table);
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      ["dist/cli/cuebook.js", "detectors", file, ...flags.split(" ")],
      (error, out, err) => resolve({ status: error?.code ?? 0, out, err }),
    );
  });
}

test("the demo goes from logs and posture to a detector, and the command agrees with the screen @detectors @path", async ({
  page,
}) => {
  await page.goto("./#/demo/classroom");
  await openTab(page, "Models");
  await expect(page.getByText(/with 10 interaction features and 126 posture features/)).toBeVisible();
  await expect(page.getByRole("img", { name: /observations of \d+ students/ })).toBeVisible();
  await expect(button(page, "Use this offset")).toBeHidden();
  await expectAccessible(page);
  const table = await downloadFrom(button(page, "Export with folds"));

  await tickModels(page, ["Cross-stitch, weighted"]);
  await button(page, "Compare").click();
  await button(page, "Cancel").click();
  await tickModels(page, ["Elastic net"]);
  await compare(page);
  const onScreen = (await meanAucs(page))["Elastic net"]!;
  expect(onScreen).toBeGreaterThan(0.6);
  await expect(page.getByText(/^Surprised is left out/)).toBeVisible();
  await expect(
    page.getByRole("img", { name: /^AUC for Bored: Only interaction.*Only posture.*Fused/ }),
  ).toBeVisible();
  await expectAccessible(page);
  const flags =
    "--student participant --labels engaged_concentration,confused,bored,frustrated,surprised,anxious";
  const { out } = await cuebook(table.buffer, `${flags} --time time --models elastic-net --json`);
  expect(JSON.parse(out).models["elastic-net"].meanAuc).toBeCloseTo(onScreen, 3);

  await openTab(page, "Models", "Detectors");
  await page.getByLabel("Model", { exact: true }).selectOption("Elastic net");
  await button(page, "Fit and save").click();
  await button(page, "Apply").click();
  const predictions = await readTable(
    (await downloadFrom(button(page, /^Export [\d,]+ predictions/))).buffer.toString(),
  );
  expect(predictions.header).toEqual(
    expect.arrayContaining(["participant", "window_end", "bored", "simulated"]),
  );
  expect(predictions.rows.length).toBeGreaterThan(5000);
  await expectAccessible(page);
});

test("a log is matched, put on the right clock and joined, and no file that leaves names anybody @detectors", async ({
  page,
  openProfile,
}) => {
  const demo = classroomDemo(1).filter(({ kind }) => kind !== "study" && kind !== "identity");
  await seedStudy(page, "classroom", demo);
  const coded = demo.flatMap(({ kind, body }) =>
    kind === "observation" && (body as Observation).tapped.affect ? (body as Observation) : [],
  );
  const [first] = coded;
  const login = (id: string) => (id === first!.participant ? "zebedee99" : id.toUpperCase());
  const lines = coded.flatMap(({ participant, codes, tapped }) => {
    const local = new Date(tapped.affect!.wallMs - 5 * 3_600_000 - 3000).toISOString().slice(0, 19);
    return `${login(participant)}\t${local}\t${codes.affect === "bored" ? "skip" : "answer"}`;
  });
  const log = ["Username\tTime\tEvent", ...lines.reverse(), "stranger7\t2025-03-04 04:00:00\tskip"].join(
    "\n",
  );
  await openTab(page, "Models");
  await chooseFiles(button(page, "Choose a file"), upload("zebedee.tsv", log));
  await button(page, "Match students").click();
  const students = new Set(coded.map(({ participant }) => participant)).size;
  await expect(page.getByText(`${students - 1} of ${students + 1} ids matched`)).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Student for zebedee99").selectOption(first!.participant);
  await button(page, "Import").click();
  await expect(page.getByText(/fits the observations best with an offset of \+5 h\./)).toBeVisible();
  await button(page, "Use this offset").click();
  await expect(page.getByText(/with 3 interaction features\./)).toBeVisible();

  const frames = range(0, 2700, 0.25).map((second) => `${second},0,0.2,${1 + Math.sin(second) / 10}`);
  await chooseFiles(
    button(page, "Choose files"),
    upload("zebedee99.csv", ["time,head_x,head_y,head_z", ...frames].join("\n")),
  );
  await button(page, "Import").click();
  await expect(page.getByRole("alert")).toContainText("the first frame's time for zebedee99.csv");
  await page.getByLabel("First frame of").fill("2025-03-04 09:00:00");
  await button(page, "Import").click();
  await expect(page.getByText(/1 recording of 1 student, covering [1-9]\d? observations/)).toBeVisible();
  const table = await downloadFrom(button(page, "Export with folds"));
  await page.getByLabel("Export for").selectOption("public");
  await button(page, "Export with folds").click();
  await expect(page.getByRole("alert")).toContainText("No student's consent covers");

  await openTab(page, "Models", "Detectors");
  await page.getByLabel("Model", { exact: true }).selectOption("Random forest");
  await button(page, "Fit and save").click();
  const detector = await downloadFrom(button(page, "Export detector"));
  await button(page, "Apply").click();
  const predictions = await downloadFrom(button(page, /^Export [\d,]+ predictions/));
  const bundle = await exportBundle(page);
  const revisions = (await readBundle(new Blob([new Uint8Array(bundle.buffer)]))).lines.join();
  for (const text of [revisions, ...[table, detector, predictions].map(({ buffer }) => buffer.toString())])
    expect(text).not.toMatch(/zebedee|stranger|Class 7[A-D],/i);
  expect(detector.buffer.toString().toLowerCase()).not.toContain(first!.participant);

  const other = await openProfile();
  await importBundle(other, bundle, page.url().split("#")[0]);
  await other.getByRole("link", { name: /^Test study/ }).click();
  await pickCoder(other, "AA");
  await openTab(other, "Models");
  expect((await downloadFrom(button(other, "Export with folds"))).buffer.toString()).toBe(
    table.buffer.toString(),
  );
  await button(other, "Change window").click();
  await other.getByLabel("Lag in seconds").fill("3");
  await button(other, "Save").click();
  await expect(other.getByText(/1 recording whose streams are not on this device/)).toBeVisible();
});

test("a ready-made table gives multi-task results only where it has sequences @detectors", async ({
  page,
}) => {
  await seedStudy(page, "classroom", []);
  await makeStudyKey(page);
  await openTab(page, "Models", "Compare models");
  await expect(page.getByRole("link", { name: "Add inputs" })).toBeVisible();
  const csv = simulatedFeatures(SMALL);
  await importTable(page, csv.replace("time", "other"));
  await openTab(page, "Models", "Compare models");
  await expect(page.getByRole("checkbox", { name: "Cross-stitch, weighted" })).toBeDisabled();
  await expect(page.getByText(/need each student's observations in sequence/)).toBeVisible();

  await importTable(page, csv);
  await expect(page.getByText(/with 4 posture features and 4 interaction features\./)).toBeVisible();
  await tickModels(page, ["Cross-stitch, weighted"]);
  await page.getByRole("checkbox", { name: "Also try each modality alone" }).uncheck();
  await compare(page);
  await expect(page.getByRole("table", { name: "Learned task weights" }).getByRole("row")).toHaveCount(3);
  await expect(page.getByRole("table", { name: "Cross-stitch values" })).toContainText("bored");
  await page.reload();
  expect((await meanAucs(page))["Cross-stitch, weighted"]).toBeGreaterThan(0.7);
});

test("the detectors command prints its fixed keys, and one line for each failure @detectors", async () => {
  const csv = simulatedFeatures(SMALL);
  const { out, err } = await cuebook(
    csv,
    "--student student --labels engaged,bored,anxious --ignore time --group class --json",
  );
  const { meanAuc, auc } = JSON.parse(out).models.recommended;
  expect(meanAuc).toBeGreaterThan(0.7);
  expect(meanAuc).toBeCloseTo((auc.engaged + auc.bored) / 2, 9);
  expect(err).toMatch(/^Note: anxious is left out/);
  for (const [flags, cause] of [
    ["--student pupil --labels bored", 'no column "pupil"'],
    ["--student student --labels bored --models forest-multi", "in sequence"],
    ["--student class --labels bored", "at least 5 students"],
  ] as const) {
    const failed = await cuebook(csv, flags);
    expect(failed).toMatchObject({ status: 1, out: "", err: expect.stringMatching(/^cuebook: .*\n$/) });
    expect(failed.err).toContain(cause);
  }
});
