import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { measured } from "../src/features/sequence";
import { type Model, modelKind } from "../src/study/records/model";
import { UNCERTAINTY_CODEBOOK } from "../src/study/video/codebook-preset";
import { builtFile, builtRuntimes } from "./support/built-files";
import { test, unplugCamera, watchCameras } from "./support/fake-camera";
import { filmed } from "./support/footage";
import { loadInPage } from "./support/in-page";
import { extractFeatures, modelStudy } from "./support/model-study";
import { seedStudy } from "./support/seed";
import { openTab } from "./support/study";
import { expect, expectAccessible, sharedFile } from "./support/test";

const SLOW = { timeout: 120_000 };

function loadLiveTools(page: Page) {
  return loadInPage<typeof import("./support/live-tools")>(
    page,
    new URL("support/live-tools.ts", import.meta.url),
  );
}

/** Models that always gave one label in their test: on Cuebook's own features, on its video alone, and on imported ones. */
async function seedModels(page: Page) {
  await page.goto("./");
  const tools = await loadLiveTools(page);
  const predictor = await tools.evaluate(
    ({ handModel }, folder) => handModel(folder),
    builtRuntimes(page.url()).tfjs,
  );
  const cues = ["hand-on-face", "smile"].map((id) => UNCERTAINTY_CODEBOOK.cues.find((cue) => cue.id === id)!);
  const set = { children: 1, levels: [24, 0, 24] };
  const confusion = set.levels.map((count) => [count, 0, 0]);
  const own: Model = {
    ...predictor,
    id: "own",
    name: "Own",
    origin: null,
    codebook: { ...UNCERTAINTY_CODEBOOK, cues },
    card: {
      simulated: true,
      preset: "recommended",
      seed: 1,
      backend: "wasm",
      sets: { training: set, validation: set, test: set },
      test: { confusion, auc: null, cues: [], calibration: [] },
    },
  };
  const modalities = own.modalities.map((modality) => ({ ...modality, version: "openface-2-1234abcd" }));
  const deaf = { ...own, id: "deaf", name: "Video only", modalities: own.modalities.slice(1) };
  const models = [own, deaf, { ...own, id: "imported", name: "Imported", modalities }];
  await seedStudy(
    page,
    "video",
    models.map((model) => modelKind.put(model)),
  );
}

/** Every row of every database, and every file. */
function countStored(page: Page) {
  return page.evaluate(async () => {
    const result = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const counts: Record<string, number> = {};
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name!));
      for (const table of database.objectStoreNames)
        counts[`${name}/${table}`] = await result(database.transaction(table).objectStore(table).count());
      database.close();
    }
    for await (const name of (await navigator.storage.getDirectory()).keys()) counts[name] = 1;
    return counts;
  });
}

