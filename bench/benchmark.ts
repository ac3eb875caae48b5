import type { Browser } from "@playwright/test";

/** What a `NAME.bench.ts` file exports as `measure`. `url` serves the production build; `seed` is fresh. */
export type Benchmark = (run: {
  browser: Browser;
  url: string;
  seed: number;
}) => Promise<Record<string, unknown>>;
