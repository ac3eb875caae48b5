import { appendFileSync, mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { chooseFiles } from "../e2e/support/bundles";
import { assignByPattern, submitDialog, uploadClips } from "../e2e/support/clips";
import { finishedLabel, loadNumbered } from "../e2e/support/numbered-study";
import { seedStudy } from "../e2e/support/seed";
import { openTab } from "../e2e/support/study";
import { coderKind, newCoder } from "../src/study/records/coder";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { newTrial, trialKind } from "../src/study/records/trial";
import { PASSES } from "../src/study/video/blinding";
import { type Benchmark, timeMs } from "./benchmark";
import { percentile } from "./video-study";

const TRIALS_EACH = 30;
const LAB_CLIPS = 2040;
const LARGE_BYTES = 4e9;
const CODERS = ["BB", "CC", "DD", "EE"].map((name) => newCoder(name, "coder"));

/** Setting a study up through the screen: adding files, the grid and assignment, at a lab's size and at the limit. */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const inProfile = async <Result>(work: (page: Page) => Promise<Result>): Promise<Result> => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(200_000);
    return work(page).finally(() => page.close());
  };
  return {
    files: await inProfile((page) => measureFiles(page, url, seed)),
    lab: await inProfile((page) => measureGrid(page, url, LAB_CLIPS)),
    limit: await inProfile((page) => measureGrid(page, url, 20_000)),
  };
};

async function measureFiles(page: Page, url: string, seed: number): Promise<Record<string, number>> {
  await seedStudy(page, "video", [], { url });
  const video = Buffer.from(
    await (
      await loadNumbered(page)
    ).evaluate(async ({ numberedVideo }) => {
      const file = await numberedVideo({ frames: 90, container: "mp4" });
      return [...new Uint8Array(await file.arrayBuffer())];
    }),
  );
  const folder = mkdtempSync(join(tmpdir(), "cuebook-bench-"));
  try {
    mkdirSync(join(folder, "clips"));
    for (const index of range(LAB_CLIPS)) {
      const name = `P${Math.floor(index / TRIALS_EACH)}_${index % TRIALS_EACH}.mp4`;
      const mark = Buffer.from(`${seed}/${index}`);
      writeFileSync(join(folder, "clips", name), Buffer.concat([video, freeBox(mark.length), mark]));
    }
    const large = join(folder, "large.mp4");
    writeFileSync(large, video);
    appendFileSync(large, freeBox(LARGE_BYTES));
    truncateSync(large, video.length + 8 + LARGE_BYTES);

    await openTab(page, "Set up", "Videos");
    const addFolder = (outcome: string): Promise<number> =>
      timeMs(async () => {
        await chooseFiles(page.getByRole("button", { name: "Choose a folder" }), join(folder, "clips"));
        await page.getByText(outcome).waitFor();
      });
    const addMs = await addFolder("Added 2,040 videos");
    const addAgainMs = await addFolder("2,040 videos were in the study already");
    const patternMs = await timeMs(() => assignByPattern(page));
    // With no room for a copy, this is the time to fingerprint and check it.
    const session = await page.context().newCDPSession(page);
    await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize: 2e8 });
    const linkLargeMs = await timeMs(() => uploadClips(page, [large]));
    await page.getByText("Added 1 video.").waitFor();
    return { clipBytes: video.length, addMs, addAgainMs, patternMs, linkLargeMs };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Half of the trials are coded. */
async function measureGrid(page: Page, url: string, count: number): Promise<Record<string, number>> {
  const trials = range(count).map((index) => {
    const footage = { clip: `clip${index}`, startMs: 0, endMs: 8000 };
    return {
      ...newTrial(`p${Math.floor(index / TRIALS_EACH)}`, String(1 + (index % TRIALS_EACH)), footage),
      footage,
    };
  });
  const coded = trials.filter((_, index) => index % 2 === 0);
  await seedStudy(
    page,
    "video",
    [
      ...CODERS.map((coder) => coderKind.put(coder)),
      ...range(count / TRIALS_EACH).map((index) => participantKind.put(newParticipant(`P${index}`))),
      ...trials.map((trial) => trialKind.put(trial)),
      ...coded.flatMap((trial, index) =>
        PASSES.map((pass) => finishedLabel(trial, pass, CODERS[index % CODERS.length]?.id)),
      ),
    ],
    { url },
  );
  await openTab(page, "Set up", "Codebook");
  await page.getByRole("region", { name: "Codebook" }).waitFor();
  const openMs = await timeMs(async () => {
    await page.getByRole("link", { name: "Trials" }).click();
    await page.locator("[role=gridcell]").first().waitFor();
  });
  const framesMs = await page.getByRole("grid").evaluate(async (grid) => {
    const gaps = [];
    let before = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 240; frame++) {
      // Two rows a frame, down and back up.
      grid.scrollTop += frame % 48 < 24 ? 60 : -60;
      const now = await new Promise(requestAnimationFrame);
      gaps.push(now - before);
      before = now;
    }
    return gaps;
  });
  await page.getByRole("link", { name: "Coders" }).click();
  await page.getByRole("button", { name: "Assign trials" }).click();
  const assignMs = await timeMs(() => submitDialog(page, "Assign"));
  return {
    openMs,
    frameMedianMs: percentile(framesMs, 0.5),
    frameP95Ms: percentile(framesMs, 0.95),
    assignMs,
  };
}

/** The header of an MP4 box that players skip. It makes each file different, or large. */
function freeBox(contentBytes: number): Buffer {
  const header = Buffer.from("0000free");
  header.writeUInt32BE(contentBytes + 8);
  return header;
}
