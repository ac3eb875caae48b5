import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import { openTab } from "./study";

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export function upload(name: string, content: Buffer | string): Upload {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

/** Presses a button and returns the file that it downloads. */
export async function downloadFrom(button: Locator): Promise<Upload> {
  const [download] = await Promise.all([
    button.page().waitForEvent("download", { timeout: 0 }),
    button.click(),
  ]);
  return upload(download.suggestedFilename(), await readFile(await download.path()));
}

export async function chooseFiles(
  button: Locator,
  files: Upload | Upload[] | string | string[],
): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(files);
}

export async function exportBundle(page: Page): Promise<Upload> {
  await openTab(page, "Data");
  return downloadFrom(page.getByRole("button", { name: "Export bundle" }));
}

/** Imports on the home page, and stays there. */
export async function importBundle(page: Page, bundle: Upload, url = "./"): Promise<void> {
  await page.goto(url);
  await mergeBundle(page.getByRole("button", { name: "Import", exact: true }), bundle);
}

/** Chooses a bundle with this button, and accepts its preview. */
export async function mergeBundle(button: Locator, bundle: Upload): Promise<void> {
  const page = button.page();
  const dialog = page.getByRole("dialog", { name: "Import a bundle" });
  const accept = dialog.getByRole("button", { name: "Import it" });
  const isSettled = accept.or(dialog.getByText(/already had everything|Nothing was imported/));
  await chooseFiles(button, bundle);
  await expect(isSettled).toBeVisible({ timeout: 280_000 });
  await expect(isSettled).not.toContainText("Nothing was imported");
  await ((await accept.isVisible()) ? accept : dialog.getByRole("button", { name: "Close" })).click();
  await expect(dialog).toBeHidden({ timeout: 280_000 });
}
