import type { Page } from "@playwright/test";
import { readBundle } from "../src/formats/bundle";
import {
  chooseFiles,
  downloadFrom,
  exportBundle,
  importBundle,
  upload,
  type Upload,
} from "./support/bundles";
import { pasteRoster, previewRoster, saveRoster, studentNames } from "./support/roster";
import { createStudy, openTab, pickCoder, switchCoder } from "./support/study";
import { expect, expectAccessible, sharedFile, test } from "./support/test";

const rows = (page: Page) => page.getByRole("grid", { name: "Students" }).getByRole("row");
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const seated = (...students: number[]) =>
  students.map((student, at) => new RegExp(`^${at + 1}Student ${student} `));
const linesOf = async ({ buffer }: Upload) => (await readBundle(new Blob([new Uint8Array(buffer)]))).lines;

async function addStudent(page: Page, name: string) {
  await press(page, "Add student");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page, "Add");
}

async function openOn(page: Page, file: Upload, coder: string) {
  await importBundle(page, file);
  await page.getByRole("link", { name: "Fractions" }).click();
  await pickCoder(page, coder);
  await openTab(page, "Set up");
}

test.beforeEach(({ page }) => createStudy(page, "Classroom observation", "Fractions"));

test("a roster is mapped, corrected and re-read, and nothing private leaves the device @field", async ({
  page,
}) => {
  const table = (consent: string) =>
    [
      "Pupil name;Student ID;Password;DOB;Room;Parent consent",
      "Alpha, Student;0007001;secret-one;01/02/2015;7A;yes",
      `Beta, Student;0007002;secret-two;03/04/2015;7A;${consent}`,
      "Gamma, Student;0007003;secret-three;05/06/2015;7B;Y",
    ].join("\r\n");
  await press(page, "Add a roster");
  await chooseFiles(page.getByRole("button", { name: "Open a CSV" }), upload("list.csv", table("ask again")));
  await expect(page.getByRole("alert")).toContainText("Line 3: “ask again” under Consent is not clear");
  await expect(page.getByRole("button", { name: "Save roster" })).toBeDisabled();
  await expect(page.getByRole("dialog")).toContainText("Dropped: Password, DOB");
  await expect(page.getByRole("dialog")).not.toContainText(/secret|2015/);

  await press(page, "Back");
  await chooseFiles(page.getByRole("button", { name: "Open a CSV" }), upload("list.csv", table("no")));
  await page.getByLabel("Room").selectOption("Class");
  await expect(page.getByRole("row", { name: /7B.*Gamma/ })).toBeVisible();
  await expectAccessible(page);
  await saveRoster(page);
  await expect(rows(page)).toHaveText([/^1Alpha, Student .*0007001$/, /^2Beta, Student No consent/]);
  await expectAccessible(page);

  await previewRoster(page, table("yes").replace("Room", "Class"));
  await expect(page.getByRole("heading", { name: "0 new students, 1 updated" })).toBeVisible();
  await saveRoster(page);
  await expect(page.getByText("2 students in the rotation.")).toBeVisible();

  await addStudent(page, "student alpha");
  await expect(page.getByRole("alert")).toContainText("already in seat 1");
  await page.getByLabel("Name", { exact: true }).fill("Student Delta");
  await press(page, "Add");
  await press(page, "Edit Student Delta");
  await page.getByRole("textbox", { name: "Seat" }).fill("B3");
  await page.getByLabel("Has consent").uncheck();
  await press(page, "Save");
  await press(page, "Edit Alpha, Student");
  await press(page, "Remove student…");
  await press(page, "Remove student");
  await expect(rows(page)).toHaveText([/^2Beta/, /^B3Student Delta No consent/]);

  await page.getByRole("combobox", { name: "Class" }).selectOption("7B");
  await press(page, "Rename class");
  await page.getByLabel("Class name").fill("8B");
  await press(page, "Rename");
  await expect(page.getByRole("region", { name: "8B" })).toContainText("Gamma");
  await press(page, "Remove class");
  await page.getByRole("dialog").getByRole("button", { name: "Remove class" }).click();
  await expect(page.getByRole("option")).toHaveText(["7A"]);

  const lines = await linesOf(await exportBundle(page));
  expect(lines.filter((line) => line.includes('"kind":"participant"')).length).toBeGreaterThan(3);
  expect(lines.join()).not.toMatch(/alpha|beta|gamma|delta|000700\d|secret|\/2015/i);
});

