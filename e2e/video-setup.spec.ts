import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { chooseFiles, exportBundle, type Upload, upload } from "./support/bundles";
import { assignByPattern, assignClips, bundleText, submitDialog, uploadClips } from "./support/clips";
import { drawnClips } from "./support/drawn-clips";
import { createStudy, openTab } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

/** Distinct videos under these names. The same few are drawn once for the whole run. */
async function videos(page: Page, names: string[]): Promise<Upload[]> {
  const drawn = await drawnClips(
    page,
    names.map((_, seed) => ({ name: "clip.webm", character: 1, seed, cues: [] })),
  );
  return drawn.map(({ buffer }, index) => upload(names[index]!, buffer));
}

function writeFolder(name: string, files: Upload[]) {
  const folder = test.info().outputPath(name);
  for (const file of files) {
    mkdirSync(dirname(join(folder, file.name)), { recursive: true });
    writeFileSync(join(folder, file.name), file.buffer);
  }
  return folder;
}

/** A drop as the operating system makes it, which a synthetic event is not. */
async function drop(zone: Locator, path: string) {
  await zone.scrollIntoViewIfNeeded();
  const { x, y } = (await zone.boundingBox())!;
  const session = await zone.page().context().newCDPSession(zone.page());
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
  }
}

const cell = (page: Page, name: string) => page.getByRole("gridcell", { name, exact: true });
const storage = (page: Page) => page.getByRole("region", { name: "Videos on this device" });

test.beforeEach(({ page }) => createStudy(page, "Video annotation", "Dots"));

test("clips are added and assigned, a bad file is named, and a repeat adds nothing @video @path", async ({
  page,
}) => {
  const clips = await videos(page, ["a.webm", "b.webm", "c.webm"]);
  const bad = [upload("notes.mp4", "not a video"), upload("empty.mov", "")];
  let card = await uploadClips(page, bad);
  await expect(card.getByRole("alert").filter({ hasText: "empty.mov" })).toContainText("It is empty");
  await expect(card.getByRole("alert").filter({ hasText: "notes.mp4" })).toContainText("It is not an MP4");
  await expect(storage(page)).toBeHidden();

  card = await uploadClips(page, [...clips, ...bad, { ...clips[0]!, name: "copy of a.webm" }]);
  await expect(card).toContainText("Added 3 videos.");
  await expect(card).toContainText("copy of a.webm is the same as a.webm");
  await expect(storage(page)).toContainText("3 videos copied");
  await expectAccessible(page);
  await assignClips(page, "P01", ["a.webm", "b.webm"]);
  await assignClips(page, "p01 ", ["c.webm"]);

  const before = await bundleText(await exportBundle(page));
  await expect(await uploadClips(page, clips)).toContainText(
    "No video was added. 3 videos were in the study already.",
  );
  expect(await bundleText(await exportBundle(page))).toBe(before);
  expect(before).not.toContain(".webm");

  await openTab(page, "Set up", "Trials");
  await expect(page.getByRole("rowheader")).toHaveText(["P01"]);
  await expect(cell(page, "P01, trial 3: Not coded")).toBeVisible();
  await expectAccessible(page);
});

