import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../scripts/browser";
import { DEFAULT_SCHEME } from "../src/study/classroom/scheme-presets";
import { schemeKind } from "../src/study/records/scheme";
import { downloadFrom, importBundle } from "./support/bundles";
import { button, classOf, setHidden, storedObservations, storedRows, TABLET } from "./support/classroom";
import {
  codeButton,
  codeObservation,
  endLesson,
  expectSaved,
  expectTurn,
  prepareLesson,
  startLesson,
} from "./support/lesson";
import { bundleOf, seedStudy } from "./support/seed";
import { pickCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

test.use(TABLET);

const FIRST_TWO = ["1 s1 coded bored on-task", "2 s2 coded confused off-task"];

/** Makes every write fail for as long as the tab's own storage says so, which lasts through a reload. */
function failWritesOnRequest(): void {
  // oxlint-disable-next-line typescript/unbound-method -- it is applied to its own store below
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    const name = sessionStorage.getItem("fail");
    if (name) throw new DOMException("Connection to Indexed Database server lost", name);
    return put.apply(this, args);
  };
}

async function failWrites(page: Page, errorName: string): Promise<void> {
  await page.evaluate((name) => sessionStorage.setItem("fail", name), errorName);
}

test("everything shown as saved survives a killed browser @field", async ({ baseURL, guard }, info) => {
  const launch = async () => {
    const options = { ...launchOptions(), ...TABLET, baseURL, serviceWorkers: "block" } as const;
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), options);
    guard(context);
    return { context, page: await context.newPage() };
  };
  const first = await launch();
  const session = await first.context.browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await seedStudy(first.page, "classroom", classOf(5));
  await startLesson(first.page, { seconds: 600 });
  await codeObservation(first.page, "BOR", "ON");
  await codeObservation(first.page, "CNF", "OFF");
  await codeButton(first.page, "Affect", "FRU").tap();
  await expectSaved(first.page);
  const closed = first.context.waitForEvent("close");
  process.kill(processInfo.find(({ type }) => type === "browser")!.id, "SIGKILL");
  await closed;

  const { context, page } = await launch();
  try {
    await page.goto("./");
    await page.getByRole("link", { name: "Test study" }).tap();
    await pickCoder(page, "AA");
    await page.getByRole("link", { name: "Resume lesson" }).tap();
    await expectTurn(page, 3, 3);
    await expect(page.getByRole("button", { pressed: true })).toHaveAccessibleName("FRU: Frustrated");
    expect(await storedRows(page)).toEqual([...FIRST_TWO, "3 s3 screen-off frustrated"]);
  } finally {
    await context.close();
  }
});

test("a failed write is loud, and its taps are stored later, even after a reload @field", async ({
  page,
}) => {
  await page.addInitScript(failWritesOnRequest);
  page.on("dialog", (dialog) => void dialog.accept());
  await seedStudy(page, "classroom", classOf(5));
  await startLesson(page, { seconds: 600 });
  const place = await codeButton(page, "Affect", "BOR").boundingBox();

  await failWrites(page, "UnknownError");
  await codeButton(page, "Affect", "BOR").tap();
  await codeButton(page, "Behaviour", "ON").tap();
  await expect(page.getByRole("alert")).toContainText(/Not saved.*server lost/);
  await expect(page.getByRole("status", { name: "Storage" })).toHaveText("Not saved");
  expect(await codeButton(page, "Affect", "BOR").boundingBox()).toEqual(place);
  expect(await storedRows(page)).toEqual([]);
  await expectAccessible(page);
  await failWrites(page, "");
  await expectSaved(page);
  expect(await storedRows(page)).toEqual(FIRST_TWO.slice(0, 1));

  await failWrites(page, "QuotaExceededError");
  await codeButton(page, "Affect", "CNF").tap();
  await codeButton(page, "Behaviour", "OFF").tap();
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.reload();
  await expectTurn(page, 3, 3);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await failWrites(page, "");
  await expectSaved(page);
  expect(await storedRows(page)).toEqual(FIRST_TWO);
});

test("a lesson that storage never takes is ended, downloaded and opened on another device @field", async ({
  page,
  openProfile,
}) => {
  await page.addInitScript(failWritesOnRequest);
  await seedStudy(page, "classroom", classOf(5));
  await startLesson(page, { seconds: 600 });
  await codeObservation(page, "BOR", "ON");
  await failWrites(page, "UnknownError");
  await codeButton(page, "Affect", "CNF").tap();
  await codeButton(page, "Behaviour", "OFF").tap();
  await button(page, "End").tap();
  await button(page, "End lesson").tap();
  await expect(page.getByRole("heading", { name: "Ended, but not saved" })).toBeVisible();
  const file = await downloadFrom(button(page, "Download this lesson"));

  const other = await openProfile();
  await importBundle(other, file);
  await other.getByRole("link", { name: "Test study" }).click();
  await pickCoder(other, "AA");
  await expect(other.getByRole("table", { name: "All lessons" })).toContainText("Ended");
  expect(await storedRows(other)).toEqual(FIRST_TWO);
});