test("a school's own export is read without its passwords @field", async ({ page }) => {
  const file = sharedFile("data/rosters/school-data-sync.csv");
  await press(page, "Add a roster");
  await chooseFiles(page.getByRole("button", { name: "Open a CSV" }), file);
  await expect(page.getByRole("dialog")).toContainText("Dropped: Password, Birthdate");
  await saveRoster(page);
  await expect(rows(page)).toHaveCount(22);
  await expect(rows(page).first()).toHaveText(/^1\w+ \w+ [A-Z]\w{3}-\w{4}[A-Za-z]+$/);
});

test("a class is reordered by keyboard, by drag and by tapping @field", async ({ page }) => {
  await pasteRoster(page, studentNames(4));
  await rows(page).first().getByRole("button", { name: "Drag" }).press("Enter");
  await expect(page.getByRole("button", { name: "Insert between Student 1 and Student 2" })).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(rows(page)).toHaveText(seated(2, 1, 3, 4));

  await rows(page)
    .last()
    .dragTo(rows(page).first(), { targetPosition: { x: 200, y: 4 } });
  await expect(rows(page)).toHaveText(seated(4, 2, 1, 3));

  await press(page, "Tap in order");
  for (const name of ["Student 3", "Student 1"]) await press(page, name);
  await expectAccessible(page);
  await press(page, "Save order");
  await expect(rows(page)).toHaveText(seated(3, 1, 4, 2));

  await pasteRoster(page, studentNames(105));
  await expect(page.getByText("Showing 100 of 105 students.")).toBeVisible();
  await page.getByLabel("Find a name").fill("student 105");
  await expect(rows(page)).toHaveText([/^105Student 105 /]);
});

test("one child added on two devices is one child, and two children stay two @path", async ({
  page,
  openProfile,
}) => {
  await pasteRoster(page, ["Student Alpha", "Student Beta"]);
  const codes = await rows(page).allTextContents();
  await openTab(page, "Set up", "Tablets");
  const setup = await downloadFrom(page.getByRole("button", { name: "Export set-up file" }));
  await press(page, "Show the key");
  await expect(page.getByRole("status", { name: "Study key" })).toHaveText(/^(\w{4}-){3}\w{4}$/);
  const key = await page.getByRole("status", { name: "Study key" }).innerText();
  expect((await linesOf(setup)).join()).not.toMatch(new RegExp(`alpha|beta|${key}`, "i"));

  const other = await openProfile();
  await openOn(other, setup, "BB");
  await expect(rows(other)).toHaveText([/No name/, /No name/]);
  await previewRoster(other, ["STUDENT  BETA", "Student Alpha"]);
  await expect(other.getByText("Without the study key")).toBeVisible();
  await expect(other.getByRole("button", { name: "Save roster" })).toBeDisabled();
  await press(other, "Enter the study key");
  await other.getByRole("textbox", { name: "Study key" }).fill(key.slice(1));
  await press(other, "Use this key");
  await expect(other.getByRole("alert")).toContainText("not this study's key");
  await expectAccessible(other);
  await other.getByRole("textbox", { name: "Study key" }).fill(key.toLowerCase());
  await press(other, "Use this key");
  await expect(other.getByRole("heading", { name: "0 new students, 2 updated" })).toBeVisible();
  await saveRoster(other);
  await expect(other.getByRole("status")).toContainText("0 students added, 2 updated");
  await expect(rows(other)).toHaveText(codes, { ignoreCase: true });

  await pasteRoster(other, ["Name,Consent", "Student Delta,yes", "Student Gamma,no"]);
  await openTab(page, "Set up", "Classes");
  await addStudent(page, "Gamma, Student");
  await expect(rows(page)).toHaveCount(3);
  await addStudent(page, "Student Epsilon");
  await expect(rows(page)).toHaveCount(4);

  await openOn(page, await exportBundle(other), "AA");
  await expect(rows(page)).toHaveCount(5);
  await expect(rows(page).filter({ hasText: "Gamma" })).toContainText("No consent");
  await expect(page.getByText("Conflict")).toBeHidden();
  await press(page, "Number seats in order");
  await expect(rows(page)).toHaveText([/^1/, /^2/, /^3/, /^4/, /^5/]);
});

