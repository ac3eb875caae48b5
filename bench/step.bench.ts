import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { CHILD, loadNumbered } from "../e2e/support/numbered-study";
import { newTrial } from "../src/study/records/trial";
import type { CodableTrial } from "../src/study/video/queue";
import type { Benchmark } from "./benchmark";
import { fileInPage, openVideoStudy, percentile } from "./video-study";

const RECORDING = "numbered-mediarecorder.webm";
/** A seek is slow, so the baseline steps this far forward and back from a seeded frame. */
const SEEK_RUN = 20;

interface Steps {
  wrong: number;
  timesMs: number[];
}

/**
 * Steps through every frame of each numbered video and back, by key, on the coding screen and with no pause between
 * steps. A step lasts from its key until its pixels can be read. ffmpeg says which number each frame holds.
 */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const folder = mkdtempSync(join(tmpdir(), "cuebook-step-"));
  const random = randomInt.source(randomLcg(seed));
  const all: { name: string; steps: Steps; seeks: Steps }[] = [];
  const refused: Record<string, string> = {};
  try {
    execFileSync("bash", ["../shared/make-numbered-videos.sh", folder]);
    copyFileSync(`../shared/data/footage/${RECORDING}`, join(folder, RECORDING));
    for (const name of readdirSync(folder)) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      const numbers = numbersIn(join(folder, name));
      const result = await measureVideo(
        page,
        url,
        join(folder, name),
        numbers,
        random(numbers.length - SEEK_RUN - 1)(),
      );
      if (typeof result === "string") refused[name] = result;
      else all.push({ name, ...result });
      await page.close();
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const summary = (runs: typeof all): Record<string, number> => {
    const [steps, seeks] = [
      runs.flatMap((run) => run.steps.timesMs),
      runs.flatMap((run) => run.seeks.timesMs),
    ];
    return {
      wrongFrames: runs.reduce((count, run) => count + run.steps.wrong, 0),
      p95Ms: percentile(steps, 0.95),
      seekP95Ms: percentile(seeks, 0.95),
      medianMs: percentile(steps, 0.5),
      seekMedianMs: percentile(seeks, 0.5),
      steps: steps.length,
      seeks: seeks.length,
      seekWrongFrames: runs.reduce((count, run) => count + run.seeks.wrong, 0),
    };
  };
  console.table(Object.fromEntries(all.map((run) => [run.name, summary([run])])));
  return { ...summary(all), refused };
};

function numbersIn(path: string): number[] {
  const strip = "crop=iw:2:0:ih/16,scale=16:1:flags=neighbor";
  const options = ["-vsync", "passthrough", "-vf", strip, "-pix_fmt", "gray", "-f", "rawvideo"];
  const cells = execFileSync("ffmpeg", ["-v", "fatal", "-i", path, ...options, "-"]);
  return range(0, cells.length, 16).map((start) =>
    range(14).reduce((number, bit) => number + (Number(cells[start + bit]! > 128) << bit), 0),
  );
}

/** A string is the message with which the video was refused. */
async function measureVideo(
  page: Page,
  url: string,
  path: string,
  numbers: number[],
  seekFrom: number,
): Promise<{ steps: Steps; seeks: Steps } | string> {
  await page.goto(url);
  let tools = await loadNumbered(page);
  const probed = await tools.evaluate(
    async ({ probeVideo, storeCopies }, file) => {
      await storeCopies("seeded", ["clip"], file);
      return probeVideo(file).catch((error: Error) => error.message);
    },
    await fileInPage(page, path),
  );
  if (typeof probed === "string") return probed;
  const trial = newTrial(CHILD.id, "1", {
    clip: "clip",
    startMs: 0,
    endMs: probed.durationMs,
  }) as CodableTrial;
  await openVideoStudy(page, url, [{ ...probed, fingerprint: "clip" }], [trial]);
  await page.getByRole("link", { name: "Start muted pass" }).click();
  await page
    .getByRole("timer")
    .getByText(/0:00\.[5-9]|0:0[1-9]/)
    .waitFor();
  await page.keyboard.press("Home");
  await page.getByRole("timer").getByText("0:00.000").waitFor();
  tools = await loadNumbered(page);

  const { startsMs, ...steps } = await tools.evaluate(async ({ numberOnScreen }, expected) => {
    const position = document.querySelector("[role=slider]")!;
    const result = {
      wrong: Number(numberOnScreen() !== expected[0]),
      timesMs: [] as number[],
      startsMs: [0],
    };
    const forward = [...expected.keys()];
    for (const [step, frame] of [...forward.slice(1), ...forward.toReversed().slice(1)].entries()) {
      const key = step < expected.length - 1 ? "ArrowRight" : "ArrowLeft";
      const moved = Promise.withResolvers<unknown>();
      const observer = new MutationObserver(moved.resolve);
      observer.observe(position, { attributeFilter: ["aria-valuenow"] });
      const stuck = setTimeout(moved.resolve, 5000);
      const startedMs = performance.now();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await moved.promise;
      result.wrong += Number(numberOnScreen() !== expected[frame]);
      result.timesMs.push(performance.now() - startedMs);
      result.startsMs[frame] = Number(position.ariaValueNow);
      observer.disconnect();
      clearTimeout(stuck);
      await new Promise((resolve) => setTimeout(resolve));
    }
    return result;
  }, numbers);

  const run = range(seekFrom, seekFrom + SEEK_RUN + 1);
  const targets = [...run, ...run.toReversed().slice(1)].map((frame) => ({
    number: numbers[frame],
    middleMs: (startsMs[frame]! + startsMs[frame + 1]!) / 2,
  }));
  const seeks = await tools.evaluate(
    async ({ readNumber, VideoFile }, baseline) => {
      const clip = await VideoFile.open(baseline.file);
      const video = Object.assign(document.createElement("video"), {
        src: URL.createObjectURL(baseline.file),
      });
      document.body.replaceChildren(video);
      await new Promise((resolve) => video.addEventListener("loadeddata", resolve));
      const result = { wrong: 0, timesMs: [] as number[] };
      for (const [step, { number, middleMs }] of baseline.targets.entries()) {
        const startedMs = performance.now();
        video.currentTime = clip.toFileSeconds(middleMs);
        await new Promise((resolve) => video.addEventListener("seeked", resolve, { once: true }));
        const isWrong = readNumber(video) !== number;
        // The first seek only gets there.
        if (step === 0) continue;
        result.wrong += Number(isWrong);
        result.timesMs.push(performance.now() - startedMs);
      }
      return result;
    },
    { file: await fileInPage(page, path), targets },
  );
  return { steps, seeks };
}