test("a model judges real footage from the camera, says when there is no face, and stores only a recording @live", async ({
  openWithCamera,
}) => {
  test.setTimeout(280_000);
  const path = sharedFile("data/footage/expressions.mp4");
  const page = await openWithCamera({ kind: "footage", path, toMs: 14_000 });
  await watchCameras(page);
  await seedModels(page);
  await openTab(page, "Models", "Saved models");
  const now = page.getByRole("region", { name: "Now" });
  const cameraTrack = () =>
    page
      .getByLabel("Camera", { exact: true })
      .and(page.locator("video"))
      .evaluateHandle((video: HTMLVideoElement) => (video.srcObject as MediaStream).getVideoTracks()[0]!);
  // A track that is not enabled gives black frames.
  const uncover = async (isOn: boolean) =>
    (await cameraTrack()).evaluate((track, enabled) => Object.assign(track, { enabled }), isOn);

  await test.step("only a model of Cuebook's own features can run live", async () => {
    await page.getByLabel("Model", { exact: true }).selectOption("imported");
    await expect(
      page.getByText(/cannot run live. It learnt from audio features that were imported/),
    ).toBeVisible();
    await expect(page.getByRole("link", { name: "Run live" })).toBeHidden();
    await page.getByLabel("Model", { exact: true }).selectOption("own");
    await page.getByRole("link", { name: "Run live" }).click();
    await expect(page.getByText("This is for the adult's screen")).toBeVisible();
    const opening = page.waitForEvent("popup");
    await page.getByRole("button", { name: "Open in a second window" }).click();
    const second = await opening;
    await expect(second.getByLabel("Model", { exact: true })).toHaveValue("own");
    await second.close();
  });
  const stored = await countStored(page);

  await test.step("calibration fails with no face", async () => {
    await page.getByRole("button", { name: "Start camera" }).click();
    await expect(now.getByText("Face found")).toBeVisible(SLOW);
    await uncover(false);
    await expect(now.getByText("No face", { exact: true })).toBeVisible(SLOW);
    await now.getByRole("button", { name: "Calibrate" }).click();
    await expect(now.getByRole("alert")).toContainText("Calibration failed", SLOW);
    await uncover(true);
    await expect(now.getByText("Face found")).toBeVisible(SLOW);
    await now.getByRole("button", { name: "Calibrate" }).click();
  });

  await test.step("the prediction follows the hand", async () => {
    await expect(now).toContainText(/Most likely “Uncertain”.*Hand on face(>99|[6-9]\d)%/, SLOW);
    await expect(now).toContainText(/Most likely “Not uncertain”.*Hand on face(<1|[1-3]?\d)%/, SLOW);
    await expect(page.getByRole("img", { name: "Probability of Uncertain over time" })).toBeVisible();
    await expect(
      page.getByText(/learnt from simulated data.*does not beat the majority baseline/),
    ).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("no face gives no probability, until it is back", async () => {
    await uncover(false);
    await expect(now.getByText("There is no prediction until")).toBeVisible(SLOW);
    await expect(now).not.toContainText("%");
    await uncover(true);
    await expect(now).toContainText("Most likely", SLOW);
  });

  await test.step("nothing is stored until there is consent to record", async () => {
    await page.getByRole("button", { name: "Record", exact: true }).click();
    await page.getByLabel("Participant").fill("P7");
    await page.getByRole("radio", { name: "Private" }).check();
    await page.getByRole("button", { name: "Start recording" }).click();
    await expect(page.getByRole("alert")).toContainText("Confirm the parent's consent");
    expect(await countStored(page)).toEqual(stored);
    await page.getByRole("checkbox", { name: /has agreed to the recording/ }).check();
    await page.getByRole("button", { name: "Start recording" }).click();
    await expect(page.getByRole("button", { name: "Stop recording" })).toBeVisible(SLOW);
    const captured = () => now.getByText("Most likely").getAttribute("data-captured-ms", SLOW);
    const startedMs = await page.evaluate(() => performance.now());
    await expect.poll(async () => Number(await captured()), SLOW).toBeGreaterThan(startedMs + 1000);
  });

  await test.step("an unplugged camera is named, and what was recorded is kept", async () => {
    await unplugCamera(page);
    await expect(page.getByRole("alert")).toContainText("The camera was unplugged");
    await expect(now).not.toContainText("%");
    await expect(page.getByText("in the study as trial “Live” of P7")).toBeVisible(SLOW);
  });

  await test.step("leaving turns the camera off", async () => {
    await page.getByRole("button", { name: "Try the camera again" }).click();
    await expect(now.getByText("Loading the models").or(now.getByText("Face found"))).toBeVisible();
    const track = await cameraTrack();
    await page.getByRole("link", { name: "Saved models" }).click();
    await expect.poll(() => track.evaluate(({ readyState }) => readyState)).toBe("ended");
    await expect.poll(() => page.workers().length).toBe(0);
  });
});

test("Live names a refused or missing device, and a model without sound gets no microphone until it records @live", async ({
  openWithCamera,
}) => {
  const page = await openWithCamera({ kind: "numbered" });
  await seedModels(page);
  // The landmark models take long to load, and nothing here needs them.
  await page.context().route("**/runtimes/face-*/*", () => {});
  const devices = await page.evaluateHandle(() => {
    const { mediaDevices } = navigator;
    const open = mediaDevices.getUserMedia.bind(mediaDevices);
    const state = { failure: "", tracks: [] as MediaStreamTrack[] };
    mediaDevices.enumerateDevices = async () => [];
    mediaDevices.getUserMedia = async (wanted) => {
      if (state.failure) throw new DOMException("", state.failure);
      const stream = await open(wanted);
      state.tracks.push(...stream.getTracks());
      return stream;
    };
    return state;
  });
  const failWith = (name: string) => devices.evaluate((state, failure) => (state.failure = failure), name);
  const tracks = () =>
    devices.evaluate((state) => state.tracks.map(({ kind, readyState }) => `${kind} ${readyState}`));
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const alert = page.getByRole("alert");
  await openTab(page, "Models", "Live");
  await page.getByLabel("Model", { exact: true }).selectOption("own");

  await failWith("NotAllowedError");
  await press("Start camera");
  await expect(alert).toContainText("The browser may not use the camera or the microphone.");
  await expect(page.getByRole("region", { name: "Now" })).toContainText("No camera");
  await expect(page.getByRole("button", { name: "Record", exact: true })).toBeHidden();
  await page.getByLabel("Model", { exact: true }).selectOption("deaf");
  await expect(alert).toContainText("The browser may not use the camera.");
  await failWith("NotFoundError");
  await press("Try the camera again");
  await expect(alert).toHaveText("This device has no camera.");

  await failWith("");
  await press("Try the camera again");
  await press("Record");
  expect(await tracks()).toEqual(["video live"]);
  await page.getByLabel("Participant").fill("P7");
  await page.getByRole("radio", { name: "Private" }).check();
  await page.getByRole("checkbox", { name: /has agreed to the recording/ }).check();
  await failWith("NotAllowedError");
  await press("Start recording");
  await expect(alert).toContainText("The browser may not use the microphone.");
  await failWith("");
  await press("Start recording");
  await expect(page.getByRole("button", { name: "Stop recording" })).toBeVisible(SLOW);
  expect(await tracks()).toEqual(["video live", "audio live"]);
  await press("Stop recording");
  await expect.poll(tracks, SLOW).toEqual(["video live", "audio ended"]);
});

test("the camera's path gives a model the same numbers as extraction does @live", async ({ page }) => {
  test.setTimeout(280_000);
  const clips = ["speech-bbaf2n", "expressions"].map((name) =>
    readFileSync(sharedFile(`data/footage/${name}.mp4`)),
  );
  await page.goto("./");
  const shots = [
    { clip: 0, fromMs: 1000, toMs: 3900 },
    { clip: 1, fromMs: 0, toMs: 5000 },
  ];
  const buffer = await filmed(page, clips, { width: 640, height: 360, hasSound: true, shots });
  // A voice and a hand arrive half-way. An odd number of steps ends on one that neither path skips.
  await modelStudy(page, [{ child: "P1", name: "1", buffer, startMs: 500, feedbackMs: 4100 }]);
  await extractFeatures(page);
  const { live, extracted } = await (
    await loadLiveTools(page)
  ).evaluate(({ liveAndExtracted }, args) => liveAndExtracted(...args), [
    buffer.toString("base64"),
    builtFile("assets", "extraction.worker"),
    builtRuntimes(page.url()),
  ] as const);
  expect(new Set(measured(extracted.video!, "handContact")).size).toBe(2);
  expect(new Set(measured(extracted.audio!, "speaking")).size).toBe(2);
  expect(Object.keys(live).sort()).toEqual(["audio", "lbp", "video"]);
  expect(live).toEqual(extracted);
});