test("names in a dropped folder and a table give trials, and no name reaches a bundle @video", async ({
  page,
}) => {
  const files = await videos(page, [
    "Zebedee/t01.webm",
    "Zebedee/t02.webm",
    "Quilla/t01.webm",
    "Quilla/t1.mkv",
  ]);
  await drop(
    page.getByRole("group", { name: "Drop videos" }),
    writeFolder("lab", [...files, upload(".DS_Store", "x")]),
  );
  await expect(page.getByText("Added 4 videos.")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();

  await page.getByRole("button", { name: "From file names" }).click();
  await expect(page.getByLabel("Name pattern")).toHaveValue("{participant}/{trial}");
  await expect(page.getByRole("radio", { name: "Replace it with a code" })).toBeChecked();
  await expectAccessible(page);
  await page.getByLabel("Name pattern").fill("{participant}/t0{trial}");
  await expect(page.getByRole("dialog")).toContainText("1 name does not fit");
  await page.getByLabel("Name pattern").fill("{participant}/{trial}");
  await submitDialog(page, "Assign");

  const table = [
    "Child name;Date of birth;Age;Trial;Condition;Feedback time (s);Comment",
    "zebedee;2019-03-04;4,5;1;hard-first;1,5;",
    "Zebedee;2019-03-04;4,5;2;hard-first;1,25;Zebedee sneezed",
    "Quilla;2018-05-06;5;2;easy-first;;",
  ];
  await chooseFiles(
    page.getByRole("button", { name: "From a table" }),
    upload("trials.csv", table.join("\r\n")),
  );
  await expect(page.getByRole("dialog")).toContainText("3 trials of 2 participants");
  await expectAccessible(page);
  await submitDialog(page, "Import");

  await openTab(page, "Set up", "Trials");
  await expect(page.getByRole("list", { name: "Totals" })).toContainText(
    /Not coded 2.*Missing 1.*Repeated 1/,
  );
  await expect(page.getByRole("main")).not.toContainText("hard-first");
  const consent = page.getByRole("region", { name: "Consent" }).first();
  await consent.getByRole("combobox").first().selectOption("none");
  await expect(consent).toContainText("1 none, 1 private");
  await consent.getByRole("button", { name: "Set for all" }).click();
  await page.getByRole("radio", { name: "Scientific" }).check();
  await submitDialog(page, "Set consent");
  await expect(consent).toContainText("1 none, 1 scientific");
  await consent.getByRole("combobox").first().selectOption("private");
  await expect(consent).toContainText("1 private, 1 scientific");
  await page.getByRole("gridcell", { name: "trial 1: Repeated" }).click();
  await page.getByRole("button", { name: "Take 2" }).click();
  await page.getByRole("button", { name: "Exclude" }).click();
  await page.getByLabel("Reason").fill("Adult interfered");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Excluded: Adult interfered");
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("table", { name: "Exclusions" })).toContainText("Adult interfered1");

  await page.getByRole("gridcell", { name: "trial 2: Not coded" }).click();
  await expect(page.getByRole("button", { name: "Look anyway" })).toBeVisible();
  await expect(page.getByRole("dialog")).not.toContainText(/hard-first|t02/);
  await page.getByRole("button", { name: "Look anyway" }).click();
  await expect(page.getByRole("dialog")).toContainText(/t02\.webm.*1\.25.*hard-first/);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const bundle = await bundleText(await exportBundle(page));
  expect(bundle).toContain("hard-first");
  expect(bundle).not.toMatch(/zebedee|quilla|2019-03|2018-05|t01/i);
});

test("a Lookit video that was listed but never uploaded shows as missing @video", async ({ page }) => {
  const uuid = (digit: number) => `${String(digit).repeat(8)}-0000-4000-8000-000000000000`;
  const id = (frame: string, response: number) =>
    `videoStream_${uuid(9)}_${frame}_${uuid(response)}_1700000000000_${frame.length}`;
  const response = (number: number, child: string, frames: string[], withdrawn = false) => ({
    response: { uuid: uuid(number), withdrawn, is_preview: false },
    child: { hashed_id: child, name: "Zebedee", birthday: "2019-03-04", age_rounded: "1500", gender: "f" },
    exp_data: Object.fromEntries(frames.map((frame) => [frame, { videoList: [id(frame, number)] }])),
  });
  const names = [id("2-dots", 1), id("2-dots", 2), `consent-${id("1-video-consent", 1)}`].map(
    (name) => `${name}.webm`,
  );
  const files = await videos(page, [...names, `${id("10-dots", 1)}.webm`]);
  await expect(await uploadClips(page, files.slice(0, 3))).toContainText(
    "Added 2 videos. Left out 1 Lookit consent recording.",
  );
  const responses = [
    response(1, "aB3dEf", ["1-video-consent", "2-dots", "10-dots"]),
    response(2, "gH4iJk", ["2-dots"], true),
  ];
  const join = async () => {
    await page.getByRole("button", { name: "From Lookit" }).click();
    await chooseFiles(
      page.getByRole("dialog").getByRole("button", { name: "Choose files" }),
      upload("all.json", JSON.stringify(responses)),
    );
    await submitDialog(page, "Import");
  };
  await join();
  await expect(storage(page)).toContainText("1 video copied");
  await openTab(page, "Set up", "Trials");
  await expect(page.getByRole("grid").getByRole("columnheader")).toHaveText([
    "Participant",
    "2-dots",
    "10-dots",
  ]);
  await expect(page.getByRole("rowheader")).toHaveText(["aB3dEf"]);
  await expect(cell(page, "aB3dEf, trial 10-dots: Missing")).toBeVisible();

  const sharing = page.getByLabel("Sharing level of aB3dEf");
  await expect(sharing).toHaveValue("private");
  await sharing.selectOption("public");
  await expect(page.getByRole("region", { name: "Consent" }).first()).toContainText("1 public");

  await expect(await uploadClips(page, files)).toContainText(/Added 1 video\..*rules it out: withdrawn/);
  await join();
  await openTab(page, "Set up", "Trials");
  await expect(cell(page, "aB3dEf, trial 10-dots: Not coded")).toBeVisible();
  expect(await bundleText(await exportBundle(page))).not.toMatch(/Zebedee|2019-03|videoStream|11111111-/);
});

