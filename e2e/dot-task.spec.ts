import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { assignmentKind, assignmentPlanKind } from "../src/study/records/assignment";
import { coderKind, newCoder } from "../src/study/records/coder";
import { conditionKind } from "../src/study/records/dot-task";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { withdrawalKind } from "../src/study/records/withdrawal";
import { fingerprintOf } from "../src/study/video/fingerprint";
import {
  answer,
  giveConsent,
  loadChecks,
  openTask,
  sideButton,
  startGame,
  stopGame,
} from "./support/dot-task";
import { NUMBERED_FRAMES, test, unplugCamera, watchCameras } from "./support/fake-camera";
import { codeTrial, startPass } from "./support/passes";
import { openTab, pickCoder, switchCoder } from "./support/study";
import { expect, expectAccessible, sharedFile } from "./support/test";

const NUMBERED = { kind: "numbered" } as const;
const INTERRUPTED = "Interrupted before the answer";
/** For the tests that lose the picture on purpose: longer than a busy machine's stall, and short of ending the run. */
const SPOILING_MS = 4000;

const trialsOf = async (page: Page) => (await loadChecks(page)).evaluate((checks) => checks.readTrials());
const filesOf = async (page: Page) => (await loadChecks(page)).evaluate((checks) => checks.storedFiles());

async function untilWritten(page: Page) {
  const checks = await loadChecks(page);
  await expect.poll(() => checks.evaluate((loaded) => loaded.hasWrittenAnswers())).toBe(true);
}

/** How many frames `a` comes after `b` in the looping film. */
function framesAfter(a: number, b: number) {
  return ((a - b + NUMBERED_FRAMES * 1.5) % NUMBERED_FRAMES) - NUMBERED_FRAMES / 2;
}

test("trials are cut within two frames of their dots, across a pause @live", async ({ openWithCamera }) => {
  const page = await openWithCamera(NUMBERED);
  await openTask(page, { practiceTrials: 1 });
  const checks = await loadChecks(page);
  await checks.evaluate((loaded) => loaded.watchOnsets());
  await startGame(page, "P01");
  await expect(page.getByRole("status")).toHaveText("Recording");
  await answer(page, "left");
  await page.getByRole("button", { name: "Play" }).click();
  await answer(page, "left");
  await expect(sideButton(page, "right")).toBeEnabled();
  await expectAccessible(page);

  const pause = page.getByRole("button", { name: "Hold to pause" });
  // A child's tap, in one go, so that a busy machine cannot make it a hold.
  await pause.evaluate((button) => {
    const touch = { bubbles: true, pointerType: "touch", width: 20, height: 20, pressure: 0.5, detail: 1 };
    for (const type of ["pointerdown", "pointerup", "click"])
      button.dispatchEvent(new PointerEvent(type, touch));
  });
  await expect(page.getByRole("status")).toHaveText("Recording");
  await pause.hover();
  await page.mouse.down();
  await expect(page.getByRole("status")).toHaveText("Not recording");
  await page.mouse.up();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(sideButton(page, "right")).toBeEnabled();
  await page.keyboard.press("ArrowRight");
  await answer(page, "right", "left");
  await expect(
    page.getByText("4 trials are cut and ready for the muted pass. 1 trial was cut off"),
  ).toBeVisible();

  const trials = await trialsOf(page);
  expect(trials.map(({ name, attributes, exclusion }) => [name, attributes.answer ?? exclusion])).toEqual([
    ["1", "left"],
    ["2", INTERRUPTED],
    ["2", "right"],
    ["3", "right"],
    ["4", "left"],
  ]);
  const answered = trials.filter(({ exclusion }) => !exclusion);
  const pairs = ["10:5", "10:5", "10:9", "10:9"];
  expect(answered.map(({ attributes }) => attributes.dots)).toEqual(
    trials[0]!.attributes.condition === "Easy-First" ? pairs : pairs.toReversed(),
  );
  for (const { attributes, feedbackMs, footage } of answered) {
    expect(attributes.feedback_kind).toBe("right-or-wrong");
    expect(attributes.correct).toBe(attributes.answer === attributes.more_side ? "yes" : "no");
    expect(feedbackMs! + 2).toBeGreaterThanOrEqual(
      Number(attributes.display_ms) + Number(attributes.response_ms),
    );
    expect(feedbackMs).toBeLessThan(footage!.endMs - footage!.startMs);
  }

  // The two readings are a frame apart at most, unless a busy machine holds up the preview.
  const onsets = (await checks.evaluate((loaded) => loaded.seenOnsets())).slice(1);
  const firsts = await checks.evaluate((loaded) => loaded.firstFrames());
  expect(onsets).toHaveLength(firsts.length);
  for (const [index, { shown, sent }] of onsets.entries()) {
    expect(framesAfter(firsts[index]!, shown)).toBeGreaterThanOrEqual(-2);
    expect(framesAfter(firsts[index]!, sent)).toBeLessThanOrEqual(2);
  }
  const clip = trials[0]!.footage!.clip;
  const beepsMs = await checks.evaluate((loaded, id) => loaded.beepsIn(id), clip);
  expect(beepsMs.at(-1)).toBeGreaterThan(trials.at(-1)!.footage!.startMs);
  expect(await checks.evaluate((loaded) => loaded.readLooks())).toHaveLength(trials.length);

  await expectAccessible(page);
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the recording" }).click();
  const saved = await downloading;
  expect(saved.suggestedFilename()).toMatch(/^P01 recording \w+\.mp4$/);
  const bytes = readFileSync(await saved.path());
  expect(await fingerprintOf(new Blob([bytes]))).toBe(clip);
  expect(bytes.includes("moof")).toBe(false);
  await expect(page.getByText("Saved outside the browser.")).toBeVisible();
  expect(await filesOf(page)).toEqual([`clips-seeded/${clip}`]);
});

