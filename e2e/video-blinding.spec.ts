import { assignmentKind } from "../src/study/records/assignment";
import { codebookKind } from "../src/study/records/codebook";
import { participantKind } from "../src/study/records/participant";
import { trialKind } from "../src/study/records/trial";
import { UNCERTAINTY_CODEBOOK } from "../src/study/video/codebook-preset";
import { exportBundle } from "./support/bundles";
import { bundleText } from "./support/clips";
import { CHILD, CODER, finishedLabel, numberedStudy, passUrl, storedLabels } from "./support/numbered-study";
import { codeTrial, levelButton } from "./support/passes";
import { LEAD } from "./support/seed";
import { watchForSound } from "./support/sound-watch";
import { expect, test } from "./support/test";

const video = { frames: 90 };
const rangesMs = [0, 1, 2, 3, 4].map((index): [number, number] => [600 * index, 600 * (index + 1)]);
const SECRETS = /KID-77|trial T\d|Hard-First|10:9|wrong-answer|lead's secret/i;

test("nothing gives sound in the muted pass @video", async ({ page }) => {
  const trials = await numberedStudy(page, {
    video,
    rangesMs,
    more: ([first, second, , , example]) => [
      finishedLabel(first!, "muted"),
      trialKind.put({ ...example!, exclusion: "Used as an example" }),
      codebookKind.put({
        ...UNCERTAINTY_CODEBOOK,
        version: 2,
        cues: UNCERTAINTY_CODEBOOK.cues.map((cue) => ({ ...cue, examples: [example!.id, second!.id] })),
      }),
    ],
  });
  const report = await watchForSound(page);

  // The same checks do find sound where there is some.
  await page.goto(passUrl("unmuted", trials[0]!.id));
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  const waveformInk = () =>
    page
      .locator("[data-strip=waveform]")
      .evaluate(
        (canvas: HTMLCanvasElement) =>
          canvas.getContext("2d")!.getImageData(100, canvas.height / 4, 1, 1).data[3],
      );
  await expect.poll(waveformInk).toBeGreaterThan(0);
  await page.keyboard.press("End");
  expect((await report()).sound).toEqual(["AudioDecoder", "file with sound", "sound played"]);

  await page.goto(passUrl("muted", trials[1]!.id));
  await expect(page.getByRole("heading", { name: "Muted pass Clip 2" })).toBeVisible();
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  const keys = [
    "AudioVolumeMute",
    "AudioVolumeUp",
    "MediaPlayPause",
    "MediaTrackNext",
    "m",
    "u",
    "k",
    "v",
    ";",
    "Enter",
  ];
  for (const key of [...keys, "ArrowUp", "ArrowDown", "Control+m", "Space"]) await page.keyboard.press(key);
  await page.getByRole("img", { name: "Video" }).dblclick();
  await page.getByRole("img", { name: "Video" }).click({ button: "right" });
  for (const name of ["Next frame", "Previous frame", "Loop", "Zoom: 1×"])
    await page.getByRole("button", { name }).click();
  // What a media key, a browser's own controls or an extension would do to the element.
  await page.locator("video").evaluate(async (element: HTMLVideoElement) => {
    Object.assign(element, { muted: false, volume: 1, controls: true });
    await element.play().catch(() => undefined);
  });
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await page
    .locator("video")
    .evaluate((element) => new Promise((resolve) => element.addEventListener("timeupdate", resolve)));

  await page.keyboard.press("?");
  await page.getByRole("button", { name: "Example 2 of Smile" }).click();
  await expect(page.getByText("one of your own trials")).toBeVisible();
  await page.getByRole("button", { name: "Example 1 of Smile" }).click();
  const example = page.getByRole("group", { name: "Player" });
  await expect(example).toContainText("/ 0:00.600");
  await example.getByRole("button", { name: "Play" }).click();
  await expect(example.getByRole("timer")).toHaveText(/0:00.5/);
  expect(await report()).toEqual({ videos: 2, sound: [] });
  await page.getByRole("button", { name: "Close" }).click();

  await expect(page.getByRole("region", { name: "Transcript" })).toHaveCount(0);
  await expect(page.locator("[data-strip=waveform]")).toHaveCount(0);
  expect(await page.content()).not.toMatch(SECRETS);
  await codeTrial(page, { level: "Unclear" });
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  expect(await report()).toEqual({ videos: 1, sound: [] });
  // The example may be assigned to them later, so having watched it is on record.
  await page.getByRole("link").first().click();
  const saved = (await bundleText(await exportBundle(page))).split("\n").map((line) => JSON.parse(line));
  expect(saved.filter(({ kind }) => kind === "look").map(({ body }) => body.trial)).toEqual([trials[4]!.id]);
});

test("an address opens no trial or pass that the queue would not @video", async ({ page }) => {
  const [mine, drafted, others, excluded, refused] = await numberedStudy(page, {
    video,
    rangesMs,
    more: (trials) => [
      assignmentKind.put({
        participant: CHILD.id,
        trials: trials.map(({ id }, index) => ({
          trial: id,
          coders: index === 2 ? [LEAD.id] : [CODER.id, LEAD.id],
        })),
      }),
      trialKind.put({ ...trials[3]!, exclusion: "Out of view" }),
      participantKind.put({ ...CHILD, id: "kid-78", code: "KID-78", consent: "none" }),
      trialKind.put({ ...trials[4]!, participant: "kid-78" }),
      finishedLabel(trials[1]!, "muted", CODER.id, { stage: "draft", level: null }),
      ...trials.map((trial) => finishedLabel(trial, "muted", LEAD.id, { note: "lead's secret" })),
    ],
  });
  await expect(page.getByRole("row", { name: "Hidden" })).toHaveCount(2);
  expect(await page.content()).not.toMatch(SECRETS);
  const report = await watchForSound(page);

  const tries = [
    ["unmuted", mine!.id, "The muted pass comes first"],
    ["muted", others!.id, "not in your queue"],
    ["unmuted", drafted!.id, "The muted pass comes first"],
    ["unmuted", others!.id, "not in your queue"],
    ["Unmuted", mine!.id, "no such pass"],
    ["muted", excluded!.id, "not in your queue"],
    ["constructor", mine!.id, "no such pass"],
    ["muted", refused!.id, "not in your queue"],
    ["muted", "__proto__", "not in your queue"],
  ] as const;
  for (const [pass, trial, refusal] of tries) {
    await page.goto(passUrl(pass, trial));
    await expect(page.getByRole("heading", { name: refusal })).toBeVisible();
    expect(await page.content()).not.toMatch(SECRETS);
  }
  expect(await report()).toEqual({ videos: 0, sound: [] });

  await page.goto(passUrl("muted", mine!.id));
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
  expect(await page.content()).not.toMatch(SECRETS);
  expect((await storedLabels(page)).labels.filter(({ coder }) => coder === CODER.id)).toHaveLength(1);
});