test("scheme edits outlive a reload, make a new version and are for leads only @field", async ({ page }) => {
  await openTab(page, "Set up", "Scheme");
  await press(page, "Edit scheme");
  await press(page, "Start from a preset");
  await page.getByRole("radio", { name: "Four states" }).check();
  await press(page, "Use preset");
  await press(page, "Add dimension");
  const added = page.getByRole("region", { name: "Dimension 3" });
  await added.getByLabel("Dimension name").fill("Grouping");
  await added.getByLabel("Name of code 1").fill("Alone");
  await expectAccessible(page);
  await press(page, "Save as version 2");
  await expect(page.getByRole("alert")).toHaveText("Every code of Grouping needs a short label.");

  await page.reload();
  await added.getByLabel("Short label of code 1").fill("1");
  await press(page, "Save as version 2");
  await expect(page.getByRole("table", { name: "Grouping" })).toContainText("Alone");
  await expect(page.getByRole("table", { name: "Affect" })).not.toContainText("Anxious");
  await page.getByLabel("Version shown").selectOption("Version 1");
  await expect(page.getByRole("table", { name: "Affect" })).toContainText("Anxious");

  await switchCoder(page, "BB");
  await expect(page.getByText("Only a lead can edit it.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Edit scheme" })).toBeHidden();
});

test("a set-up crosses by QR code, through the camera or photos @field", async ({ page, openProfile }) => {
  await pasteRoster(page, studentNames(28));
  await openTab(page, "Set up", "Tablets");
  await press(page, "Show QR code");
  await press(page, "Pause");
  await expectAccessible(page);
  const code = page.getByRole("img", { name: /^QR code/ });
  const total = Number((await code.getAttribute("alt"))!.split(" ").at(-1));
  const photos: Upload[] = [];
  while (photos.length < total) {
    photos.push(upload(`photo-${photos.length}.png`, await code.screenshot()));
    await press(page, "Next code");
  }
  expect(total).toBeGreaterThan(1);

  const filming = await openProfile();
  await filming.goto("./");
  await filming.evaluate(
    async (files) => {
      const pictures = await Promise.all(
        files.map((bytes) =>
          createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))])),
        ),
      );
      const canvas = Object.assign(document.createElement("canvas"), { width: 960, height: 720 });
      const view = canvas.getContext("2d")!;
      let shown = 0;
      setInterval(() => {
        view.reset();
        view.fillStyle = "grey";
        view.fillRect(0, 0, 960, 720);
        view.rotate(0.12);
        view.filter = "blur(0.6px) contrast(0.7)";
        view.drawImage(pictures[shown++ % pictures.length]!, 280, 60, 500, 500);
      }, 150);
      const stream = canvas.captureStream();
      Object.assign(window, { stream });
      navigator.mediaDevices.getUserMedia = async () => stream;
    },
    photos.map(({ buffer }) => buffer.toString("base64")),
  );
  await press(filming, "Scan a QR code");
  await press(filming, "Scan with the camera");
  await expect(filming.getByRole("status")).toContainText("Imported 61 new records into “Fractions”");
  expect(await filming.evaluate("stream.active")).toBe(false);
  await filming.getByRole("link", { name: "Open the study" }).click();
  await pickCoder(filming, "BB");
  await openTab(filming, "Set up");
  await expect(rows(filming).filter({ hasText: "No name" })).toHaveCount(28);
  // Without the study key, a latecomer and a new class can still be added.
  await addStudent(filming, "Student 29");
  await expect(filming.getByRole("alert")).toContainText("Enter the study key");
  await filming.getByLabel("I have checked").check();
  await press(filming, "Add");
  await expect(rows(filming)).toHaveCount(29);
  await previewRoster(filming, studentNames(2));
  await filming.getByRole("dialog").getByLabel("Class name").fill("Class 2");
  await filming.getByLabel("I have checked").check();
  await saveRoster(filming);
  await expect(rows(filming)).toHaveCount(2);

  const other = await openProfile();
  await other.goto("./");
  await press(other, "Scan a QR code");
  const usePhotos = (files: Upload[]) =>
    chooseFiles(other.getByRole("button", { name: "Use photos" }), files);
  await usePhotos([upload("notes.txt", "no picture")]);
  await expect(other.getByRole("alert")).toContainText("“notes.txt” is not a picture");
  await usePhotos([upload("screen.png", await other.screenshot())]);
  await expect(other.getByRole("alert")).toContainText("No QR code could be read in “screen.png”");
  await usePhotos(photos.slice(1));
  await expect(other.getByText(/^Still to read: no\. \d+$/)).toBeVisible();
  await expectAccessible(other);
  await usePhotos(photos.slice(0, 1));
  await expect(other.getByRole("status")).toContainText("Imported 61 new records");
});
