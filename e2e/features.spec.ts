import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { max, median, min } from "d3-array";
import type { ConversionVideoOptions } from "mediabunny";
import which from "which";
import { AUDIO_MEASURES } from "../src/features/measure-names";
import { drawnClips } from "./support/drawn-clips";
import {
  cueAucs,
  extractClips,
  filmed,
  hasContact,
  pitchErrors,
  SPEAKERS,
  TIMED_CLIPS,
} from "./support/footage";
import { loadClipTools, modelStudy, tableCells } from "./support/model-study";
import { expect, expectAccessible, sharedFile, test } from "./support/test";

async function converted(page: Page, buffer: Buffer, options: ConversionVideoOptions) {
  const tools = await loadClipTools(page);
  const bytes = await tools.evaluate(({ convertClip }, args) => convertClip(...args), [
    buffer.toString("base64"),
    options,
  ] as const);
  return Buffer.from(bytes, "base64");
}

test("each cue moves its own measure, and the feedback is never heard @features", async ({ page }) => {
  await page.goto("./");
  const shown = [
    ["eyebrow-raise", "look-away"],
    ["eyebrow-scrunch", "look-to-adult"],
    ["smile", "head-tilt", "filled-pause"],
    ["hand-on-face"],
  ];
  const clips = await drawnClips(
    page,
    shown.map((cues, seed) => ({ name: cues[0]!, character: 0, seed, cues })),
  );
  const { measures } = await extractClips(page, [
    ...clips,
    { ...clips[2]!, name: "cut", startMs: 1000, feedbackMs: 500 },
  ]);
  const rise = (clip: string, name: string) => max(measures[clip]![name]!)! - measures[clip]![name]![0]!;
  const fall = (clip: string, name: string) => measures[clip]![name]![0]! - min(measures[clip]![name]!)!;

  expect(rise("eyebrow-raise", "innerBrowHeight")).toBeGreaterThan(0.04);
  expect(rise("eyebrow-raise", "gazeUp")).toBeGreaterThan(0.012);
  expect(fall("eyebrow-scrunch", "innerBrowHeight")).toBeGreaterThan(0.03);
  expect(rise("eyebrow-scrunch", "headYaw") + fall("eyebrow-scrunch", "headYaw")).toBeGreaterThan(10);
  expect(rise("smile", "mouthWidth")).toBeGreaterThan(0.1);
  expect(rise("smile", "mouthCornerLift")).toBeGreaterThan(0.03);
  // The drawn head tilts by 18 degrees.
  expect(Math.abs(max(measures.smile!.headRoll!, Math.abs)! - 18)).toBeLessThan(3);
  expect(rise("hand-on-face", "handOverFace")).toBeGreaterThan(0.2);
  expect(max(measures.smile!.handSeen!)).toBe(0);
  expect(rise("hand-on-face", "mouthWidth")).toBeLessThan(0.1);

  // The "umm" runs from 0.2 to 1 s, and falls from 240 to 221 Hz.
  const { pitchHz, energyDb } = measures.smile!;
  expect(pitchHz!.flatMap((hz, step) => (hz > 0 ? [step] : []))).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
  expect(Math.abs(median(pitchHz!.filter(Boolean))! - 230)).toBeLessThan(3);
  expect(energyDb).toHaveLength(clips[2]!.feedbackMs / 100);
  expect(max(measures["hand-on-face"]!.energyDb!)).toBeLessThan(-80);
  expect(measures.smile!.secondsToSpeech!.at(-1)).toBeCloseTo(0.2);
  const silent = measures["hand-on-face"]!;
  expect(AUDIO_MEASURES.flatMap((name) => silent[name]!).every(Number.isFinite)).toBe(true);

  // A trial cut from a longer clip is measured from its own start.
  expect(measures.cut!.pitchHz).toEqual([0, 0, 0, 0, 0]);
  expect(measures.cut!.headRoll).toEqual(
    measures.smile!.headRoll!.slice(10, 15).map((roll) => expect.closeTo(roll, -0.7)),
  );
});