test("a scheme that changes in mid-lesson leaves that lesson's buttons alone @field", async ({
  page,
  context,
}) => {
  await seedStudy(page, "classroom", classOf(5));
  await startLesson(page, { seconds: 600 });
  await codeObservation(page, "BOR", "ON");
  const scheme = { version: 2, dimensions: DEFAULT_SCHEME.dimensions.slice(0, 1) };
  const second = await context.newPage();
  await importBundle(second, await bundleOf("seeded", [schemeKind.put(scheme)]));
  await second.close();
  await page.reload();
  await codeObservation(page, "CNF", "OFF");
  await endLesson(page);
  expect(await storedRows(page)).toEqual(FIRST_TWO);
  await startLesson(page);
  await expect(page.getByRole("group", { name: "Affect" })).toBeVisible();
  await expect(page.getByRole("group", { name: "Behaviour" })).toBeHidden();
});

test("a clock that is set moves no interval, and checks correct the times without changing them @field", async ({
  page,
}) => {
  await page.clock.install({ time: "2027-01-11T09:59:00Z" });
  await seedStudy(page, "classroom", classOf(5));
  await prepareLesson(page, { pacing: "Fixed intervals" });
  await page.clock.pauseAt("2027-01-11T10:00:00Z");
  await button(page, "Check clock").tap();
  await page.getByLabel("Time on the logging computer").fill("10:00");
  await button(page, "It shows this time now").tap();
  await expect(page.getByRole("alert")).toContainText("not a time with seconds");
  await page.getByLabel("Time on the logging computer").fill("10:00:07");
  await button(page, "It shows this time now").tap();
  await expect(page.getByLabel("Time on the logging computer")).toHaveValue("");
  await button(page, "Close").tap();
  await button(page, "Begin observing").tap();

  for (const [index, time] of ["11:00:05", "09:00:25"].entries()) {
    await page.clock.runFor(5000);
    await page.clock.setSystemTime(`2027-01-11T${time}Z`);
    await page.clock.runFor(14_000);
    await expectTurn(page, index + 1, index + 1);
    await page.clock.runFor(1000);
    await expectTurn(page, index + 2, index + 2);
  }
  await page.clock.runFor(1000);
  await codeObservation(page, "BOR", "ON");
  await page.clock.resume();
  await page.reload();
  await expectTurn(page, 3, 3);
  await endLesson(page);
  await expect(page.getByText("clock was set back by 3600 s")).toBeVisible();
  const times = page.getByRole("table", { name: "Observations" });
  await expect(times).toContainText(/10:00:0010:00:07.*11:00:2010:00:27.*09:00:4010:00:47/);

  const before = await storedObservations(page);
  await button(page, "Edit").tap();
  await page.getByLabel("Time on the logging computer").fill("10:00:09");
  await button(page, "Save time").tap();
  await expect(times).toContainText("09:00:4010:00:49");
  await button(page, "Tap together now").tap();
  await expect(button(page, "Enter time")).toBeVisible();
  expect(await storedObservations(page)).toEqual(before);
});

test("a hidden tab is recorded as such, and coding resumes awake at the student who was missed @field", async ({
  page,
}) => {
  await page.clock.install();
  await page.addInitScript(() => {
    navigator.wakeLock.request = async () => {
      const sentinel = { released: false, release: async () => {} };
      document.addEventListener("visibilitychange", () => (sentinel.released = true), { once: true });
      sessionStorage.setItem("wake locks", `${Number(sessionStorage.getItem("wake locks")) + 1}`);
      return sentinel as WakeLockSentinel;
    };
  });
  await seedStudy(page, "classroom", classOf(5));
  await startLesson(page);
  await codeObservation(page, "BOR", "ON");
  await setHidden(page, true);
  await page.clock.fastForward("12:00");
  await setHidden(page, false);
  await expect(page.getByText("The screen was off during No. 2")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Resume").tap();
  await expectTurn(page, 3, 2);
  await expectSaved(page);
  expect(await storedRows(page)).toEqual(["1 s1 coded bored on-task", "2 s2 screen-off"]);
  expect(await page.evaluate(() => sessionStorage.getItem("wake locks"))).toBe("2");
});

test("a second tab cannot code beside the first, but can take over @field", async ({ page, context }) => {
  await seedStudy(page, "classroom", classOf(5));
  await startLesson(page, { seconds: 600 });
  await codeObservation(page, "BOR", "ON");
  const held = await page.evaluate(async () => (await navigator.locks.query()).held);
  expect(held).toContainEqual(expect.objectContaining({ name: "cuebook-coding", mode: "shared" }));

  const second = await context.newPage();
  await second.goto(page.url());
  await pickCoder(second, "AA");
  await button(second, "Continue in this tab").tap();
  await expect(page.getByRole("heading", { name: "open in another tab" })).toBeVisible();
  await codeObservation(second, "CNF", "OFF");
  await second.close();
  await expectTurn(page, 3, 3);
  expect(await storedRows(page)).toEqual(FIRST_TWO);
});

test("an insecure address explains the fix and does not start coding @field", async ({ page }) => {
  await seedStudy(page, "classroom", classOf(5));
  await prepareLesson(page);
  await page.addInitScript(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  await page.reload();
  await expect(page.getByRole("heading", { name: "Coding needs a secure address" })).toBeVisible();
  await page.getByRole("link", { name: "All lessons" }).tap();
  await expect(page.getByRole("alert")).toContainText("HTTPS host");
  await expect(button(page, "Start lesson")).toBeHidden();
});