test("a recording is cut by marking, silently unless the lead chooses sound @video", async ({ page }) => {
  await uploadClips(page, await videos(page, ["P01.webm"]));
  await assignByPattern(page, "{participant}");
  await openTab(page, "Set up", "Trials");
  const mark = async (from: number, frames: number) => {
    await page.getByRole("button", { name: "Cut into trials" }).click();
    const position = page.getByRole("slider", { name: "Position" });
    await expect(position).toHaveAttribute("aria-valuemax", /\d{4}/);
    for (let frame = 0; frame < from + frames; frame++) {
      await position.press(frame === 0 ? "Home" : "ArrowRight");
      await expect(position).toHaveAttribute("aria-valuenow", String(frame * 50));
      if (frame === from) await position.press("i");
    }
    await position.press("o");
  };
  await page.getByRole("grid").press("ArrowRight");
  await page.getByRole("grid").press("Enter");
  await mark(2, 4);
  await expect(page.getByRole("table", { name: "Marked trials" })).toContainText(/0\.100.*0\.300/);
  await expectAccessible(page);
  await submitDialog(page, "Save 1 trial");
  await expect(page.getByRole("gridcell")).toHaveCount(1);

  await cell(page, "P01, trial 1: Not coded").click();
  await mark(7, 2);
  await submitDialog(page, "Save 1 trial");
  await cell(page, "P01, trial 2: Not coded").click();
  await expect(page.getByRole("button", { name: "Look anyway" })).toBeVisible();

  await mark(10, 2);
  await page.getByRole("button", { name: "Turn the sound on" }).click();
  await submitDialog(page, "Save 1 trial");
  for (const trial of [1, 3]) {
    await cell(page, `P01, trial ${trial}: Not coded`).click();
    await expect(page.getByRole("dialog")).toContainText("P01.webm");
    await page.keyboard.press("Escape");
  }
});

test("with no room to spare, videos stay where they are and are found again by content @video", async ({
  page,
  baseURL,
}) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(baseURL!).origin,
    quotaSize: 150_000,
  });
  const [first, second, other] = await videos(page, ["P01_1.webm", "P01_2.webm", "P01_3.webm"]);
  await expect(await uploadClips(page, [first!, second!])).toContainText("no room to copy 2 videos");
  await assignByPattern(page);
  await expect(storage(page)).toContainText("0 videos copied");
  await page.reload();
  await expect(storage(page)).toContainText("2 videos are not on this device");

  const folder = writeFolder("moved", [
    { ...first!, name: "deep/renamed.webm" },
    { ...other!, name: "P01_2.webm" },
  ]);
  await drop(storage(page).getByRole("group"), folder);
  await expect(storage(page)).toContainText("Found 1 video.");
  await expect(storage(page)).not.toContainText("renamed");
  await page.reload();
  await expect(storage(page)).toContainText("1 video is not on this device");
  renameSync(join(folder, "deep"), join(folder, "deeper"));
  await page.reload();
  await expect(storage(page)).toContainText("2 videos are not on this device");
});

test("the codebook editor keeps a draft, refuses a shared key, and saves a new version @video", async ({
  page,
}) => {
  await openTab(page, "Set up", "Codebook");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Edit the codebook" }).click();
  await page.getByRole("group", { name: "Smile" }).getByLabel("Name").fill("Grin");
  await page.getByRole("button", { name: "Add a cue" }).click();
  await page.getByRole("group", { name: "New cue" }).getByLabel("Name").fill("Smile");
  await page.getByRole("group", { name: "Smile" }).getByLabel("Key").fill("S");
  await expect(page.getByText("Two cues have the key S.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Save as version 2" })).toBeDisabled();
  await expectAccessible(page);

  await openTab(page, "Code");
  await page.reload();
  await openTab(page, "Set up", "Codebook");
  await page.getByRole("group", { name: "Smile" }).getByLabel("Key").fill("m");
  await page.getByRole("button", { name: "Save as version 2" }).click();
  await expect(page.getByRole("region", { name: "Codebook" })).toContainText(/Version 2.*S Grin.*M Smile/);
  const bundle = await bundleText(await exportBundle(page));
  for (const cue of ['"smile","name":"Smile"', '"smile","name":"Grin"', '"smile-2","name":"Smile"'])
    expect(bundle).toContain(cue);
});
