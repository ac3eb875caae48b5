import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { tableCells } from "../e2e/support/model-study";
import { chooseSettings, pressTrain } from "../e2e/support/simulated-study";
import { openTab } from "../e2e/support/study";
import { launchOptions } from "../scripts/browser";
import { type Benchmark, timed } from "./benchmark";

const NO_LIMIT = { timeout: 0 };
const SAMPLE_EVERY_MS = 1000;

/** The recommended ensemble on the demo's 2,040 trials, through the screen: its time, its memory and its scores. */
export const measure: Benchmark = async ({ url, seed }) => {
  // A profile on disk, since a temporary one keeps its database in memory.
  const profile = mkdtempSync(join(tmpdir(), "cuebook-"));
  const context = await chromium.launchPersistentContext(profile, launchOptions());
  let sampling: ReturnType<typeof setInterval> | undefined;
  try {
    const page = await context.newPage();
    await page.goto(url);
    const demoSeconds = await timed(async () => {
      await page.getByRole("link", { name: "Try the video demo" }).click();
      await page.getByRole("region", { name: "Muted pass", exact: true }).waitFor(NO_LIMIT);
    });
    const tabSeconds = await timed(async () => {
      await openTab(page, "Models");
      await page.getByText("There is enough to learn from").waitFor(NO_LIMIT);
    });
    await chooseSettings(page, { Seed: seed % 1_000_000 });
    const forecast = await page.getByText("Training takes up to").innerText(NO_LIMIT);
    await page.evaluate(`window.longest = 0;
      new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))))
        .observe({ type: "longtask" });`);

    // Workers live in their page's process.
    const { processInfo } = await (
      await context.browser()!.newBrowserCDPSession()
    ).send("SystemInfo.getProcessInfo");
    const pages = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    let peakResidentMb = 0;
    sampling = setInterval(() => {
      const sizesKb = execFileSync("ps", ["-o", "rss=", "-p", pages.join()], { encoding: "utf8" })
        .trim()
        .split(/\s+/);
      peakResidentMb = Math.max(peakResidentMb, ...sizesKb.map((size) => Math.round(Number(size) / 1000)));
    }, SAMPLE_EVERY_MS);
    const seconds = await timed(async () => {
      await pressTrain(page);
      await page.getByRole("table", { name: "Test scores", exact: true }).waitFor(NO_LIMIT);
    });
    const scores = await tableCells(page, "Test scores");
    return {
      seconds,
      peakResidentMb,
      longestTaskMs: await page.evaluate("longest"),
      forecast,
      demoSeconds,
      tabSeconds,
      scores,
    };
  } finally {
    clearInterval(sampling);
    await context.close();
    rmSync(profile, { recursive: true });
  }
};
