import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { range } from "d3-array";
import { CHILD, CODER, loadNumbered } from "../e2e/support/numbered-study";
import { pickCoder } from "../e2e/support/study";
import { newTrial } from "../src/study/records/trial";
import { type CodableTrial, queueOf } from "../src/study/video/queue";
import type { Benchmark } from "./benchmark";
import { fileInPage, openVideoStudy, percentile } from "./video-study";

const VIEWPORT = { width: 1440, height: 900 };
const MEMORY_EVERY = 50;
const HOUR_MS = 3_600_000;

/** The wait for the next clip in small and large studies, memory over 200 trials, and the cost of an hour's file. */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const folder = mkdtempSync(join(tmpdir(), "cuebook-next-clip-"));
  const [short, minute, hour] = ["short", "minute", "hour"].map((name) => join(folder, `${name}.mp4`)) as [
    string,
    string,
    string,
  ];
  const ffmpeg = (input: string[], options: string, output: string): void =>
    void execFileSync("ffmpeg", ["-v", "error", ...input, ...options.split(" "), output]);
  try {
    const sources = [
      "-f",
      "lavfi",
      "-i",
      "testsrc2=s=640x480:r=30",
      "-f",
      "lavfi",
      "-i",
      `anoisesrc=seed=${seed}`,
    ];
    ffmpeg(sources, "-t 0.3 -preset veryfast -pix_fmt yuv420p", short);
    ffmpeg(sources, "-t 60 -preset veryfast -pix_fmt yuv420p -g 60", minute);
    ffmpeg(["-stream_loop", "60", "-i", minute], "-c copy", hour);
    return {
      clips10: await codeClips(browser, url, short, 10, 9),
      clips2040: await codeClips(browser, url, short, 2040, 30),
      clips20000: await codeClips(browser, url, short, 20_000, 200),
      oneHour: await codeHour(browser, url, hour),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
};

async function codeClips(
  browser: Browser,
  url: string,
  path: string,
  size: number,
  coded: number,
): Promise<object> {
  const ranges = range(size).map((index) => ({ clip: `clip${index}`, startMs: 0, endMs: 300 }));
  const { page } = await seedFootage(browser, url, path, ranges, coded + 2);
  const startedMs = performance.now();
  await page.getByRole("link", { name: "Start muted pass" }).click();
  await page.getByRole("button", { name: "Unclear", disabled: false }).waitFor();
  const firstPlayedMs = Math.round(performance.now() - startedMs);
  await page.getByLabel("Speed").selectOption("2");

  const waitsMs = [];
  const memoryMb: Record<number, object> = {};
  for (let count = 1; count <= coded; count++) {
    waitsMs.push(await labelAndWait(page));
    if (count % MEMORY_EVERY === 0) memoryMb[count] = await memoryOf(browser, page);
  }
  await page.context().close();
  return { medianMs: percentile(waitsMs, 0.5), p95Ms: percentile(waitsMs, 0.95), firstPlayedMs, memoryMb };
}

/** First ten one-second trials spread over the hour, then the whole hour as one trial, played at four places. */
async function codeHour(browser: Browser, url: string, path: string): Promise<object> {
  const cuts = range(1000, HOUR_MS, HOUR_MS / 10).map((startMs) => ({
    clip: "hour",
    startMs,
    endMs: startMs + 1000,
  }));
  const { page, queue } = await seedFootage(
    browser,
    url,
    path,
    [...cuts, { clip: "hour", startMs: 0, endMs: HOUR_MS }],
    11,
  );
  const cost = await page.evaluateHandle(() => {
    const seen = { readBytes: 0, largestReadBytes: 0, longestTaskMs: 0 };
    const read = Reflect.get(Blob.prototype, "arrayBuffer");
    Blob.prototype.arrayBuffer = function () {
      seen.readBytes += this.size;
      seen.largestReadBytes = Math.max(seen.largestReadBytes, this.size);
      return read.call(this);
    };
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries())
        seen.longestTaskMs = Math.max(seen.longestTaskMs, duration);
    }).observe({ type: "longtask" });
    return seen;
  });
  const open = async ({ id }: CodableTrial): Promise<number> => {
    const startedMs = performance.now();
    await page.goto(`${url}#/study/seeded/pass/muted/${id}`);
    await page
      .getByRole("timer")
      .getByText(/0:00\.[0-4](?!00)/)
      .waitFor();
    const openedMs = performance.now() - startedMs;
    await page
      .getByRole("timer")
      .getByText(/0:00\.9|0:01/)
      .waitFor();
    return openedMs;
  };
  const [whole, ...parts] = queue.toSorted((a, b) => a.footage.startMs - b.footage.startMs);
  for (const trial of parts) await open(trial);
  const afterCuts = { ...(await cost.jsonValue()), ...(await memoryOf(browser, page)) };

  const openMs = Math.round(await open(whole!));
  const position = page.getByRole("slider", { name: "Position" });
  for (const x of [250, 500, 750]) {
    const before = await position.getAttribute("aria-valuenow");
    await position.click({ position: { x, y: 10 } });
    await page.keyboard.press("Space");
    await page.waitForFunction(
      (fromMs) => Number(document.querySelector("[role=slider]")!.ariaValueNow) > fromMs,
      Number(before) + 60_000,
    );
    await page.waitForTimeout(1000);
  }
  const afterWhole = { openMs, ...(await cost.jsonValue()), ...(await memoryOf(browser, page)) };
  await page.context().close();
  return { fileBytes: statSync(path).size, afterCuts, afterWhole };
}

