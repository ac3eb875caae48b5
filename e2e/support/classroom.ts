import type { Locator, Page } from "@playwright/test";
import type { Change } from "../../src/study/record-kind";
import type { Observation } from "../../src/study/records/observation";
import { newParticipant, participantKind } from "../../src/study/records/participant";
import { classKind, newClass } from "../../src/study/records/school-class";
import { seatKind } from "../../src/study/records/seat";

export const CLASS = newClass("7B");

/** The records of a class whose seat N holds the student with the study code "SN". */
export function classOf(size: number, { withoutConsent = [] as number[] } = {}): Change[] {
  const students = Array.from({ length: size }, (_, index) => {
    const position = index + 1;
    const student = newParticipant(`S${position}`);
    return [
      participantKind.put(withoutConsent.includes(position) ? { ...student, consent: "none" } : student),
      seatKind.put({ classId: CLASS.id, participant: student.id, label: String(position), position }),
    ];
  });
  return [classKind.put(CLASS), ...students.flat()];
}

export const TABLET = { hasTouch: true, isMobile: true, viewport: { width: 1180, height: 820 } };

/** Stops the page's clocks and timers. From here on only `page.clock` moves them. */
export async function stopClock(page: Page): Promise<void> {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** What the page is told when the screen locks or another app comes to the front. */
export async function setHidden(page: Page, isHidden: boolean): Promise<void> {
  await page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

/** The observations on disk, read through a connection of the test's own. */
export function storedObservations(page: Page): Promise<Observation[]> {
  return page.evaluate(
    () =>
      new Promise<Observation[]>((resolve) => {
        const opening = indexedDB.open("cuebook");
        opening.onsuccess = () => {
          const reading = opening.result.transaction("current").objectStore("current").getAll();
          reading.onsuccess = () => {
            const rows = reading.result as { entity: string; body: Observation | null }[];
            resolve(rows.flatMap(({ entity, body }) => (entity.startsWith("observation/") && body) || []));
            opening.result.close();
          };
        };
      }),
  );
}

/** Each stored row as "1 s1 coded bored on-task". */
export async function storedRows(page: Page): Promise<string[]> {
  return (await storedObservations(page)).map(({ number, participant, outcome, codes }) =>
    [number, participant, outcome, codes.affect, codes.behaviour].filter(Boolean).join(" "),
  );
}
