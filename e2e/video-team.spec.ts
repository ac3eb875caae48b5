import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { trialAdjudicationKind } from "../src/study/records/adjudication";
import { clipKind } from "../src/study/records/clip";
import { coderKind, newCoder } from "../src/study/records/coder";
import { goldAnswerKind } from "../src/study/records/gold";
import { amendmentKind, type Label } from "../src/study/records/label";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { newTrial, trialKind } from "../src/study/records/trial";
import { downloadFrom, exportBundle, importBundle, type Upload } from "./support/bundles";
import { bundleText, submitDialog } from "./support/clips";
import { CODER, finishedLabel } from "./support/numbered-study";
import { codeTrial, startPass } from "./support/passes";
import { seedStudy } from "./support/seed";
import { openTab, pickCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const OTHER = newCoder("CC", "coder");
const CLIP = {
  fingerprint: "clip",
  sizeBytes: 1,
  mimeType: "video/webm",
  durationMs: 9000,
  width: 1,
  height: 1,
  hasAudio: true,
};
const TRIALS = range(16).map((index) => {
  const footage = { clip: CLIP.fingerprint, startMs: index, endMs: index + 1 };
  return { ...newTrial(`p${index % 2}`, String(1 + Math.floor(index / 2)), footage), footage };
});
const BEGUN = TRIALS[0]!;
const onBegun = { trial: BEGUN.id, participant: BEGUN.participant };
const theirLabel = finishedLabel(BEGUN, "muted", OTHER.id, { note: "planted" });

function seedTeam(page: Page) {
  return seedStudy(page, "video", [
    ...[CODER, OTHER].map((coder) => coderKind.put(coder)),
    ...["P0", "P1"].map((code) => participantKind.put(newParticipant(code))),
    clipKind.put(CLIP),
    ...TRIALS.map((trial) => trialKind.put(trial)),
    theirLabel,
    amendmentKind.put(theirLabel.body as Label),
    finishedLabel(BEGUN, "muted"),
    trialAdjudicationKind.put({ ...onBegun, decisions: [], note: "planted", detailsFrom: null }),
    goldAnswerKind.put({ ...onBegun, set: "set", marks: {}, level: "planted" }),
  ]);
}

async function revisionsIn(bundle: Upload) {
  return (await bundleText(bundle)).split("\n").map((line) => JSON.parse(line));
}

async function assign(page: Page, coders: Record<string, boolean>) {
  await openTab(page, "Set up", "Coders");
  await page.getByRole("button", { name: /^Assign (trials|again)/ }).click();
  for (const [name, isOn] of Object.entries(coders))
    await page.getByRole("checkbox", { name }).setChecked(isOn);
  await page.getByLabel("Seed").fill("1");
  await submitDialog(page, "Assign");
}

test("a work package holds a coder's assignment and nobody else's labels @video", async ({
  page,
  openProfile,
}) => {
  await seedTeam(page);
  await assign(page, { AA: false });
  await expect(page.getByRole("region", { name: "Assignment" })).toContainText(
    "16 trials, of which 4 (25%) have a second coder",
  );
  const row = page.getByRole("table", { name: "Assignment" }).getByRole("row", { name: "BB" });
  await expect(row).toContainText(/0 of (9|10|11)/);
  const count = Number((await row.innerText()).match(/0 of (\d+)/)![1]);
  const workPackage = await downloadFrom(row.getByRole("button", { name: "Work package" }));
  await expect(row.getByRole("button", { name: "Mark as returned" })).toBeVisible();
  await expectAccessible(page);

  const revisions = await revisionsIn(workPackage);
  expect(JSON.stringify(revisions)).not.toContain("planted");
  expect(revisions.filter(({ kind }) => kind === "label").map(({ body }) => body.coder)).toEqual([CODER.id]);
  expect(revisions.filter(({ kind }) => kind === "trial")).toHaveLength(count);

  await assign(page, { AA: true });
  await expect(row).toContainText(`0 of ${count}`);

  const laptop = await openProfile();
  await importBundle(laptop, workPackage);
  await laptop.getByRole("link", { name: "Test study" }).click();
  await pickCoder(laptop, "BB");
  await expect(laptop.getByRole("region", { name: "Muted pass", exact: true })).toContainText(
    `1 of ${count}`,
  );
  await openTab(laptop, "Set up", "Videos");
  await expect(laptop.getByText("1 video is not on this device.")).toBeVisible();
});

test("a trial that moves to another participant takes its labels and coders along @video", async ({
  page,
}) => {
  await seedTeam(page);
  await assign(page, {});
  await openTab(page, "Set up", "Trials");
  await page.getByRole("gridcell", { name: "P0, trial 1: In progress" }).click();
  const coders = await page.getByText(/^Assigned to/).innerText();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("alert")).toContainText("Someone has coded this trial");
  await page.getByRole("button", { name: "Move or rename" }).click();
  await page.getByRole("dialog").getByLabel("Participant", { exact: true }).fill("P2");
  await submitDialog(page, "Move");
  await page.getByRole("gridcell", { name: "P2, trial 1: In progress" }).click();
  await expect(page.getByText(coders)).toBeVisible();
  await page.keyboard.press("Escape");

  const edits = (await revisionsIn(await exportBundle(page))).filter(
    ({ body, parents }) => body.trial === BEGUN.id && parents.length > 0,
  );
  expect(edits.map(({ kind, participant, body }) => [kind, participant, body.participant])).toEqual(
    ["amendment", "gold-answer", "label", "label", "trial-adjudication"].map((kind) => [kind, "p2", "p2"]),
  );
});

test("the demo can be coded at once, and later visits make no copies and mend lost clips @video", async ({
  page,
}) => {
  const visit = async () => {
    await page.goto("./");
    await page.getByRole("link", { name: "Try the video demo" }).click();
    await expect(page.getByRole("region", { name: "Muted pass", exact: true })).toContainText("of 9", {
      timeout: 60_000,
    });
  };
  await visit();
  await startPass(page, "muted");
  await codeTrial(page, { cues: ["Smile"], level: "Unclear" });
  await visit();
  await openTab(page, "Set up", "Videos");
  await page.getByRole("button", { name: "Delete the copies" }).click();
  await submitDialog(page, "Delete the copies");
  await expect(page.getByText("9 videos are not on this device.")).toBeVisible();

  await visit();
  await expect(page.getByRole("region", { name: "Muted pass", exact: true })).toContainText("1 of 9");
  await startPass(page, "unmuted");
  await codeTrial(page, { level: "Unclear" });
  await visit();
  await openTab(page, "Set up", "Videos");
  await expect(page.getByText(/^9 videos copied/)).toBeVisible();
  await expect(page.getByText(/not on this device|cannot be coded yet/)).toBeHidden();
  await openTab(page, "Agreement");
  await expect(page.getByRole("main")).toContainText("Simulated A");
  await page.goto("./");
  await expect(page.getByRole("link", { name: "Video annotation, simulated" })).toHaveCount(1);
});
