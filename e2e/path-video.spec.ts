import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { range, sum } from "d3-array";
import { newTrial } from "../src/study/records/trial";
import { fingerprintOf } from "../src/study/video/fingerprint";
import { chooseFiles, exportBundle, importBundle, upload, type Upload } from "./support/bundles";
import { assignByPattern, relinkClips, uploadClips } from "./support/clips";
import { drawnClips } from "./support/drawn-clips";
import { exportTable } from "./support/files";
import { extractFeatures, loadClipTools, shownProbabilities, tableCells } from "./support/model-study";
import { codePass } from "./support/passes";
import { chooseSettings, tamperWithLearners } from "./support/simulated-study";
import { createStudy, openTab, pickCoder } from "./support/study";
import { expect, sharedFile, test } from "./support/test";

const TITLE = "Dot task";
const HAND = "Hand on face";

/** Three children, each with a sure trial and then an unsure one. A hand is on the face in the unsure ones. */
const isUnsure = (index: number) => index % 2 === 1;
const fileName = (index: number, ending: string) => `P${(index >> 1) + 1}_${(index % 2) + 1}.${ending}`;

test("the whole video path runs on real footage @path", async ({ page, openProfile }) => {
  const read = (name: string) => readFileSync(sharedFile(`data/footage/${name}`));
  const sources = [
    "speech-bbaf2n.mp4",
    "sign-eat.mkv",
    "smile.mp4",
    "sign-bird.mkv",
    "sign-milk.mkv",
    "sign-learn.mkv",
  ];
  const clips = sources.map((name, index) => upload(fileName(index, name.slice(-3)), read(name)));
  await walkPath(page, await openProfile(), clips, upload("new.mkv", read("sign-brother.mkv")));
});

test("the whole video path runs on drawn clips @path", async ({ page, openProfile }) => {
  await page.goto("./");
  const unsure = ["hand-on-face", "filled-pause"];
  const [stranger, ...clips] = await drawnClips(page, [
    { name: "new.webm", character: 3, seed: 6, cues: unsure },
    ...range(6).map((seed) => ({
      name: fileName(seed, "webm"),
      character: seed >> 1,
      seed,
      cues: isUnsure(seed) ? unsure : [],
    })),
  ]);
  const predicted = await walkPath(page, await openProfile(), clips, stranger!, "Filled pause");
  expect(predicted[HAND]).toBeGreaterThan(50);
  expect(predicted["Uncertain"]).toBeGreaterThan(50);
});

