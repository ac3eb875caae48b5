import type { Page } from "@playwright/test";
import { range } from "d3-array";
import { classOf } from "../e2e/support/classroom";
import { codedLesson } from "../e2e/support/double-coded";
import { LEAD, seedStudy } from "../e2e/support/seed";
import { seededRandom } from "../src/stats/random";
import { DEFAULT_SCHEME } from "../src/study/classroom/scheme-presets";
import type { Benchmark } from "./benchmark";

const LESSONS = 100;
const ROWS_PER_LESSON = 1000;
const STUDENTS = 500;

/**
 * Seconds from a click to the painted figures, with 100,000 observations of 500 students. `firstSeconds` includes
 * reading the study and settling its final labels, which the other pages reuse. `readSeconds` is the floor under it:
 * IndexedDB handing over the same records.
 */
export const measure: Benchmark = async ({ browser, url, seed }) => {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const random = seededRandom(seed);
  const anyCodes = (): Record<string, string> =>
    Object.fromEntries(
      DEFAULT_SCHEME.dimensions.map(({ id, codes }) => [
        id,
        codes[Math.floor(random() ** 2 * codes.length)]!.id,
      ]),
    );
  const lessons = range(LESSONS).flatMap((day) =>
    codedLesson(LEAD, range(ROWS_PER_LESSON).map(anyCodes), { day, students: STUDENTS }),
  );
  await seedStudy(page, "classroom", [...classOf(STUDENTS), ...lessons], { url });

  const open = (name: string, title: string): Promise<number> =>
    secondsUntil(page, title, () => page.getByRole("link", { name, exact: true }).dispatchEvent("click"));
  const firstSeconds = await open("Analyse", "Affect, all observations");
  const pages = {
    timeSeconds: await open("Over time", "Affect by time in the lesson"),
    qualitySeconds: await open("Quality", "Observations per student"),
    transitionsSeconds: await open("Transitions", "Affect: what follows what"),
    permutationSeconds: await secondsUntil(page, "Affect: transitions against chance (L)", () =>
      page.getByLabel("Measure").selectOption("L"),
    ),
    prevalenceSeconds: await open("Prevalence", "Affect, all observations"),
  };
  const readSeconds = await page.evaluate<number>(`new Promise((resolve) => {
    indexedDB.open("cuebook").onsuccess = ({ target }) => {
      const startMs = performance.now();
      target.result.transaction("current").objectStore("current").getAll().onsuccess = (event) =>
        resolve(event.target.result.length && (performance.now() - startMs) / 1000);
    };
  })`);
  return { firstSeconds, readSeconds, ...pages };
};

async function secondsUntil(page: Page, title: string, act: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await act();
  await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll("section:has([role=img] svg) h2")].some(
        (heading) => heading.textContent === wanted,
      ),
    title,
    { timeout: 60_000 },
  );
  return (performance.now() - startMs) / 1000;
}
