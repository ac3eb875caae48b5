import type { JSHandle, Page } from "@playwright/test";
import { quantile } from "d3-array";
import { CHILD, CODER } from "../e2e/support/numbered-study";
import { seedStudy } from "../e2e/support/seed";
import { type Clip, clipKind } from "../src/study/records/clip";
import { coderKind } from "../src/study/records/coder";
import { participantKind } from "../src/study/records/participant";
import { trialKind } from "../src/study/records/trial";
import type { CodableTrial } from "../src/study/video/queue";

/** A file on disk as a `File` in the page, unread. */
export async function fileInPage(page: Page, path: string): Promise<JSHandle<File>> {
  const input = await page.evaluateHandle(() =>
    Object.assign(document.createElement("input"), { type: "file" }),
  );
  await input.setInputFiles(path);
  return input.evaluateHandle(({ files }) => files![0]!);
}

/** Opens the Code tab of a study of these clips and trials. */
export async function openVideoStudy(
  page: Page,
  url: string,
  clips: Clip[],
  trials: CodableTrial[],
): Promise<void> {
  const records = [
    coderKind.put(CODER),
    participantKind.put(CHILD),
    ...clips.map((clip) => clipKind.put(clip)),
    ...trials.map((trial) => trialKind.put(trial)),
  ];
  await seedStudy(page, "video", records, { as: CODER.name, url });
}

export function percentile(valuesMs: number[], share: number): number {
  return Number(quantile(valuesMs, share)?.toFixed(1));
}