test("a recording of real footage is coded, and counts as in no backup until it is in one @live", async ({
  openWithCamera,
}) => {
  const page = await openWithCamera({ kind: "footage", path: sharedFile("data/footage/smile.mp4") });
  const coder = newCoder("BB", "coder");
  await openTask(page, { repeats: 1 }, [
    coderKind.put(coder),
    assignmentPlanKind.put({ seed: 1, doubleShare: 0, coders: [coder.id] }),
    assignmentKind.put({ participant: "p00", trials: [] }),
  ]);
  await giveConsent(page, "P01");
  await expect(page.getByText("The microphone works")).toBeVisible();
  await page.getByRole("button", { name: "Start recording" }).click();
  await page.getByRole("button", { name: "Play" }).click();
  await answer(page, "left", "right");
  await page.getByRole("link", { name: "Go to the queue" }).click();

  await openTab(page, "Set up", "Videos");
  await page.getByRole("button", { name: "Delete the copies" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete the copies" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await openTab(page, "Set up", "Collect");
  await expect(page.getByRole("row", { name: /P01.*Only in this browser/ })).toBeVisible();
  await expectAccessible(page);

  await openTab(page, "Data");
  const unsaved = page.getByRole("row", { name: "Videos recorded here" });
  await expect(unsaved).toContainText("1 recording");
  await page.getByRole("button", { name: "Export bundle" }).click();
  await expect(page.getByText("Bundle exported.")).toBeVisible();
  await expect(unsaved).toBeVisible();
  await page.getByRole("button", { name: "Full backup" }).click();
  for (const field of await page
    .getByRole("dialog")
    .getByLabel(/passphrase/i)
    .all())
    await field.fill("correct horse battery");
  await page.getByRole("dialog").getByRole("button", { name: "Export" }).click();
  await expect(unsaved).toBeHidden({ timeout: 60_000 });

  await switchCoder(page, "BB");
  await openTab(page, "Code");
  await startPass(page, "muted");
  await codeTrial(page, { cues: ["Smile"], level: "Uncertain" });
});

test("a crash keeps the trials, a second run carries on, and withdrawal erases both @live", async ({
  openWithCamera,
}) => {
  const first = await openWithCamera(NUMBERED);
  const context = first.context();
  const crash = async (page: Page) => {
    await expect(sideButton(page, "left")).toBeEnabled();
    await untilWritten(page);
    const crashed = page.waitForEvent("crash");
    (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
    await crashed;
    await page.close();
  };
  await openTask(first);
  const url = first.url();
  await startGame(first, "P01");
  await answer(first, "left", "right");
  await crash(first);

  const second = await context.newPage();
  await second.goto(url.replace("dot-task", "code"));
  await pickCoder(second, "AA");
  await expect(second.getByText("was cut short, and has been recovered with 2 trials")).toBeVisible();
  expect(await (await loadChecks(second)).evaluate((checks) => checks.storedFiles())).toHaveLength(1);
  await second.goto(url);
  await giveConsent(second, "p01");
  await expect(second.getByRole("radio", { name: "Carry on from trial 3" })).toBeChecked();
  await second.getByRole("button", { name: "Start recording" }).click();
  await second.getByRole("button", { name: "Play" }).click();
  await answer(second, "right");
  await expect(sideButton(second, "left")).toBeEnabled();
  await stopGame(second);
  const trials = await trialsOf(second);
  expect(trials.map(({ name, attributes, exclusion }) => [name, attributes.answer ?? exclusion])).toEqual([
    ["1", "left"],
    ["2", "right"],
    ["3", INTERRUPTED],
    ["3", "right"],
    ["4", INTERRUPTED],
  ]);
  const [cutOff, again] = trials.slice(2).map(({ attributes: it }) => [it.dots, it.more_side, it.congruence]);
  expect(again).toEqual(cutOff);
  expect(new Set(trials.map(({ attributes }) => attributes.condition)).size).toBe(1);

  // One recording with no trial, and one that is still under way when consent is withdrawn in another tab.
  await second.getByRole("button", { name: "Carry on from trial 4" }).click();
  await second.getByRole("button", { name: "Start recording" }).click();
  await expect(second.getByRole("button", { name: "Play" })).toBeVisible();
  await untilWritten(second);
  await (await loadChecks(second)).evaluate((checks) => checks.refuseConsent("P01"));
  await expect(second.getByRole("alert")).toContainText("P01 has no consent to be recorded.");
  await expect(second.getByText("it is neither coded nor saved")).toBeVisible();
  await second.getByRole("button", { name: "Next child" }).click();
  await startGame(second, "P01");
  await untilWritten(second);
  const third = await context.newPage();
  await third.goto(url.replace("dot-task", "data"));
  await pickCoder(third, "AA");
  expect(await filesOf(third)).toHaveLength(5);
  await openTab(third, "Data", "Withdraw or delete");
  await third.getByLabel("Their study code").fill("P01");
  await third.getByRole("button", { name: /^Withdraw/ }).click();
  await third.getByLabel("Type P01 to confirm").fill("P01");
  await third
    .getByRole("dialog")
    .getByRole("button", { name: /^Withdraw/ })
    .click();
  await expect(second.getByRole("alert")).toContainText("has been withdrawn");
  await expect.poll(() => filesOf(third)).toEqual([]);
  expect(await trialsOf(third)).toEqual([]);
});

test("a hidden page, an unplugged camera and a full disk each keep what was recorded @live", async ({
  openWithCamera,
}) => {
  const page = await openWithCamera(NUMBERED);
  await watchCameras(page);
  // Sound then takes the way that it takes in Firefox and Safari.
  await page.addInitScript(() => Reflect.deleteProperty(window, "MediaStreamTrackProcessor"));
  await openTask(page, { spoilingMs: SPOILING_MS });
  await startGame(page, "P01");
  await answer(page, "left");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    Reflect.deleteProperty(document, "hidden");
  });
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(sideButton(page, "left")).toBeEnabled();
  const recorded = page.locator("body > video");
  await recorded.evaluate((video: HTMLVideoElement) => video.pause());
  await expect(page.getByRole("alert")).toContainText("The camera's picture froze");
  await recorded.evaluate((video: HTMLVideoElement) => video.play());
  await expect(page.getByText("The picture was lost, and is back.")).toBeVisible();
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(sideButton(page, "left")).toBeEnabled();
  await page.goBack();
  await page.getByRole("button", { name: "Resume" }).click();
  await unplugCamera(page);
  await expect(page.getByRole("alert")).toHaveText(
    "The camera was unplugged or switched off. The task has stopped, and what was recorded is kept.",
  );
  await expect(page.getByText("1 trial is cut and ready")).toBeVisible();

  await page.getByRole("button", { name: "Next child" }).click();
  await startGame(page, "P02");
  await answer(page, "left");
  await untilWritten(page);
  // As on a real full disk, the browser's estimate still promises room.
  const quotaSize = await page.evaluate(async () => {
    const estimate = await navigator.storage.estimate();
    navigator.storage.estimate = () => Promise.resolve(estimate);
    return estimate.usage! - 1_500_000;
  });
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize });
  await expect(page.getByRole("alert")).toHaveText(
    "This device's storage is full. The task has stopped, and what was recorded is kept.",
    { timeout: 60_000 },
  );
  await expect(page.getByText("1 trial is cut and ready")).toBeVisible();
  const kept = (await trialsOf(page)).filter(({ exclusion }) => !exclusion);
  expect(new Set(kept.map(({ attributes }) => attributes.condition))).toEqual(
    new Set(["Easy-First", "Hard-First"]),
  );
  const checks = await loadChecks(page);
  expect(await checks.evaluate((loaded) => loaded.firstFrames())).not.toContain(-1);
  expect(await checks.evaluate((loaded, clip) => loaded.beepsIn(clip), kept[0]!.footage!.clip)).not.toEqual(
    [],
  );
});

