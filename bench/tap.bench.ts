import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Locator, type Page } from "@playwright/test";
import { quantile, range } from "d3-array";
import { randomLcg } from "d3-random";
import { CLASS, classOf, TABLET } from "../e2e/support/classroom";
import { codeButton, startLesson } from "../e2e/support/lesson";
import { LEAD, seedStudy } from "../e2e/support/seed";
import { launchOptions } from "../scripts/browser";
import { lessonBy, momentAt, rowsOf } from "../scripts/simulated-coding";
import { derivedId } from "../src/study/ids";
import type { Change } from "../src/study/record-kind";
import { lessonKind } from "../src/study/records/lesson";
import { observationKind } from "../src/study/records/observation";
import type { Benchmark } from "./benchmark";

const STUDENTS = 28;
const STORED_ROWS = 100_000;
const ROWS_PER_LESSON = 125;
const OBSERVATIONS = 60;
const CPU_SLOWDOWN = 4;
const CODES = { Affect: ["ENG", "CNF", "BOR", "FRU"], Behaviour: ["ON", "OTC", "OFF", "$"] };

const FLOOR_PAGE = `<!doctype html><meta name="viewport" content="width=device-width">
<button style="width: 200px; height: 200px">Tap</button> <p aria-label="Storage">Saved</p>
<script>
  const opening = indexedDB.open("floor");
  opening.onupgradeneeded = () => opening.result.createObjectStore("rows", { autoIncrement: true });
  document.querySelector("button").onclick = () => {
    const status = document.querySelector("p");
    status.textContent = "Saving";
    const transaction = opening.result.transaction("rows", "readwrite", { durability: "strict" });
    transaction.objectStore("rows").put({ code: "bored", at: Date.now() });
    transaction.oncomplete = () => (status.textContent = "Saved");
  };
</script>`;

/** Runs in the page: the time from the finger lifting to the end of the first frame that says "Saved" again. */
const WATCH_NEXT_TAP = `void (window.tapMs = new Promise((resolve) => {
  addEventListener("pointerup", ({ timeStamp }) => {
    const status = document.querySelector("[aria-label=Storage]");
    const observer = new MutationObserver(() => {
      if (status.textContent.trim() !== "Saved") return;
      observer.disconnect();
      const painted = new MessageChannel();
      painted.port1.onmessage = () => resolve(performance.now() - timeStamp);
      requestAnimationFrame(() => painted.port2.postMessage(null));
    });
    observer.observe(status, { subtree: true, childList: true, characterData: true });
  }, { once: true, capture: true });
}))`;

export const measure: Benchmark = async ({ url, seed }) => {
  // Profiles on disk, because a throw-away context keeps IndexedDB in memory and never waits for a flush.
  const folder = mkdtempSync(join(tmpdir(), "cuebook-tap-"));
  const [floor, empty, full] = await Promise.all([
    openTablet(folder, "floor"),
    openTablet(folder, "empty"),
    openTablet(folder, "full"),
  ]);
  try {
    return await compare({ floor, empty, full }, url, randomLcg(seed));
  } finally {
    await Promise.all([floor, empty, full].map((page) => page.context().close()));
    rmSync(folder, { recursive: true });
  }
};

/** Real touches on the coding screen, in turn with the floor's so that both meet the same machine. */
async function compare(
  { floor, empty, full }: Record<"floor" | "empty" | "full", Page>,
  url: string,
  random: () => number,
): ReturnType<Benchmark> {
  await floor.route(`${url}floor`, (route) => route.fulfill({ contentType: "text/html", body: FLOOR_PAGE }));
  await floor.goto(`${url}floor`);
  await openLesson(empty, url, []);
  await openLesson(full, url, pastLessons(random));
  const times = new Map([floor, empty, full].map((page): [Page, number[]] => [page, []]));

  for (let observation = 0; observation < OBSERVATIONS; observation++) {
    for (const [page, taken] of times) {
      // One page at a time: a throttled page keeps a core busy even when it is idle.
      const session = await page.context().newCDPSession(page);
      await session.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
      for (const [dimension, shorts] of Object.entries(CODES)) {
        const short = shorts[Math.floor(random() * shorts.length)] ?? "";
        const target = page === floor ? page.getByRole("button") : codeButton(page, dimension, short);
        taken.push(await timeTap(target, random));
      }
      await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
      await session.detach();
    }
  }
  const at = (page: Page, share: number): number =>
    Number(quantile(times.get(page) ?? [], share)?.toFixed(1));
  return {
    p95Ms: at(empty, 0.95),
    floorP95Ms: at(floor, 0.95),
    fullStoreP95Ms: at(full, 0.95),
    medianMs: at(empty, 0.5),
    floorMedianMs: at(floor, 0.5),
    fullStoreMedianMs: at(full, 0.5),
    taps: times.get(empty)?.length,
  };
}

async function timeTap(target: Locator, random: () => number): Promise<number> {
  const page = target.page();
  await target.tap({ trial: true });
  const box = await target.boundingBox();
  if (!box) throw new Error("The button to tap is not on screen.");
  await page.evaluate(WATCH_NEXT_TAP);
  // A finger does not wait for the start of a frame.
  await page.waitForTimeout(20 + random() * 17);
  await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  return page.evaluate<number>("window.tapMs");
}

async function openTablet(folder: string, profile: string): Promise<Page> {
  const options = { ...launchOptions(), ...TABLET, serviceWorkers: "block" } as const;
  return (await chromium.launchPersistentContext(join(folder, profile), options)).newPage();
}

async function openLesson(page: Page, url: string, stored: Change[]): Promise<void> {
  await seedStudy(page, "classroom", [...classOf(STUDENTS), ...stored], { url });
  await startLesson(page, { seconds: 600 });
}

function pastLessons(random: () => number): Change[] {
  return range(STORED_ROWS / ROWS_PER_LESSON).flatMap((day) => {
    const started = momentAt((day - STORED_ROWS / ROWS_PER_LESSON) * 86_400_000);
    const lesson = lessonBy(LEAD.id, {
      id: derivedId(day, random()),
      classId: CLASS.id,
      round: null,
      started,
    });
    const codes = range(ROWS_PER_LESSON).map(() => ({
      affect: random() < 0.5 ? "bored" : "confused",
      behaviour: "on-task",
    }));
    const rows = rowsOf(lesson, codes, STUDENTS).map((row) =>
      observationKind.put({ ...row, tapped: { affect: row.shown, behaviour: row.shown } }),
    );
    return [lessonKind.put(lesson), ...rows];
  });
}