test("odd clips each get their own result, and no clip affects the next @features", async ({ page }) => {
  await page.goto("./");
  const [tilt, hand] = await drawnClips(page, [
    { name: "", character: 1, seed: 1, cues: ["head-tilt"], sound: "none" },
    { name: "", character: 2, seed: 2, cues: ["hand-on-face", "head-tilt"] },
  ]);
  const sideways = await converted(page, tilt!.buffer, { rotate: 270, allowRotationMetadata: false });
  const feedbackMs = 1200;
  const { results, measures } = await extractClips(page, [
    { name: "1 first", buffer: tilt!.buffer, feedbackMs },
    { name: "2 ends with a hand on the face", buffer: hand!.buffer, feedbackMs },
    { name: "3 again", buffer: tilt!.buffer, feedbackMs },
    { name: "4 from a phone", buffer: await converted(page, sideways, { rotate: 90 }), feedbackMs },
    {
      name: "5 wall",
      buffer: await converted(page, hand!.buffer, { crop: { left: 0, top: 0, width: 96, height: 200 } }),
      feedbackMs,
    },
    { name: "9 on its side", buffer: sideways, feedbackMs },
    { name: "6 elsewhere", buffer: hand!.buffer, isMissing: true },
    { name: "7 instant", buffer: hand!.buffer, feedbackMs: 0 },
    {
      name: "8 far away",
      buffer: await converted(page, tilt!.buffer, { width: 1280, height: 200, fit: "contain" }),
      feedbackMs,
    },
  ]);

  expect(measures["2 ends with a hand on the face"]!.handSeen!.at(-1)).toBe(1);
  expect(measures["3 again"]).toEqual(measures["1 first"]);
  expect(results["1 first"]).toEqual(["12", "1", "None", "Extracted"]);
  expect(measures["1 first"]).not.toHaveProperty("energyDb");
  const rolls = measures["1 first"]!.headRoll!.map((roll) => expect.closeTo(roll, -0.7));
  expect(measures["4 from a phone"]!.headRoll).toEqual(rolls);
  expect(measures["9 on its side"]!.headRoll).toEqual(rolls);
  expect(results["8 far away"]).toEqual(results["1 first"]);
  expect(results["5 wall"]).toEqual(["12", "0", "Measured", "No face found"]);
  expect(measures["5 wall"]!.mouthWidth).toEqual(Array(12).fill(NaN));
  expect(results["6 elsewhere"]!.at(-1)).toMatch(/not on this device/);
  expect(results["7 instant"]!.at(-1)).toMatch(/feedback time is at its very start/);
  await expect(page.getByText("2 clips could not be measured")).toBeVisible();
  await expect(page.getByText("1 trial has no feedback time")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Tracking quality" }).click();
  await expect(page.getByText("Hidden to keep your coding blind")).toBeVisible();
  await expect(page.getByRole("table")).toBeHidden();
  await page.getByRole("button", { name: "Look anyway" }).click();
  const [worst, ...others] = await tableCells(page, "Badly tracked clips");
  expect(worst).toEqual(["P1", "5 wall", "0%", "0%", "", "No face was found.", "View"]);
  expect(others.map(([, name]) => name)).not.toContain("1 first");
  await expectAccessible(page);
});

test("with an adult in the picture, the chosen face is followed and nobody stands in for it @features", async ({
  page,
}) => {
  await page.goto("./");
  const clips = await drawnClips(page, [
    { name: "", character: 1, seed: 1, cues: ["head-tilt"], sound: "none" },
    { name: "", character: 2, seed: 2, cues: [], sound: "none" },
  ]);
  const buffer = await filmed(
    page,
    clips.map((clip) => clip.buffer),
    {
      width: 640,
      height: 360,
      shots: [
        { clip: 0, fromMs: 0, toMs: 1500, at: [0.25, 0.4], scale: 0.7 },
        { clip: 1, fromMs: 0, toMs: 1000, at: [0.75, 0.62], scale: 0.7 },
      ],
    },
  );
  const { results, measures } = await extractClips(page, [{ name: "1", buffer }]);
  const framesSeen = (values: number[]) => values.filter(Number.isFinite).length;
  expect(results["1"]).toEqual(["15", "2", "None", "Check the face"]);
  expect(framesSeen(measures["1"]!.headRoll!)).toBe(10);

  await page.getByRole("button", { name: "Choose face in P1, trial 1" }).click();
  await expect(page.getByRole("radio", { name: "Face 2" })).toBeChecked();
  await page.getByRole("radio", { name: "Face 1" }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Follow this face" }).click();
  await expect(page.getByRole("cell", { name: "Extracted" })).toBeVisible({ timeout: 100_000 });
  const cached = await (await loadClipTools(page)).evaluate(({ cachedMeasures }) => cachedMeasures());
  expect(Object.values(cached).map(({ headRoll }) => framesSeen(headRoll!))).toEqual([15]);

  await page.getByRole("button", { name: "View P1, trial 1" }).click();
  const [traces, landmarks] = [
    page.getByRole("list", { name: "Traces" }),
    page.getByRole("img", { name: "Video" }).locator("path"),
  ];
  await expect(page.getByText("Hidden to keep your coding blind")).toBeVisible();
  await expect(traces).toBeHidden();
  await page.getByRole("button", { name: "Look anyway" }).click();
  await expect(landmarks).toBeVisible();
  const [picture, drawn] = [
    await page.getByRole("img", { name: "Video" }).boundingBox(),
    await landmarks.boundingBox(),
  ];
  expect(drawn!.x + drawn!.width).toBeLessThan(picture!.x + picture!.width / 2);
  const roll = traces.getByRole("listitem").filter({ hasText: "headRoll" });
  const atStart = await roll.textContent();
  await roll.locator("svg").click({ position: { x: 700, y: 10 } });
  await expect(roll).not.toHaveText(atStart!);
  await expectAccessible(page);
});

test("models that do not load say so @features", async ({ page, context }) => {
  await page.goto("./");
  const [clip] = await drawnClips(page, [{ name: "", character: 1, seed: 1, cues: ["delay"] }]);
  await modelStudy(page, [{ ...clip!, child: "P1", name: "1" }]);
  await page.getByRole("link", { name: "Features", exact: true }).click();
  const start = page.getByRole("button", { name: "Extract features" });
  for (const file of ["face_mesh.js", "face_mesh_solution_packed_assets.data", "pose_landmark_lite.tflite"]) {
    await context.route(`**/${file}`, (route) => route.abort());
    await start.click();
    await expect(page.getByRole("alert")).toContainText("models did not load", { timeout: 60_000 });
    await context.unrouteAll();
  }
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the queue pauses, resumes, carries on after a reload, and works offline @features", async ({
    page,
    context,
  }) => {
    await page.goto("./");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const [clip] = await drawnClips(page, [{ name: "", character: 1, seed: 1, cues: ["delay"] }]);
    const names = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
    await modelStudy(
      page,
      names.map((name) => ({ ...clip!, child: "P1", name, feedbackMs: name === "1" ? 200 : 1000 })),
    );
    await page.getByRole("link", { name: "Features", exact: true }).click();
    const start = page.getByRole("button", { name: "Extract features" });
    await start.click();
    const partly = page.getByText(/^[1-8] of 9 trials extracted/);
    await partly.waitFor({ timeout: 100_000 });
    await page.getByRole("button", { name: "Pause" }).click();
    const resume = page.getByRole("button", { name: "Resume" });
    await expect(resume).toBeVisible();
    await expect.poll(() => page.workers().length).toBe(0);
    await page.reload();
    await expect(partly).toBeVisible();

    await resume.click();
    await expect.poll(() => page.workers().length).toBeGreaterThan(0);
    await context.setOffline(true);
    await page.reload();
    await expect(page.getByText("9 of 9 trials extracted")).toBeVisible({ timeout: 100_000 });
  });
});