test("a black camera spoils only its own trial, and a failed recovery and a wrong code are put right @live", async ({
  openWithCamera,
}) => {
  const page = await openWithCamera(NUMBERED);
  await openTask(page, { repeats: 1, spoilingMs: SPOILING_MS, afterAnswerMs: 10_000 }, [
    conditionKind.put({ participant: "p05", condition: "Easy-First", seed: 1 }),
  ]);
  const checks = await loadChecks(page);
  const alert = page.getByRole("alert");
  await giveConsent(page, "P100");
  await expect(page.getByText("The microphone works")).toBeVisible();
  await checks.evaluate((loaded) => loaded.blackOut(true));
  await expect(alert).toContainText("The camera shows nothing");
  await checks.evaluate((loaded) => loaded.blackOut(false));
  await expect(alert).toBeHidden();
  await page.getByRole("button", { name: "Start recording" }).click();
  await page.getByRole("button", { name: "Play" }).click();
  await expect(sideButton(page, "left")).toBeEnabled();
  await checks.evaluate((loaded) => {
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", code: "ArrowLeft" }));
    loaded.blackOut(true);
  });
  await expect(alert).toContainText("The camera shows nothing");
  await checks.evaluate((loaded) => loaded.blackOut(false));
  await expect(page.getByText("The picture was lost, and is back.")).toBeVisible();
  await page.getByRole("button", { name: "Resume" }).click();
  await answer(page, "right");
  await untilWritten(page);
  const held = await checks.evaluateHandle((loaded) => loaded.holdSpareFile());
  await stopGame(page);

  await expect(alert).toContainText("could not be added to the study. Its file is in use.");
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the video as it is" }).click();
  const saved = await downloading;
  expect(saved.suggestedFilename()).toBe("P100 unfinished recording.mp4");
  const bytes = readFileSync(await saved.path()).toString("base64");
  const savedMs = await checks.evaluate((loaded, video) => loaded.lengthOf(video), bytes);
  await page.getByRole("button", { name: "Discard it and its trials" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await held.evaluate((writer) => writer.abort());
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("has been recovered with 1 trial")).toBeVisible();

  await page.getByRole("link", { name: "Set up" }).click();
  await page.getByRole("button", { name: "Correct the code" }).click();
  await page.getByRole("combobox", { name: "Participant" }).fill("P10");
  await page.getByRole("button", { name: "Move the recording" }).click();
  await expect(page.getByRole("row", { name: /P10 .*Only in this browser/ })).toBeVisible();
  await expect(page.getByText("0 Easy-First, 1 Hard-First, 1 whose condition is hidden")).toBeVisible();
  const answered = (await trialsOf(page)).filter(({ attributes }) => attributes.answer);
  expect(answered).toMatchObject([
    { participant: "p10", name: "1", exclusion: "The camera showed nothing" },
    { participant: "p10", name: "1", exclusion: null },
  ]);
  expect(savedMs).toBeGreaterThan(answered[1]!.footage!.startMs + answered[1]!.feedbackMs!);
});

test("the only copy of a recording is removed only after asking @live", async ({ openWithCamera }) => {
  const page = await openWithCamera(NUMBERED);
  await openTask(page, { practiceTrials: 2 });
  await startGame(page, "P01");
  await answer(page, "left");
  await stopGame(page);
  await page.getByRole("link", { name: "Set up" }).click();
  await openTab(page, "Set up", "Videos");
  await page.getByRole("button", { name: "Select all 1" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("1 recording made here and saved nowhere else");
  expect(await filesOf(page)).toHaveLength(1);
  await page.getByRole("button", { name: "Delete for good" }).click();
  await expect.poll(() => filesOf(page)).toEqual([]);
});

test("nothing is recorded without consent, permission or a camera @live", async ({ openWithCamera }) => {
  const page = await openWithCamera(NUMBERED, { isRefused: true });
  await openTask(page, {}, [
    participantKind.put({ ...newParticipant("P01"), consent: "none", consentStated: true }),
    withdrawalKind.put({ participant: "p02", clips: [] }),
  ]);
  const alert = page.getByRole("alert");
  await page.getByRole("combobox", { name: "Participant" }).fill("P01");
  await page.getByRole("button", { name: "Store the refusal" }).click();
  await expect(alert).toHaveText("P01 has no consent to be recorded.");
  await page.getByRole("radio", { name: "Public" }).check();
  await expect(page.getByLabel("has widened the consent on record from none to public")).not.toBeChecked();
  await page.getByRole("button", { name: "Check the camera" }).click();
  await expect(alert).toHaveText("Confirm the parent's consent before recording.");
  await expectAccessible(page);
  await giveConsent(page, "P02");
  await expect(alert).toHaveText("P02 has been withdrawn, and cannot be recorded.");

  await giveConsent(page, "P03");
  await expect(alert).toContainText("The browser may not use the camera or the microphone.");
  await expect(page.getByRole("button", { name: "Start recording" })).toBeDisabled();
  await expectAccessible(page);
  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotFoundError"));
    navigator.mediaDevices.enumerateDevices = () => Promise.resolve([]);
  });
  await page.getByRole("button", { name: "Try the camera again" }).click();
  await expect(alert).toHaveText("This device has no camera.");

  await page.getByRole("link", { name: "Set up" }).click();
  await page.getByRole("button", { name: "Change the settings" }).click();
  await page.getByLabel("Pairs").fill("10:5, 7:7");
  await page.getByRole("button", { name: "Save the settings" }).click();
  await expect(alert).toHaveText("In 7:7 neither side has more dots.");
  await page.getByLabel("Pairs").fill("6 : 12; 8 vs 7");
  await page.getByLabel("Trials of each pair").fill("3");
  await page.getByRole("button", { name: "Save the settings" }).click();
  await expect(page.getByRole("region", { name: "The dot task" })).toContainText(/6 test trials.*12:6, 8:7/);
});