/** Only the clips of the queue's first `stored` trials get a file. */
async function seedFootage(
  browser: Browser,
  url: string,
  path: string,
  ranges: CodableTrial["footage"][],
  stored: number,
): Promise<{ page: Page; queue: CodableTrial[] }> {
  const context = await browser.newContext({ viewport: VIEWPORT });
  const page = await context.newPage();
  const trials = ranges.map((footage, index) => newTrial(CHILD.id, String(index + 1), footage));
  const queue = queueOf(CODER.id, {
    study: "seeded",
    trials,
    participants: [CHILD],
    assignments: [],
    gold: [],
  });
  const clipsOf = (some: CodableTrial[]): string[] => [...new Set(some.map(({ footage }) => footage.clip))];
  await page.goto(url);
  const probed = await (
    await loadNumbered(page)
  ).evaluate(
    async ({ probeVideo, storeCopies }, { file, fingerprints }) => {
      await storeCopies("seeded", fingerprints, file);
      return probeVideo(file);
    },
    { file: await fileInPage(page, path), fingerprints: clipsOf(queue.slice(0, stored)) },
  );
  await openVideoStudy(
    page,
    url,
    clipsOf(queue).map((fingerprint) => ({ ...probed, fingerprint })),
    queue,
  );
  // A fresh page, so that the memory which seeding took is not counted.
  const address = page.url();
  await page.close();
  const fresh = await context.newPage();
  await fresh.goto(address);
  await pickCoder(fresh, CODER.name);
  await fresh.getByRole("link", { name: "Start muted pass" }).waitFor();
  return { page: fresh, queue };
}

/** From the label's key, through its save, to the first frame of the next clip. Then waits for that to play through. */
function labelAndWait(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const heading = document.querySelector("h1")!.textContent;
    const level = document.querySelector("[aria-label=Unclear]")!;
    const frames = CanvasRenderingContext2D.prototype;
    const draw = Reflect.get(frames, "drawImage");
    const drawn = Promise.withResolvers<number>();
    frames.drawImage = function (...args: unknown[]) {
      Reflect.apply(draw, this, args);
      const isNext = document.querySelector("h1")?.textContent !== heading && level.ariaDisabled === "true";
      if (isNext && this.canvas.closest("[aria-label=Video]")) drawn.resolve(performance.now());
    };
    const startedMs = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "2", bubbles: true }));
    const waitMs = (await drawn.promise) - startedMs;
    frames.drawImage = draw;
    while (level.ariaDisabled === "true") await new Promise(requestAnimationFrame);
    return waitMs;
  });
}

/** After a collection: the script heap, and the resident size of the largest page process. */
async function memoryOf(browser: Browser, page: Page): Promise<object> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devTools.send("Runtime.getHeapUsage");
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const sizesKb = execFileSync("ps", ["-o", "rss=", "-p", ids.join(",")], { encoding: "utf8" })
    .trim()
    .split(/\s+/);
  return {
    heapMb: Number((usedSize / 1e6).toFixed(1)),
    residentMb: Math.round(Math.max(...sizesKb.map(Number)) / 1000),
  };
}