test("on real footage, the cues stand out, contact is told apart, and pitch is Praat's @features", async ({
  page,
}) => {
  const names = [
    ...TIMED_CLIPS,
    "sign-eat.mkv",
    "sign-no.mkv",
    ...SPEAKERS.slice(0, 2).map((each) => `speech-${each}.mp4`),
  ];
  const clips = names.map((name) => ({ name, buffer: readFileSync(sharedFile(`data/footage/${name}`)) }));
  await page.goto("./");
  const { measures } = await extractClips(page, clips);
  const aucs = cueAucs(TIMED_CLIPS.map((name) => measures[name]!));
  for (const [cue, auc] of Object.entries(aucs)) expect(auc, cue).toBeGreaterThan(0.9);
  expect(hasContact(measures["sign-eat.mkv"]!)).toBe(true);
  // This signer's shirt has a face printed on it.
  expect(hasContact(measures["sign-no.mkv"]!)).toBe(false);
  expect(min(measures["sign-no.mkv"]!.shouldersSeen!)).toBe(1);

  test.skip(!which.sync("praat", { nothrow: true }), "Praat is not installed.");
  for (const { name, buffer } of clips.slice(-2)) {
    const errors = await pitchErrors(page, buffer, measures[name]!.pitchHz!);
    expect(errors.length).toBeGreaterThan(5);
    expect(median(errors)).toBeLessThan(0.02);
  }
});
