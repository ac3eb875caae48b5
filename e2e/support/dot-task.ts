import type { Page } from "@playwright/test";
import { DEFAULT_SETTINGS, readPairs } from "../../src/study/dot-task/settings";
import type { Change } from "../../src/study/record-kind";
import { type DotTaskSettings, dotTaskSettingsKind } from "../../src/study/records/dot-task";
import { loadInPage } from "./in-page";
import type * as checks from "./recording-checks";
import { seedStudy } from "./seed";
import { openTab } from "./study";
import { expect } from "./test";

const QUICK = {
  pairs: readPairs("10:5, 10:9"),
  repeats: 2,
  practiceTrials: 0,
  gapMs: 200,
  displayMs: 300,
  afterAnswerMs: 600,
  // A busy machine can hold the page up for a second, which rightly spoils a trial at the usual limit.
  spoilingMs: 10_000,
};

export function loadChecks(page: Page) {
  return loadInPage<typeof checks>(page, new URL("./recording-checks.ts", import.meta.url));
}

/** A study whose task has four quick trials, open at the consent form. */
export async function openTask(page: Page, settings: Partial<DotTaskSettings> = {}, changes: Change[] = []) {
  await seedStudy(page, "video", [
    dotTaskSettingsKind.put({ ...DEFAULT_SETTINGS, ...QUICK, ...settings }),
    ...changes,
  ]);
  await openTab(page, "Set up");
  await page.getByRole("link", { name: "Run the dot task" }).click();
}

export async function giveConsent(page: Page, code: string, level = "Private") {
  await page.getByRole("combobox", { name: "Participant" }).fill(code);
  await page.getByRole("radio", { name: level }).check();
  await page.getByRole("checkbox", { name: "A parent or guardian" }).check();
  await page.getByRole("button", { name: "Check the camera" }).click();
}

export async function startGame(page: Page, code: string) {
  await giveConsent(page, code);
  await page.getByRole("button", { name: "Start recording" }).click();
  await page.getByRole("button", { name: "Play" }).click();
}

/** Enabled only while the game waits for an answer. */
export function sideButton(page: Page, side: "left" | "right") {
  return page.getByRole("button", { name: `on the ${side}` });
}

export async function answer(page: Page, ...sides: ("left" | "right")[]) {
  for (const side of sides) await sideButton(page, side).click();
}

export async function stopGame(page: Page) {
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Hold to stop" }).press("Enter");
  await expect(page.getByRole("button", { name: "Next child" })).toBeVisible();
}
