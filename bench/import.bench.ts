import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../scripts/browser";
import { seededRandom } from "../src/stats/random";
import { type Benchmark, timed } from "./benchmark";
import { observations } from "./command-inputs";

const ROWS = Number(process.env.CUEBOOK_BENCH_ROWS ?? 100_000);
const CLASSES = 20;
const STUDENT = "1";
const NO_LIMIT = { timeout: 0 };

/** A simulated table of observations through the command line, then through the screen: import, export, backup, a withdrawal and a merge. */
export const measure: Benchmark = async ({ url, seed }) => {
  const folder = mkdtempSync(join(tmpdir(), "cuebook-"));
  const path = join(folder, "observations.csv");
  writeFileSync(path, observations(ROWS, seededRandom(seed), CLASSES));
  const convertSeconds = await timed(() => {
    const { status } = spawnSync(process.execPath, ["dist/cli/cuebook.js", "convert", path], {
      stdio: "ignore",
    });
    if (status !== 0) throw new Error("cuebook convert failed.");
  });

  // A profile on disk, since a temporary one keeps its database in memory.
  const context = await chromium.launchPersistentContext(join(folder, "profile"), launchOptions());
  try {
    const page = await context.newPage();
    const press = (name: string, role: "button" | "link" = "button"): Promise<void> =>
      page.getByRole(role, { name, exact: true }).click(NO_LIMIT);
    const download = async (name: string): Promise<string> => {
      const [saved] = await Promise.all([page.waitForEvent("download", NO_LIMIT), press(name)]);
      await saved.saveAs(join(folder, saved.suggestedFilename()));
      return join(folder, saved.suggestedFilename());
    };
    await page.goto(url);
    await press("New study");
    await page.getByLabel("Study title").fill("Simulated");
    await page.getByLabel("Your name").fill("AA");
    await press("Create study");
    await press("Data", "link");
    await press("Import", "link");
    await page.evaluate(`window.longest = 0;
      new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))))
        .observe({ type: "longtask" });`);

    const previewSeconds = await timed(async () => {
      await page.locator("input[type=file]").first().setInputFiles(path);
      await page.getByText("This adds").waitFor(NO_LIMIT);
    });
    const importSeconds = await timed(async () => {
      await press("Import");
      await page.getByText(/^Imported \d/).waitFor(NO_LIMIT);
    });
    const exportSeconds = await timed(async () => {
      await press("Export", "link");
      await download("observations.csv");
    });
    let bundle = "";
    const backupSeconds = await timed(async () => {
      await press("Back up and merge", "link");
      bundle = await download("Export bundle");
    });
    await press("Withdraw or delete", "link");
    await page.getByLabel("Their study code").fill(STUDENT);
    await press("Withdraw…");
    await page.getByLabel("to confirm").fill(STUDENT);
    const withdrawSeconds = await timed(async () => {
      await press("Withdraw and erase");
      await page.getByRole("dialog").waitFor({ state: "hidden", ...NO_LIMIT });
    });
    const longestTaskMs = await page.evaluate("longest");
    await context.close();
    const mergeSeconds = await mergeElsewhere(join(folder, "other"), url, bundle);
    return {
      rows: ROWS,
      convertSeconds,
      previewSeconds,
      importSeconds,
      longestTaskMs,
      exportSeconds,
      backupSeconds,
      withdrawSeconds,
      mergeSeconds,
    };
  } finally {
    await context.close();
    rmSync(folder, { recursive: true });
  }
};

async function mergeElsewhere(profile: string, url: string, bundle: string): Promise<number> {
  const context = await chromium.launchPersistentContext(profile, launchOptions());
  try {
    const page = await context.newPage();
    await page.goto(url);
    return await timed(async () => {
      await page.locator("input[type=file]").first().setInputFiles(bundle);
      await page.getByRole("button", { name: "Import it" }).click(NO_LIMIT);
      await page.getByText(/^Imported \d/).waitFor(NO_LIMIT);
    });
  } finally {
    await context.close();
  }
}
