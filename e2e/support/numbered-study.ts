import type { Page } from "@playwright/test";
import { type CodableTrial, queueOf } from "../../src/study/queue";
import type { Change } from "../../src/study/record-kind";
import { clipKind } from "../../src/study/records/clip";
import { coderKind, newCoder } from "../../src/study/records/coder";
import { newParticipant, participantKind } from "../../src/study/records/participant";
import { newTrial, trialKind } from "../../src/study/records/trial";
import { loadInPage } from "./in-page";
import type { NumberedOptions } from "./numbered-video";
import { seedStudy } from "./seed";

export const CODER = newCoder("BB", "coder");
export const CHILD = newParticipant("KID-77");

export function loadNumbered(page: Page) {
  return loadInPage<typeof import("./numbered-video")>(page, new URL("./numbered-video.ts", import.meta.url));
}

interface StudyOptions {
  video: NumberedOptions;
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
      const file = await numberedVideo(clip.video);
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
