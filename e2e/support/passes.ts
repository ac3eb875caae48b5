import type { Page } from "@playwright/test";
import { expect } from "./test";

export type PassName = "muted" | "unmuted";

export interface Answer {
  /** By name, as "Smile". */
  cues?: string[];
  /** By name, as "Uncertain". */
  level: string;
}

/** The trial that the coding screen shows. */
export function openTrialId(page: Page) {
  return page.url().split("/").at(-1)!;
}

export function cueButton(page: Page, name: string) {
  return page.getByRole("list", { name: "Cues" }).getByRole("button", { name, exact: true });
}

export function levelButton(page: Page, name: string) {
  return page.getByRole("main").getByRole("button", { name, exact: true });
}

/** From the Code tab, starts or resumes a pass at double speed. */
export async function startPass(page: Page, pass: PassName) {
  await page.getByRole("link", { name: new RegExp(`(Start|Resume) ${pass} pass`) }).click();
  await page.getByLabel("Speed").selectOption("2");
}

/** Codes the trial on screen by its keys, once it has played through, and waits for whatever comes next. */
export async function codeTrial(page: Page, { cues = [], level }: Answer) {
  const press = async (button: ReturnType<typeof cueButton>) =>
    page.keyboard.press((await button.getAttribute("aria-keyshortcuts"))!);
  const heading = page.getByRole("heading", { level: 1 });
  const before = await heading.textContent();
  for (const cue of cues) await press(cueButton(page, cue));
  await expect(levelButton(page, level)).toBeEnabled({ timeout: 60_000 });
  await press(levelButton(page, level));
  await expect(heading).not.toHaveText(before!);
}

/** From the Code tab, codes every trial waiting for a pass, and ends back on the Code tab. */
export async function codePass(page: Page, pass: PassName, answer: (trialId: string) => Answer) {
  await startPass(page, pass);
  while (page.url().includes("/pass/")) await codeTrial(page, answer(openTrialId(page)));
}
