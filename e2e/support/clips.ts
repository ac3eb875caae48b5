import type { Page } from "@playwright/test";
import { readBundle } from "../../src/formats/bundle";
import { chooseFiles, type Upload } from "./bundles";
import { openTab } from "./study";
import { expect } from "./test";

/** Adds files, as uploads or paths, on the Set up tab, and resolves with the card that reports on them. */
export async function uploadClips(page: Page, files: Upload[] | string[]) {
  await openTab(page, "Set up", "Videos");
  const card = page.getByRole("region", { name: "Add videos" });
  await chooseFiles(card.getByRole("button", { name: "Choose files" }), files);
  await expect(card.getByRole("status").first()).toContainText(/Added \d|No video was added/, {
    timeout: 100_000,
  });
  return card;
}

/** Gives waiting videos, by file name, to a participant. They become their next trials, in order of name. */
export async function assignClips(page: Page, participant: string, fileNames: string[]) {
  for (const name of fileNames) await page.getByRole("checkbox", { name, exact: true }).check();
  await page.getByRole("button", { name: "Assign to a participant" }).click();
  await page.getByRole("dialog").getByLabel("Participant", { exact: true }).fill(participant);
  await submitDialog(page, "Assign");
}

/** Gives every waiting video its participant from its name, such as "P01_3.webm". */
export async function assignByPattern(page: Page, pattern = "{participant}_{trial}") {
  await page.getByRole("button", { name: "From file names" }).click();
  await page.getByLabel("Name pattern").fill(pattern);
  await submitDialog(page, "Assign");
}

/** Finds a study's videos on a device that got the study by bundle. Works for a lead and for a coder. */
export async function relinkClips(page: Page, files: Upload[] | string[]) {
  await openTab(page, "Set up", "Videos");
  const card = page.getByRole("region", { name: "Videos on this device" });
  await chooseFiles(card.getByRole("button", { name: "Choose files" }), files);
  await expect(card.getByText(/^Found \d/)).toBeVisible({ timeout: 100_000 });
}

export async function submitDialog(page: Page, action: string) {
  await page.getByRole("dialog").getByRole("button", { name: action, exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden({ timeout: 60_000 });
}

/** A bundle's revisions, one a line. */
export async function bundleText(bundle: Upload) {
  return (await readBundle(new Blob([new Uint8Array(bundle.buffer)]))).lines.join("\n");
}
