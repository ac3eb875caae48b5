import type { Page } from "@playwright/test";
import { quantile, range } from "d3-array";
import { CLASS, classOf } from "../e2e/support/classroom";
import { LEAD, seedStudy } from "../e2e/support/seed";
import { lessonBy, momentAt, rowsOf } from "../scripts/simulated-coding";
import { seededRandom } from "../src/stats/random";
import { matchObservations } from "../src/study/agreement/pairing";
import { coderKind, newCoder } from "../src/study/records/coder";
import { type Lesson, lessonKind } from "../src/study/records/lesson";
import { type Observation, observationKind } from "../src/study/records/observation";
import type { Benchmark } from "./benchmark";

const PARTNER = newCoder("BB", "coder");
const STUDENTS = 28;
const ROWS_PER_LESSON = 125;
const DECISIONS = 50;

/** Pairing alone in Node, then the report, rounds, adjudication and final labels through the screen, each at two sizes. */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const pairingMs = Object.fromEntries(
    [10_000, 100_000, 1_000_000].map((size) => {
      const { lessons, rows } = doubleCoded(size, seed);
      const startedMs = performance.now();
      matchObservations(lessons, rows, { values: "original", matchWithinMs: 20_000 });
      return [size, Math.round(performance.now() - startedMs)];
    }),
  );
  const screens: Record<number, unknown> = {};
  for (const size of [1000, 100_000]) {
    const page = await browser.newPage();
    const { lessons, rows } = doubleCoded(size, seed);
    const records = [
      ...lessons.map((lesson) => lessonKind.put(lesson)),
      ...rows.map((row) => observationKind.put(row)),
    ];
    await seedStudy(page, "classroom", [...classOf(STUDENTS), coderKind.put(PARTNER), ...records], { url });
    screens[size] = await timeScreens(page);
    await page.close();
  }
  return { pairingMs, screens };
};

/** Every second lesson is unpaired. Each observer skips 2% of rows and departs from the other on 10%. */
function doubleCoded(size: number, seed: number): { lessons: Lesson[]; rows: Observation[] } {
  const random = seededRandom(seed);
  const lessons = range(size / ROWS_PER_LESSON / 2).flatMap((day) =>
    [LEAD, PARTNER].map(({ id }) =>
      lessonBy(id, {
        id: `${id}-${day}`,
        classId: CLASS.id,
        round: day % 2 === 0 ? 1 : null,
        started: momentAt(day * 86_400_000),
      }),
    ),
  );
  const codes = (turn: number): Observation["codes"] =>
    random() < 0.02
      ? {}
      : { affect: (turn % 2 === 0) === random() < 0.9 ? "bored" : "confused", behaviour: "on-task" };
  return {
    lessons,
    rows: lessons.flatMap((lesson) => rowsOf(lesson, range(ROWS_PER_LESSON).map(codes), STUDENTS)),
  };
}

async function timeScreens(page: Page): Promise<Record<string, number>> {
  await page.goto(page.url().replace(/code$/, "agreement?section=table"));
  await page.evaluate(() => {
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) performance.mark("blocked", { detail: duration });
    }).observe({ type: "longtask" });
  });
  const open = async (section: string, lastWords: string): Promise<number> => {
    const startedMs = performance.now();
    await page.getByRole("link", { name: section, exact: true }).click();
    await page.waitForFunction((words) => document.body.textContent.includes(words), lastWords);
    return Math.round(performance.now() - startedMs);
  };
  const reportMs = await open("Reliability", "For your paper");
  const roundsMs = await open("Rounds", "All rounds");
  const finalLabelsMs = await open("Final labels", "codes kept");
  const adjudicationMs = await open("Adjudication", "for a decision");
  const keyMs = await page.evaluate(async (count) => {
    const times = [];
    for (let press = 0; press < 2 * count; press++) {
      const startedMs = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key: press % 2 === 0 ? "a" : "Enter" }));
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      times.push(performance.now() - startedMs);
    }
    return times;
  }, DECISIONS);
  await page.getByText(new RegExp(`^${DECISIONS} of [\\d,]+ settled`)).waitFor();
  const longestTaskMs = await page.evaluate(() =>
    Math.max(
      0,
      ...performance.getEntriesByName("blocked").map((mark) => Number((mark as PerformanceMark).detail)),
    ),
  );
  return {
    reportMs,
    roundsMs,
    finalLabelsMs,
    adjudicationMs,
    keyP95Ms: Math.round(quantile(keyMs, 0.95) ?? NaN),
    longestTaskMs,
  };
}