/** `heard` is a cue that can be heard in the unsure trials. Resolves with the prediction for `newClip`. */
async function walkPath(page: Page, second: Page, clips: Upload[], newClip: Upload, heard?: string) {
  test.setTimeout(400_000);
  await createStudy(page, "Video annotation", TITLE);
  const trialIds = await wholeClipTrialIds(page, clips);
  const answer = (cue: string | undefined, missed?: number) => (trial: string) => {
    const index = trialIds.indexOf(trial);
    expect(index).not.toBe(-1);
    return {
      cues: cue && isUnsure(index) && index !== missed ? [cue] : [],
      level: isUnsure(index) ? "Uncertain" : "Not uncertain",
    };
  };

  await test.step("upload the clips and assign them", async () => {
    await uploadClips(page, clips);
    await assignByPattern(page);
  });

  await test.step("code both passes, while a second coder in another profile misses one hand, and merge", async () => {
    const bundle = await exportBundle(page);
    const first = async () => {
      await openTab(page, "Code");
      await codePass(page, "muted", answer(HAND));
      await codePass(page, "unmuted", answer(heard));
    };
    const other = async () => {
      await importBundle(second, bundle);
      await second.getByRole("link", { name: TITLE }).click();
      await pickCoder(second, "BB");
      await relinkClips(second, clips);
      await openTab(second, "Code");
      await codePass(second, "muted", answer(HAND, 5));
      return exportBundle(second);
    };
    const [returned] = await Promise.all([other(), first()]);
    await importBundle(page, returned);
    await page.getByRole("link", { name: TITLE }).click();
    await pickCoder(page, "AA");
  });

  await test.step("see Cohen's kappa with its interval and confusion matrix", async () => {
    await openTab(page, "Agreement");
    const detail = page.getByRole("region", { name: "One code in detail" });
    await detail.getByLabel("Code", { exact: true }).selectOption({ label: HAND });
    // They agree on 5 of 6, and chance gives a half.
    await expect(detail).toContainText(/Cohen's kappa0\.67.*95% CI 0\.10 to 1\.00/);
    await expect(detail.getByRole("button", { name: "AA Present, BB Absent: 1" })).toBeVisible();
  });

  await test.step("extract features, and find the faces", async () => {
    await openTab(page, "Models");
    const results = await extractFeatures(page);
    expect(results).toHaveLength(6);
    for (const [, , frames, , , result] of results) {
      expect(Number(frames)).toBeGreaterThan(14);
      expect(result).toMatch(/Extracted|Check the face/);
    }
    const study = /study\/([^/]+)/.exec(page.url())![1]!;
    const tools = await loadClipTools(page);
    const cached = Object.values(await tools.evaluate(({ cachedMeasures }, id) => cachedMeasures(id), study));
    const shares = (isCounted: (handSeen: number) => boolean) =>
      cached.map(({ handSeen }) => handSeen!.filter(isCounted).length / handSeen!.length);
    expect(Math.min(...shares(Number.isFinite))).toBeGreaterThan(0.9);
    expect(shares(Boolean).filter((share) => share > 0.2).length).toBeGreaterThanOrEqual(3);
    await page.getByRole("link", { name: "Train", exact: true }).click();
  });

  const draws = await countWebglDraws(page);
  await test.step("train on WebGL, and fit the training set exactly", async () => {
    await page.getByLabel("Compute on").selectOption("webgl");
    await chooseSettings(page, { Repeats: 1 });
    if (heard) await page.getByRole("checkbox", { name: heard }).check();
    const card = page.getByRole("region", { name: "Train a model" });
    await Promise.all([
      card.getByRole("img", { name: /Cues from features\. Training loss/ }).waitFor({ timeout: 100_000 }),
      card.getByRole("button", { name: "Train", exact: true }).click(),
    ]);
    const scores = await tableCells(page, "Test scores");
    expect(scores.map(([name, , baseline]) => [name, baseline])).toEqual([
      ["Macro F1", "0.33"],
      ["Weighted F1", "0.33"],
      ["Accuracy", "0.50"],
      ["AUC", "0.50"],
    ]);
    await expect(page.getByText("The test set: 2 trials from 1 child.")).toBeVisible();
    const fit = page.getByRole("region", { name: "Fit to the training set" });
    await expect(fit).toContainText(/It gets 4 of 4 labels and ([3-8]) of \1 cue marks right/);
    await expect(fit).toContainText("Trained on WebGL");
    expect(draws()).toBeGreaterThan(5000);
  });

  const predicted = await test.step("save the model, reload, and run it on a new clip", async () => {
    await page.getByRole("button", { name: "Save model" }).click();
    await page.getByRole("link", { name: "Run it on a clip" }).click();
    await page.reload();
    await page.getByRole("radio", { name: "A video file" }).check();
    await chooseFiles(page.getByRole("button", { name: "Choose a video" }), newClip);
    const shown = await shownProbabilities(page);
    expect(Object.keys(shown)).toEqual([
      "Not uncertain",
      "Unclear",
      "Uncertain",
      HAND,
      ...(heard ? [heard] : []),
    ]);
    expect(Math.abs(sum(Object.values(shown).slice(0, 3)) - 100)).toBeLessThanOrEqual(2);
    await expect(page.getByText(/A face was found in (\d+) of \1 frames.*Run on WebGL/)).toBeVisible();
    return shown;
  });

  await test.step("export the labels as tidy CSV", async () => {
    const rows = await exportTable(page, "trials");
    expect(
      rows.map((row) => [row.participant, row.trial, row.coder, row.uncertainty, row.hand_on_face].join()),
    ).toEqual(
      range(6).flatMap((index) =>
        ["AA", "BB"].map((coder) => {
          const { cues, level } = answer(HAND, coder === "BB" ? 5 : undefined)(trialIds[index]!);
          return [
            `P${(index >> 1) + 1}`,
            (index % 2) + 1,
            coder,
            level,
            cues[0] ? "present" : "absent",
          ].join();
        }),
      ),
    );
  });
  return predicted;
}

/** The coding screen hides which clip it shows, so the test knows a trial by the id in the address. */
async function wholeClipTrialIds(page: Page, clips: Upload[]) {
  const tools = await loadClipTools(page);
  return Promise.all(
    clips.map(async ({ buffer }) => {
      const { durationMs } = await tools.evaluate(
        ({ keepClip }, bytes) => keepClip(bytes, null),
        buffer.toString("base64"),
      );
      const clip = await fingerprintOf(new Blob([new Uint8Array(buffer)]));
      return newTrial("", "", { clip, startMs: 0, endMs: durationMs }).id;
    }),
  );
}

/** Counts, to the thousand, the draw calls of the worker that trains: proof that does not rest on the app's own word. */
async function countWebglDraws(page: Page) {
  const counter = `{
    const { drawElements } = WebGL2RenderingContext.prototype;
    let draws = 0;
    WebGL2RenderingContext.prototype.drawElements = function (...args) {
      if (++draws % 1000 === 0) console.debug("1000 draws");
      drawElements.apply(this, args);
    };
  }`;
  await tamperWithLearners(page, () => counter);
  let draws = 0;
  page.on("console", (message) => (draws += message.text() === "1000 draws" ? 1000 : 0));
  return () => draws;
}
