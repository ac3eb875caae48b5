import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { deviation, extent, max, mean, quantile, range } from "d3-array";
import { downloadFrom } from "../e2e/support/bundles";
import { launchWithCamera } from "../e2e/support/fake-camera";
import { filmed } from "../e2e/support/footage";
import { loadInPage } from "../e2e/support/in-page";
import { finishedLabels, modelStudy, tableCells } from "../e2e/support/model-study";
import { LEAD } from "../e2e/support/seed";
import { chooseSettings, pressTrain } from "../e2e/support/simulated-study";
import { pickCoder } from "../e2e/support/study";
import { sharedFile } from "../scripts/shared-file";
import { readTable } from "../src/formats/table";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { newTrial, trialKind } from "../src/study/records/trial";
import type { Benchmark } from "./benchmark";
import type { Update } from "./live-in-page";
import { type Memory, residentMemory } from "./resident-memory";

const MINUTES = Number(process.env.CUEBOOK_BENCH_MINUTES ?? 10);
const MINUTE_MS = 60_000;
const RELEASE_MS = 1000;
const FILM_MS = 19_500;
const TRIAL_MS = 2000;
const STEP_MS = 100;
const TRIAL_STARTS = range(0, FILM_MS - TRIAL_MS + 1, 500);
const CHILDREN = 5;
/** Between the hand and the smile, which is the nearest that this face comes to rest. */
const RESTING_MS = 9500;

/**
 * Live prediction through the screen, with a fake 720p camera looping real footage. The ensemble is trained on 2 s
 * trials cut from that footage, so its output varies over it, and is run on those trials offline for comparison.
 */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const folder = mkdtempSync(join(tmpdir(), "cuebook-"));
  const maker = await browser.newPage();
  await maker.goto(url);
  const film = await numberedFootage(maker);
  await maker.close();
  const path = join(folder, "film.webm");
  writeFileSync(path, film);
  const withCamera = await launchWithCamera(
    folder,
    url,
    { kind: "footage", path, width: 1280 },
    { args: ["--js-flags=--expose-gc"] },
  );
  try {
    const context = await withCamera.newContext({ baseURL: url, viewport: { width: 1440, height: 900 } });
    context.setDefaultTimeout(3 * MINUTE_MS);
    const trainer = await context.newPage();
    await trainer.goto(url);
    await trainModel(trainer, film, seed);
    const offline = await predictOffline(trainer);
    // A new tab, so that nothing of training is in its memory.
    const savedModels = trainer.url();
    await trainer.close();
    const page = await context.newPage();
    await page.goto(savedModels);
    await pickCoder(page, LEAD.name);
    const beforeStart = await residentMemory(withCamera);

    await page.getByRole("link", { name: "Run live" }).click();
    await page.getByRole("button", { name: "Start camera" }).click();
    await page.getByText("Face found").waitFor();
    const tools = await loadTools(page);
    await tools.evaluate(({ watch }) => watch());
    await page.waitForFunction(([{ filmMs }, ms]) => Math.abs(filmMs() - ms) < 300, [
      tools,
      RESTING_MS,
    ] as const);
    await page.getByRole("button", { name: "Calibrate" }).click();
    await page.getByText("Most likely").waitFor();
    const startMs = await page.evaluate(() => performance.now());
    // Uncollected garbage comes and goes by some 100 MB, which would hide a leak or look like one.
    const keptMemory = async (): Promise<Memory> => {
      await Promise.all([page.evaluate("gc()"), ...page.workers().map((worker) => worker.evaluate("gc()"))]);
      await page.waitForTimeout(RELEASE_MS);
      return residentMemory(withCamera);
    };
    const memory = [await keptMemory()];
    for (const _ of range(MINUTES)) {
      await page.waitForTimeout(MINUTE_MS - RELEASE_MS);
      memory.push(await keptMemory());
    }
    const updates = await tools.evaluate((loaded) => loaded.updates);
    const minutes = range(MINUTES).map((minute) =>
      timing(updates.filter(({ paintedMs }) => Math.floor((paintedMs - startMs) / MINUTE_MS) === minute)),
    );
    return {
      minutes: MINUTES,
      updatesPerSecond: rounded(mean(minutes, ({ updatesPerSecond }) => updatesPerSecond)),
      firstMinute: minutes[0],
      lastMinute: minutes.at(-1),
      beforeStart,
      // At the first prediction, and after each minute.
      heapMb: memory.map(({ heapMb }) => heapMb),
      sharedMb: memory.map(({ sharedMb }) => sharedMb),
      ...agreement(updates, offline),
    };
  } finally {
    await withCamera.close();
    rmSync(folder, { recursive: true });
  }
};

