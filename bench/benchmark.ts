import type { Browser } from "@playwright/test";

/** What a `NAME.bench.ts` file exports as `measure`. `url` serves the production build; `seed` is fresh. */
export type Benchmark = (run: {
  browser: Browser;
  url: string;
  seed: number;
}) => Promise<Record<string, unknown>>;

/** In seconds. */
export async function timed(work: () => unknown): Promise<number> {
  return Math.round((await timeMs(work)) / 10) / 100;
}

export async function timeMs(work: () => unknown): Promise<number> {
  const startMs = performance.now();
  await work();
  return Math.round(performance.now() - startMs);
}
