import type { Page } from "@playwright/test";
import type { Change } from "../../src/study/record-kind";
import { clipKind } from "../../src/study/records/clip";
import type { Pass } from "../../src/study/records/codebook";
import { coderKind, newCoder } from "../../src/study/records/coder";
import { type Label, labelKind } from "../../src/study/records/label";
import { newParticipant, participantKind } from "../../src/study/records/participant";
import { newTrial, trialKind } from "../../src/study/records/trial";
import { UNCERTAINTY_CODEBOOK } from "../../src/study/video/codebook-preset";
import { type CodableTrial, queueOf } from "../../src/study/video/queue";
import { finish, workingLabel } from "../../src/study/video/two-pass";
import { loadInPage } from "./in-page";
import type { NumberedOptions } from "./numbered-video";
import { seedStudy } from "./seed";
import { expect } from "./test";

export const CODER = newCoder("BB", "coder");
export const CHILD = newParticipant("KID-77");

export function loadNumbered(page: Page) {
  return loadInPage<typeof import("./numbered-video")>(page, new URL("./numbered-video.ts", import.meta.url));
}

interface StudyOptions {
  /** How to make it, or its bytes. */
  video: NumberedOptions | Uint8Array<ArrayBuffer>;
  /** The trials cut from it. By default it is one trial. */
  rangesMs?: [number, number][];
  /** More records, given the trials in the coder's order. */
  more?: (trials: CodableTrial[]) => Change[];
}

/** Opens, as the coder BB, the Code tab of a study of one numbered video. The trials are in BB's order. */
export async function numberedStudy(page: Page, { video, rangesMs, more }: StudyOptions) {
  await page.goto("./");
  const tools = await loadNumbered(page);
  const fingerprint = "numbered";
  const probed = await tools.evaluate(
    async ({ numberedVideo, probeVideo, storeCopies }, clip) => {
      const file = "frames" in clip.video ? await numberedVideo(clip.video) : new Blob([clip.video]);
      await storeCopies("seeded", [clip.fingerprint], file);
      return probeVideo(file);
    },
    { video, fingerprint },
  );
  const made = (rangesMs ?? [[0, probed.durationMs]]).map(([startMs, endMs], index) => ({
    ...newTrial(CHILD.id, `T${index + 1}`, { clip: fingerprint, startMs, endMs }),
    attributes: { condition: "Hard-First", difficulty: "10:9", correct: "wrong-answer" },
  }));
  const sources = { study: "seeded", trials: made, participants: [CHILD], assignments: [], gold: [] };
  const trials = queueOf(CODER.id, sources);
  const records = [
    coderKind.put(CODER),
    participantKind.put(CHILD),
    clipKind.put({ ...probed, fingerprint }),
    ...trials.map((trial) => trialKind.put(trial)),
    ...(more?.(trials) ?? []),
  ];
  await seedStudy(page, "video", records, { as: CODER.name });
  return trials;
}

/** What is on disk, once the coding screen has nothing left to save. */
export async function storedLabels(page: Page) {
  await expect(page.getByText("Saving…")).toHaveCount(0);
  return (await loadNumbered(page)).evaluate(({ readLabels }) => readLabels("seeded"));
}

export function passUrl(pass: string, trial: string) {
  return `./#/study/seeded/pass/${pass}/${trial}`;
}

/** The coder's finished label, for seeding. */
export function finishedLabel(trial: CodableTrial, pass: Pass, coder = CODER.id, more: Partial<Label> = {}) {
  const work = { labels: { muted: null, unmuted: null }, amendment: null, heard: false, looked: false };
  const blank = workingLabel(
    { coder, trial: trial.id, participant: trial.participant, pass },
    work,
    UNCERTAINTY_CODEBOOK,
  );
  return labelKind.put({ ...finish(blank, "unclear", UNCERTAINTY_CODEBOOK), ...more });
}
