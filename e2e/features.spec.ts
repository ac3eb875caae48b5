import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { max, median, min } from "d3-array";
import type { ConversionVideoOptions } from "mediabunny";
import { valueOrNull } from "../src/stats/estimate";
import { rocAuc } from "../src/stats/roc-auc";
import { drawnClips } from "./support/drawn-clips";
import { extractFeatures, loadClipTools, modelStudy, type StudyClip } from "./support/model-study";
import { expect, sharedFile, test } from "./support/test";

/** Extracts the clips through the screen. By trial name: its row of results, and its cached measures. */
async function extract(page: Page, clips: Omit<StudyClip, "child">[]) {
  const trials = await modelStudy(
    page,
    clips.map((clip) => ({ ...clip, child: "P1" })),
  );
  const rows = await extractFeatures(page);
  const cached = await (await loadClipTools(page)).evaluate(({ cachedMeasures }) => cachedMeasures());
  return {
    results: Object.fromEntries(rows.map(([, name, ...result]) => [name!, result])),
    measures: Object.fromEntries(trials.map(({ name, footage }) => [name, cached[footage!.clip]!])),
  };
}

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
  const { measures } = await extract(page, [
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
  expect(Object.values(measures).flatMap(Object.values).flat().every(Number.isFinite)).toBe(true);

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
  const { results, measures } = await extract(page, [
    { name: "1 first", buffer: tilt!.buffer, feedbackMs },
    { name: "2 ends with a hand on the face", buffer: hand!.buffer, feedbackMs },
    { name: "3 again", buffer: tilt!.buffer, feedbackMs },
    { name: "4 from a phone", buffer: await converted(page, sideways, { rotate: 90 }), feedbackMs },
    {
      name: "5 wall",
      buffer: await converted(page, hand!.buffer, { crop: { left: 0, top: 0, width: 96, height: 200 } }),
      feedbackMs,
    },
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
  expect(results["1 first"]).toEqual(["12", "100%", "0%", "None", "Extracted"]);
  expect(measures["1 first"]).not.toHaveProperty("energyDb");
  expect(measures["4 from a phone"]!.headRoll).toEqual(
    measures["1 first"]!.headRoll!.map((roll) => expect.closeTo(roll, -0.7)),
  );
  expect(results["8 far away"]).toEqual(results["1 first"]);
  expect(results["5 wall"]).toEqual(["12", "0%", "0%", "Measured", "No face was found."]);
  expect(measures["5 wall"]!.mouthWidth).toEqual([]);
  expect(results["6 elsewhere"]!.at(-1)).toMatch(/not on this device/);
  expect(results["7 instant"]!.at(-1)).toMatch(/feedback time is at its very start/);
  await expect(page.getByText("3 clips need a look")).toBeVisible();
  await expect(page.getByText("1 trial has no feedback time")).toBeVisible();
});

test("Cancel keeps the finished clips, and models that do not load say so @features", async ({ page }) => {
  await page.goto("./");
  const [clip] = await drawnClips(page, [{ name: "", character: 1, seed: 1, cues: ["delay"] }]);
  const names = ["1", "2", "3", "4", "5", "6"];
  await modelStudy(
    page,
    names.map((name) => ({ ...clip!, child: "P1", name, ...(name === "1" && { feedbackMs: 200 }) })),
  );
  const start = page.getByRole("button", { name: "Extract features" });
  for (const file of [
    "face_mesh.js",
    "face_mesh_solution_packed_assets.data",
    "hands_solution_simd_wasm_bin.wasm",
    "hand_landmark_full.tflite",
  ]) {
    await page.context().route(`**/${file}`, (route) => route.abort());
    await start.click();
    await expect(page.getByRole("alert")).toContainText("models did not load");
    await page.context().unrouteAll();
  }

  await start.click();
  await expect(page.getByText(/^[1-5] of 6 trials extracted/)).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(start).toBeEnabled();
  await expect.poll(() => page.workers().length).toBe(0);
  await page.reload();
  await expect(page.getByText(/^[1-5] of 6 trials extracted/)).toBeVisible();
});

test("on real footage, smile, hand on face and head tilt stand out from the other frames @features", async ({
  page,
}) => {
  const buffer = readFileSync(sharedFile("data/footage/expressions.mp4"));
  await page.goto("./");
  const { measures } = await extract(page, [{ name: "real", buffer }]);
  const auc = (name: string, ...spansSeconds: [number, number][]) => {
    const frames = measures.real![name]!.map((value, step) => ({
      score: Math.abs(value),
      isPositive: spansSeconds.some(([from, to]) => step >= from * 10 && step <= to * 10),
    }));
    return valueOrNull(rocAuc(frames));
  };
  expect(measures.real!.mouthWidth).toHaveLength(197);
  expect(auc("mouthWidth", [12.5, 19.6])).toBeGreaterThan(0.9);
  expect(auc("handOverFace", [2.5, 9.5])).toBeGreaterThan(0.9);
  expect(auc("headRoll", [17, 18], [19, 19.6])).toBeGreaterThan(0.9);
});
