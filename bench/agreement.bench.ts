import type { Page } from "@playwright/test";
import { median, range } from "d3-array";
import { chooseFiles, upload } from "../e2e/support/bundles";
import { loadInPage } from "../e2e/support/in-page";
import { seedStudy } from "../e2e/support/seed";
import { openTab } from "../e2e/support/study";
import { seededRandom } from "../src/stats/random";
import { DRAWS } from "../src/stats/variable-report";
import type { Benchmark } from "./benchmark";

const UNITS = 100_000;
const TRIALS_EACH = 30;
const CATEGORIES = 6;
const RUNS = 3;

/**
 * From choosing a table of two coders' ratings to the report on screen, with every statistic bootstrapped by
 * participant. The baseline is the usual bootstrap, in the same browser on typed arrays: each draw visits the units
 * of the participants it picks. It computes one kappa, reads no file and draws nothing: `kappaSeconds` is our
 * time for that same job.
 */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const page = await browser.newPage();
  // tsx wraps named functions in this, and those that are sent to the page take the wrapper along.
  await page.addInitScript("globalThis.__name = (named) => named");
  await seedStudy(page, "video", [], { url });
  await openTab(page, "Agreement", "Your own table");
  const pairs = simulatedPairs(10 * UNITS, seed);

  const usual = await timeReport(page, pairs.slice(0, UNITS));
  const large = await timeReport(page, pairs);
  const kappas = [];
  const baselines = [];
  for (let run = 0; run < RUNS; run++) {
    kappas.push(await timeKappa(page, pairs.slice(0, UNITS)));
    baselines.push(await timeBaseline(page, pairs.slice(0, UNITS)));
  }
  return {
    seconds: usual.seconds,
    tenfoldSeconds: large.seconds,
    longestFrameGapMs: Math.max(usual.longestFrameGapMs, large.longestFrameGapMs),
    kappaSeconds: median(kappas),
    baselineSeconds: median(baselines, ({ seconds }) => seconds),
    interval: usual.interval,
    baselineInterval: baselines[0]?.interval,
  };
};

type Pair = [number, number];

function simulatedPairs(count: number, seed: number): Pair[] {
  const random = seededRandom(seed);
  const category = (): number => Math.floor(random() ** 2 * CATEGORIES);
  return range(count).map(() => {
    const first = category();
    return [first, random() < 0.7 ? first : category()];
  });
}

async function timeReport(
  page: Page,
  pairs: readonly Pair[],
): Promise<{ seconds: number; longestFrameGapMs: number; interval: string }> {
  const lines = pairs.map(
    (pair, unit) => `p${Math.floor(unit / TRIALS_EACH)},${unit % TRIALS_EACH},${pair.join()}`,
  );
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const file = upload(`${pairs.length}-${run}.csv`, ["participant,trial,AA,BB", ...lines].join("\n"));
    const watch = await page.evaluateHandle((name) => {
      const result = new Promise<{ seconds: number; gapMs: number }>((resolve) => {
        const watchFrames = (startMs: number, lastMs: number, gapMs: number): void => {
          const wasShown = document.body.textContent.includes(`coders in ${name}`);
          requestAnimationFrame(() => {
            const nowMs = performance.now();
            const longestMs = Math.max(gapMs, nowMs - lastMs);
            if (wasShown) resolve({ seconds: (nowMs - startMs) / 1000, gapMs: longestMs });
            else watchFrames(startMs, nowMs, longestMs);
          });
        };
        addEventListener("change", () => watchFrames(performance.now(), performance.now(), 0), {
          once: true,
          capture: true,
        });
      });
      return { result };
    }, file.name);
    await chooseFiles(page.getByRole("button", { name: "Choose a file" }), file);
    runs.push(await watch.evaluate(({ result }) => result));
  }
  return {
    seconds: median(runs, ({ seconds }) => seconds)!,
    longestFrameGapMs: Math.max(...runs.map(({ gapMs }) => gapMs)),
    interval: await page
      .getByText(/^95% CI/)
      .first()
      .innerText(),
  };
}

async function timeKappa(page: Page, pairs: readonly Pair[]): Promise<number> {
  const stats = await loadInPage<typeof import("../src/stats/reliability")>(
    page,
    new URL("../src/stats/reliability.ts", import.meta.url),
  );
  return stats.evaluate(
    ({ kappaFigure }, { json, categories, each, draws }) => {
      const rows = JSON.parse(json) as Pair[];
      const clusters = rows.map((_, unit) => `p${Math.floor(unit / each)}`);
      const startMs = performance.now();
      kappaFigure({ categories, coders: 2, rows, clusters }, { draws, clusterName: "participants" });
      return (performance.now() - startMs) / 1000;
    },
    { json: JSON.stringify(pairs), categories: CATEGORIES, each: TRIALS_EACH, draws: DRAWS },
  );
}

function timeBaseline(page: Page, pairs: readonly Pair[]): Promise<{ seconds: number; interval: number[] }> {
  return page.evaluate(
    ({ codes, size, each, draws }) => {
      const cells = Uint8Array.from(codes);
      const participants = Math.ceil(cells.length / each);
      const kappas = new Float64Array(draws);
      const startMs = performance.now();
      for (let draw = 0; draw < draws; draw++) {
        const table = new Int32Array(size * size);
        for (let pick = 0; pick < participants; pick++) {
          const from = Math.floor(Math.random() * participants) * each;
          for (let unit = from, to = Math.min(from + each, cells.length); unit < to; unit++)
            table[cells[unit]!]!++;
        }
        let [total, agreeing, chance] = [0, 0, 0];
        for (let i = 0; i < size; i++) {
          let [row, column] = [0, 0];
          for (let j = 0; j < size; j++) {
            row += table[i * size + j]!;
            column += table[j * size + i]!;
          }
          total += row;
          agreeing += table[i * size + i]!;
          chance += row * column;
        }
        kappas[draw] = (agreeing * total - chance) / (total ** 2 - chance);
      }
      kappas.sort();
      const interval = [0.025, 0.975].map((share) => kappas[Math.floor(share * draws)]!);
      return { seconds: (performance.now() - startMs) / 1000, interval };
    },
    {
      codes: pairs.map(([first, second]) => first * CATEGORIES + second),
      size: CATEGORIES,
      each: TRIALS_EACH,
      draws: DRAWS,
    },
  );
}
