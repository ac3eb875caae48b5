import type { Page } from "@playwright/test";
import {
  chooseFiles,
  downloadFrom,
  exportBundle,
  importBundle,
  upload,
  type Upload,
} from "./support/bundles";
import { classOf } from "./support/classroom";
import { assignByPattern, uploadClips } from "./support/clips";
import { codedLesson } from "./support/double-coded";
import { drawnClips } from "./support/drawn-clips";
import { exportTable } from "./support/files";
import { codePass } from "./support/passes";
import { LEAD, seedStudy } from "./support/seed";
import { createStudy, openTab, pickCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const PASSPHRASE = "four unrelated words here";
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Every row of every table, and the size of every stored video. */
function storage(page: Page) {
  return page.evaluate(async () => {
    const done = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("cuebook"));
    const rows = (table: string) => done(database.transaction(table).objectStore(table).getAll());
    const [revisions, current, names] = await Promise.all(["revisions", "current", "private"].map(rows));
    database.close();
    const videos: string[] = [];
    for await (const folder of (await navigator.storage.getDirectory()).values()) {
      for await (const file of (folder as FileSystemDirectoryHandle).values()) {
        videos.push(`${file.name} ${(await (file as FileSystemFileHandle).getFile()).size}`);
      }
    }
    const lines = revisions!.map(({ line }) => line as string);
    return {
      lines,
      values: current!.map(({ body }) => body),
      names: names!.map(({ body }) => body),
      videos: videos.sort(),
    };
  });
}

async function videoStudy(page: Page) {
  await createStudy(page, "Video annotation", "Dots");
  const names = ["P1_1.webm", "P2_1.webm"];
  const clips = await drawnClips(
    page,
    names.map((name, seed) => ({ name, seed, character: seed, cues: [] })),
  );
  await uploadClips(
    page,
    clips.map(({ name, buffer }) => upload(name, buffer)),
  );
  await assignByPattern(page);
}

async function fullBackup(page: Page) {
  await openTab(page, "Data");
  await page.getByRole("button", { name: "Full backup" }).click();
  await page.getByLabel("Passphrase", { exact: true }).fill(PASSPHRASE);
  await page.getByLabel("Passphrase again").fill(PASSPHRASE);
  return downloadFrom(page.getByRole("button", { name: "Export encrypted" }));
}

async function unlock(page: Page, bundle: Upload, passphrase = PASSPHRASE) {
  await page.goto("about:blank");
  await page.goto("./");
  await chooseFiles(page.getByRole("button", { name: "Import", exact: true }), bundle);
  await page.getByLabel("Passphrase").fill(passphrase);
  await press(page, "Open");
}

test("a full backup restores everything into an empty browser, and a bad one changes nothing @lab", async ({
  page,
  openProfile,
}) => {
  await videoStudy(page);
  await openTab(page, "Code");
  await codePass(page, "muted", () => ({ cues: ["Smile"], level: "Uncertain" }));
  await openTab(page, "Data");
  await expect(page.getByRole("row", { name: /Names and file names/ })).toContainText("2 names");
  const backup = await fullBackup(page);
  await expect(page.getByRole("table", { name: "What is in no backup" })).toContainText(/Nothing.*Nothing/);
  await expectAccessible(page);
  expect(backup.buffer.toString("latin1")).toMatch(/^age-encryption\.org\/v1\n-> scrypt/);

  const other = await openProfile();
  await unlock(other, backup, "some other words here");
  await expect(other.getByRole("alert")).toContainText("not this bundle's passphrase");
  await unlock(other, upload("cut.cuebook", backup.buffer.subarray(0, -100)));
  await expect(other.getByRole("alert")).toContainText("cut short or damaged");

  await unlock(other, backup);
  await expect(other.getByRole("row", { name: "Video 2" })).toBeVisible();
  const browser = await other.context().newCDPSession(other);
  const { origin } = new URL(other.url());
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await press(other, "Import it");
  await expect(other.getByRole("alert")).toContainText(/Nothing was imported.*full/);
  expect(await storage(other)).toEqual({ lines: [], values: [], names: [], videos: [] });

  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await press(other, "Import it");
  await other.getByRole("link", { name: "Dots" }).click();
  await pickCoder(other, "AA");
  expect(await storage(other)).toEqual(await storage(page));
  await codePass(other, "unmuted", () => ({ level: "Uncertain" }));
});

test("a withdrawal erases here, reaches another device, and outlasts an old backup @lab", async ({
  page,
  openProfile,
}) => {
  await videoStudy(page);
  const old = await fullBackup(page);
  const other = await openProfile();
  await unlock(other, old);
  await press(other, "Import it");
  await expect(other.getByText(/^Imported \d/)).toBeVisible();

  await openTab(page, "Data", "Withdraw or delete");
  await page.getByLabel("Their study code").fill("p1");
  await press(page, "Withdraw…");
  await expect(page.getByRole("button", { name: "Withdraw and erase" })).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel("Type P1 to confirm").fill("P1");
  await press(page, "Withdraw and erase");
  await expect(page.getByRole("dialog")).toBeHidden();

  await importBundle(other, await exportBundle(page));
  await other.getByRole("link", { name: "Dots" }).click();
  await pickCoder(other, "BB");
  expect((await storage(other)).videos).toHaveLength(2);
  await press(other, "Erase from this device");
  await expect(other.getByText("Consent was withdrawn")).toBeHidden();

  await unlock(page, old);
  await expect(page.getByRole("dialog")).toContainText(
    /already had everything.*of withdrawn participants will be left out/,
  );
  for (const device of [page, other]) {
    const { lines, names, videos } = await storage(device);
    expect(lines.filter((line) => JSON.parse(line).participant === "p1")).toEqual([]);
    expect(lines.filter((line) => JSON.parse(line).participant === "p2")).not.toEqual([]);
    expect(names).toMatchObject([{ fileName: "P2_1.webm" }, { secret: expect.any(String) }]);
    expect(videos).toHaveLength(1);
  }
});

test("a study backs itself up into a folder, and is deleted only after asking @lab", async ({ page }) => {
  // The browser's own file system stands in for the folder that a user would pick.
  await page.addInitScript(
    "showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('Lab', { create: true })",
  );
  await seedStudy(page, "classroom", [
    ...classOf(3),
    ...codedLesson(LEAD, [{ affect: "bored" }], { students: 3 }),
  ]);
  await openTab(page, "Data");
  await press(page, "Choose a folder");
  await expect(page.getByRole("row", { name: /^Records/ })).toContainText("Nothing");
  const saved = await page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("Lab");
    const file = (await folder.values().next()).value as FileSystemFileHandle;
    return [...new Uint8Array(await (await file.getFile()).arrayBuffer())];
  });

  await openTab(page, "Data", "Withdraw or delete");
  await press(page, "Delete from this device");
  await expect(page.getByRole("button", { name: "Back up first" })).toBeVisible();
  await page.getByLabel("Type “delete” to confirm").fill("delete");
  await press(page, "Delete the study");
  await expect(page.getByRole("heading", { name: "No studies yet" })).toBeVisible();
  expect(await storage(page)).toMatchObject({ lines: [], values: [] });

  await importBundle(page, upload("auto.cuebook", Buffer.from(saved)));
  await page.getByRole("link", { name: "Test study" }).click();
  await pickCoder(page, LEAD.name);
  expect(await exportTable(page, "observations")).toMatchObject([{ participant: "S1", affect: "Bored" }]);
});