function loadTools(page: Page) {
  return loadInPage<typeof import("./live-in-page")>(page, new URL("./live-in-page.ts", import.meta.url));
}

/** The footage under a strip that spells each frame's number, which says where in it the camera is. */
async function numberedFootage(page: Page): Promise<Buffer> {
  const footage = sharedFile("data/footage/expressions.mp4", (note) => {
    throw new Error(note);
  });
  const strip = await (
    await loadTools(page)
  ).evaluate(({ numberedStrip }, frames) => numberedStrip(frames), 600);
  const whole = { fromMs: 0, toMs: FILM_MS };
  return filmed(page, [Buffer.from(strip, "base64"), readFileSync(footage)], {
    width: 1280,
    height: 720,
    hasSound: true,
    shots: [
      { ...whole, clip: 0, scale: 4 / 3, at: [0.5, 2 / 3] },
      { ...whole, clip: 1, scale: 7 / 8, at: [0.5, 9 / 16] },
    ],
  });
}

/** A trial is named after its start. It is labelled uncertain where the hand is on the face at its middle. */
async function trainModel(page: Page, buffer: Buffer, seed: number): Promise<void> {
  await modelStudy(page, [{ child: "P0", name: "0", buffer }], ([whole]) => [
    trialKind.put({ ...whole!, exclusion: "The trials are cut from it" }),
    ...TRIAL_STARTS.flatMap((startMs, index) => {
      const child = newParticipant(`P${index % CHILDREN}`);
      const trial = newTrial(child.id, String(startMs), {
        ...whole!.footage!,
        startMs,
        endMs: startMs + TRIAL_MS,
      });
      const middleMs = startMs + TRIAL_MS / 2;
      const hasHand = middleMs > 2500 && middleMs < 9500;
      const cues = [...(hasHand ? ["hand-on-face"] : []), ...(middleMs < 5500 ? ["eyebrow-scrunch"] : [])];
      const labels = finishedLabels(LEAD, trial, cues, hasHand ? "uncertain" : "not-uncertain");
      return [participantKind.put(child), trialKind.put(trial), ...labels];
    }),
  ]);
  await chooseSettings(page, { Repeats: 1, Seed: seed % 1_000_000 });
  await pressTrain(page);
  await page.getByRole("button", { name: "Save model" }).click();
  await page.getByRole("link", { name: "Run it on a clip" }).click();
}

/** By the time of a trial's last frame: the probability of each level, then of each cue. */
async function predictOffline(page: Page): Promise<Map<number, number[]>> {
  await page.getByRole("radio", { name: "Every trial" }).check();
  await page.getByRole("button", { name: /^Run on/ }).click();
  await tableCells(page, "Predictions");
  const csv = await downloadFrom(page.getByRole("button", { name: "Download CSV" }));
  const { header, rows } = await readTable(csv.buffer.toString());
  return new Map(
    rows.map(({ cells }) => [
      Number(cells[header.indexOf("trial")]) + TRIAL_MS - STEP_MS,
      cells.filter((_, column) => header[column]!.startsWith("p_")).map(Number),
    ]),
  );
}

function timing(updates: Update[]) {
  const delays = updates.map(({ delayMs }) => delayMs);
  return {
    updatesPerSecond: rounded((1000 * updates.length) / MINUTE_MS),
    framesPerSecond: rounded(mean(updates, ({ framesPerSecond }) => framesPerSecond)),
    delayMs: rounded(quantile(delays, 0.5), 0),
    delayP95Ms: rounded(quantile(delays, 0.95), 0),
  };
}

/** Over the live windows that end within half a step of a trial. A constant answer would miss by `offline.sd` or so. */
function agreement(updates: Update[], offline: Map<number, number[]>) {
  const pairs = updates.flatMap(({ filmMs, probabilities }) => {
    const trial = offline.get(STEP_MS * Math.round(filmMs / STEP_MS));
    return trial ? [{ live: probabilities, trial }] : [];
  });
  const compare = (output: number) => {
    const differences = pairs.map(({ live, trial }) => Math.abs(live[output]! - trial[output]!));
    const values = pairs.map(({ trial }) => trial[output]!);
    return {
      meanDifference: rounded(mean(differences), 3),
      p95Difference: rounded(quantile(differences, 0.95), 3),
      largestDifference: rounded(max(differences), 3),
      offline: { sd: rounded(deviation(values), 3), range: extent(values).map((end) => rounded(end)) },
    };
  };
  return {
    comparedWindows: pairs.length,
    uncertain: compare(2),
    eyebrowScrunch: compare(3),
    handOnFace: compare(4),
  };
}

function rounded(value = NaN, digits = 2): number {
  return Number(value.toFixed(digits));
}
