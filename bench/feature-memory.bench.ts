import { range } from "d3-array";
import { drawnClips } from "../e2e/support/drawn-clips";
import { modelStudy } from "../e2e/support/model-study";
import type { Benchmark } from "./benchmark";
import { type Memory, residentMemory } from "./resident-memory";

const CLIPS = 200;
const SAMPLE_EVERY = 20;

/** The resident memory of the page's and the graphics processes, as 200 short clips go through the queue. */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const page = await (await browser.newContext({ baseURL: url })).newPage();
  await page.goto(url);
  const [clip] = await drawnClips(page, [{ name: "", character: 1, seed, cues: ["hand-on-face"] }]);
  const stretch = { buffer: clip!.buffer, startMs: 1000, feedbackMs: 300 };
  await modelStudy(
    page,
    range(CLIPS).map((index) => ({ ...stretch, child: `P${index % 10}`, name: `${index}` })),
  );
  await page.getByRole("link", { name: "Features", exact: true }).click();
  await page.getByRole("button", { name: "Extract features" }).click();

  const memory: Record<number, Memory> = {};
  // The last sample comes before the end, while the workers still run.
  for (const done of [...range(SAMPLE_EVERY, CLIPS, SAMPLE_EVERY), CLIPS - 5]) {
    const hasReached = (count: number): boolean =>
      Number(/(\d+) of \d+ trials extracted/.exec(document.body.textContent)?.[1]) >= count;
    await page.waitForFunction(hasReached, done, { timeout: 0, polling: 200 });
    memory[done] = await residentMemory(browser);
  }
  return { clips: CLIPS, memory };
};
