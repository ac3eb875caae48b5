import type { Page } from "@playwright/test";
import type { Change } from "../../src/study/record-kind";
import { clipKind } from "../../src/study/records/clip";
import type { Coder } from "../../src/study/records/coder";
import { newParticipant, participantKind } from "../../src/study/records/participant";
import { newTrial, type Trial, trialKind } from "../../src/study/records/trial";
import { PASSES } from "../../src/study/video/blinding";
import { UNCERTAINTY_CODEBOOK } from "../../src/study/video/codebook-preset";
import { fingerprintOf } from "../../src/study/video/fingerprint";
import { finishedLabel } from "./double-coded";
import { loadInPage } from "./in-page";
import { seedStudy } from "./seed";
import { openTab } from "./study";
import { expect } from "./test";

export interface StudyClip {
  child: string;
  name: string;
  buffer: Buffer;
  feedbackMs?: number;
  startMs?: number;
  /** It is in the study, but not on this device. */
  isMissing?: boolean;
}

export function loadClipTools(page: Page) {
  return loadInPage<typeof import("./clip-tools")>(page, new URL("./clip-tools.ts", import.meta.url));
}

/** Opens, as the lead, the Models tab of a study with a trial for each clip. The page must already show the app. */
export async function modelStudy(page: Page, clips: StudyClip[], more?: (trials: Trial[]) => Change[]) {
  const tools = await loadClipTools(page);
  const records: Change[] = [];
  const trials: Trial[] = [];
  for (const [index, { child, name, buffer, feedbackMs = null, startMs = 0, isMissing }] of clips.entries()) {
    // Suffixed, so that the same bytes can stand for several clips.
    const copies = clips.slice(0, index).filter((clip) => clip.buffer === buffer).length;
    const fingerprint = (await fingerprintOf(new Blob([new Uint8Array(buffer)]))) + "x".repeat(copies);
    const probed = await tools.evaluate(({ keepClip }, args) => keepClip(...args), [
      buffer.toString("base64"),
      isMissing ? null : fingerprint,
    ] as const);
    const participant = newParticipant(child);
    const trial = {
      ...newTrial(participant.id, name, { clip: fingerprint, startMs, endMs: probed.durationMs }),
      feedbackMs,
    };
    trials.push(trial);
    records.push(
      participantKind.put(participant),
      clipKind.put({ ...probed, fingerprint }),
      trialKind.put(trial),
    );
  }
  await seedStudy(page, "video", [...records, ...(more?.(trials) ?? [])]);
  await openTab(page, "Models");
  return trials;
}

/** Both passes of a trial, finished. Cues that are not listed are absent. */
export function finishedLabels(coder: Coder, trial: Trial, cues: readonly string[], level: string): Change[] {
  return PASSES.map((pass) => {
    const marks = UNCERTAINTY_CODEBOOK.cues
      .filter((cue) => cue.pass === pass)
      .map(({ id }) => [id, cues.includes(id) ? "present" : "absent"] as const);
    return finishedLabel(coder, trial, { pass, marks: Object.fromEntries(marks), level });
  });
}

/** Presses Extract features, waits for the end, and returns the cells of each clip's result. */
export async function extractFeatures(page: Page) {
  await page.getByRole("link", { name: "Features", exact: true }).click();
  await page.getByRole("button", { name: "Extract features" }).click();
  const progress = page.getByRole("progressbar", { name: "Extracting features" });
  await expect(progress).toBeVisible();
  await expect(progress).toBeHidden({ timeout: 200_000 });
  return tableCells(page, "Result for each clip");
}

/** The text of each cell under the header. */
export async function tableCells(page: Page, name: string) {
  const table = page.getByRole("table", { name, exact: true });
  await expect(table).toBeVisible({ timeout: 100_000 });
  return table.evaluate((element: HTMLTableElement) =>
    [...element.tBodies[0]!.rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
}

/** The prediction on screen: per cent, by the name of each level and cue. */
export async function shownProbabilities(page: Page) {
  const rows = [
    ...(await tableCells(page, "Label probabilities")),
    ...(await tableCells(page, "Cue probabilities")),
  ];
  return Object.fromEntries(rows.map(([name, text]) => [name!, Number(/\d+/.exec(text!))]));
}
