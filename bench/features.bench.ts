import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { drawnClips } from "../e2e/support/drawn-clips";
import type { Shot } from "../e2e/support/filming";
import { filmed } from "../e2e/support/footage";
import { loadInPage } from "../e2e/support/in-page";
import { loadClipTools, modelStudy } from "../e2e/support/model-study";
import { sharedFile } from "../scripts/shared-file";
import { seededRandom, shuffled } from "../src/stats/random";
import type { Benchmark } from "./benchmark";

const CLIP_SECONDS = Number(process.env.CUEBOOK_BENCH_SECONDS ?? 60);

/**
 * One clip through the screen in a fresh profile, from the press of the button, so loading the models counts. The
 * baseline's time leaves its loading out.
 */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const context = await browser.newContext({ baseURL: url, serviceWorkers: "block", bypassCSP: true });
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  await page.goto(url);
  const { sources, footage } = await sourceClips(page);
  const buffer = await looped(page, shuffled(sources, seededRandom(seed)));

  await modelStudy(page, [{ child: "P1", name: "1", buffer }]);
  await page.getByRole("link", { name: "Features", exact: true }).click();
  await page.getByRole("button", { name: "Extract features" }).click();
  const startMs = performance.now();
  await page.getByText("1 of 1 trial extracted").waitFor();
  const seconds = (performance.now() - startMs) / 1000;
  const cached = await (await loadClipTools(page)).evaluate(({ cachedMeasures }) => cachedMeasures());

  const folders = readdirSync("dist/app/runtimes").map((name) => `${url}runtimes/${name}/`);
  const module = new URL("./features-baseline.ts", import.meta.url);
  const baseline = await (
    await loadInPage<typeof import("./features-baseline")>(page, module)
  ).evaluate(({ seekAndTrack }, args) => seekAndTrack(...args), [
    buffer.toString("base64"),
    CLIP_SECONDS,
    folders,
  ] as [string, number, string[]]);
  const rounded = (value: number): number => Number(value.toFixed(2));
  return {
    seconds: rounded(seconds),
    baselineSeconds: rounded(baseline.seconds),
    clipSeconds: CLIP_SECONDS,
    speedUp: rounded(baseline.seconds / seconds),
    framesWithFace: Object.values(cached)[0]!.confidence!.filter(Number.isFinite).length,
    baselineFramesWithFace: baseline.framesWithFace,
    footage,
  };
};

async function sourceClips(page: Page): Promise<{ sources: Buffer[]; footage: string }> {
  let isMissing = false;
  const folder = sharedFile("data/footage", (note) => {
    isMissing = true;
    console.error(note);
  });
  if (isMissing) {
    const cues = ["smile", "hand-on-face", "head-tilt"];
    const drawn = await drawnClips(
      page,
      cues.map((cue, seed) => ({ name: cue, character: seed, seed, cues: [cue] })),
    );
    return { sources: drawn.map(({ buffer }) => buffer), footage: "drawn" };
  }
  const names = readdirSync(folder).filter((name) => !name.startsWith("numbered"));
  return { sources: names.map((name) => readFileSync(join(folder, name))), footage: "shared" };
}

async function looped(page: Page, sources: Buffer[]): Promise<Buffer> {
  const tools = await loadClipTools(page);
  const shots: Shot[] = [];
  for (let fromMs = 0; fromMs < CLIP_SECONDS * 1000; fromMs = shots.at(-1)!.toMs) {
    const clip = shots.length % sources.length;
    const bytes = sources[clip]!.toString("base64");
    const { durationMs } = await tools.evaluate(({ keepClip }, text) => keepClip(text, null), bytes);
    shots.push({ clip, fromMs, toMs: Math.min(CLIP_SECONDS * 1000, fromMs + durationMs) });
  }
  return filmed(page, sources, { width: 640, height: 480, shots, hasSound: true });
}
