import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../scripts/browser";
import { finishedLabel, numberedStudy, passUrl, storedLabels } from "./support/numbered-study";
import { codeTrial, cueButton, levelButton, startPass } from "./support/passes";
import { pickCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

const video = { frames: 60 };
const rangesMs: [number, number][] = [
  [0, 600],
  [600, 1200],
  [1200, 1800],
];

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page: Page, name: string) {
  const link = page.getByRole("link", { name });
  await expect(link).toBeVisible();
  while (!(await link.evaluate((element) => element === document.activeElement))) await press(page, "Tab");
  await press(page, "Enter");
}

async function playedThrough(page: Page, heading: string) {
  await expect(page.getByRole("heading", { name: heading })).toBeVisible();
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
}

test("a study is coded by keyboard alone @video @path", async ({ page }) => {
  const trials = await numberedStudy(page, { video, rangesMs });
  await tabTo(page, "Start muted pass");
  await playedThrough(page, "Muted pass Clip 1 of 3");
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
  expect(await page.evaluate(async () => (await navigator.locks.query()).held)).toContainEqual(
    expect.objectContaining({ name: "cuebook-coding", mode: "shared" }),
  );
  await press(
    page,
    "s",
    "s",
    "d",
    "Shift+D",
    "Shift+H",
    "r",
    "Control+z",
    "t",
    "Control+z",
    "Control+Shift+Z",
  );
  await press(page, "*", "/");
  await page.keyboard.type("dark 1 second");
  await press(page, "Enter");
  await expectAccessible(page);
  await press(page, "?");
  await expect(page.getByRole("dialog")).toContainText("Any smile.");
  await press(page, "a", "Escape", "1");

  // The wrong label key: go back and give the right one.
  await playedThrough(page, "Clip 2 of 3");
  await press(page, "Backspace");
  await expect(levelButton(page, "Not uncertain")).toHaveAttribute("aria-pressed", "true");
  await press(page, "3");
  await playedThrough(page, "Clip 2 of 3");
  await press(page, "PageDown");
  await playedThrough(page, "Clip 3 of 3");
  await page.keyboard.down("2");
  await playedThrough(page, "Clip 2 of 3");
  // The key is still down, so this is a repeat.
  await page.keyboard.down("2");
  await page.keyboard.up("2");
  await press(page, "1");

  await tabTo(page, "Start unmuted pass");
  await playedThrough(page, "Unmuted pass Clip 1 of 3");
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
  await press(page, "p", ";");
  await page.keyboard.type("umm, this");
  await press(page, "Enter", ":", "Escape");
  await expectAccessible(page);
  await press(page, "Enter");
  await playedThrough(page, "Clip 2 of 3");
  await press(page, "2");
  await playedThrough(page, "Clip 3 of 3");
  await press(page, "Enter");
  await expect(page.getByText("You have finished both passes")).toBeVisible();

  const { labels, amendments } = await storedLabels(page);
  const of = (pass: string) =>
    trials.map(({ id }) => labels.find((it) => it.trial === id && it.pass === pass)!);
  expect(amendments).toEqual([]);
  expect(of("muted").map(({ level }) => level)).toEqual(["uncertain", "not-uncertain", "unclear"]);
  expect(of("unmuted").map(({ level }) => level)).toEqual(["uncertain", "unclear", "unclear"]);
  const [muted, unmuted] = [of("muted")[0]!, of("unmuted")[0]!];
  expect(Object.keys(muted.marks)).toHaveLength(10);
  expect(Object.fromEntries(Object.entries(muted.marks).filter(([, mark]) => mark !== "absent"))).toEqual({
    smile: "present",
    "head-tilt": "present",
    "hand-on-face": "cannot-see",
  });
  expect(muted).toMatchObject({ stage: "finished", note: "dark 1 second", flagged: true });
  expect(unmuted.marks).toEqual({
    "filled-pause": "present",
    "frustrated-noise": "absent",
    "verbal-cues": "absent",
  });
  expect(unmuted.transcript).toMatchObject([
    { speaker: "child", text: "umm, this", onsetMs: 0, offsetMs: 600 },
  ]);

  await page.getByLabel("Show").selectOption("Flagged");
  await expect(page.getByRole("row", { name: "KID-77" })).toHaveCount(1);
  await expectAccessible(page);
  await page.getByRole("button", { name: "History of clip 1" }).click();
  await expect(page.getByRole("dialog")).toContainText(
    /Finished as Not uncertain.*Changed to Uncertain.*locked/,
  );
});

test("the label waits for the whole clip, and a draft is resumed with its cues not coded @video", async ({
  page,
}) => {
  const trials = await numberedStudy(page, {
    video: { frames: 120 },
    rangesMs: [
      [0, 2000],
      [2000, 4000],
    ],
  });
  await page.goto(passUrl("muted", trials[0]!.id));
  await page.getByLabel("Speed").selectOption("0.25");
  await press(page, "PageDown");
  await expect(page.getByRole("heading", { name: "Clip 2 of 2" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await press(page, "End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await press(page, "s", "1");
  await expect(page.getByText("Not yet")).toBeVisible();
  expect((await storedLabels(page)).labels).toEqual([
    expect.objectContaining({ stage: "draft", level: null, marks: { smile: "present" } }),
  ]);

  await page.getByRole("link", { name: "Queue" }).click();
  await startPass(page, "muted");
  await expect(page.getByRole("heading", { name: "Clip 2 of 2" })).toBeVisible();
  await expect(cueButton(page, "Smile")).toHaveAttribute("aria-pressed", "true");
  await codeTrial(page, { level: "Unclear" });
  await expect(page.getByRole("heading", { name: "Clip 1 of 2" })).toBeVisible();
});

test("hearing a trial locks its muted pass in every tab, and a change is an amendment @video", async ({
  page,
  context,
}) => {
  const [trial] = await numberedStudy(page, { video, more: ([first]) => [finishedLabel(first!, "muted")] });
  await page.goto(passUrl("muted", trial!.id));
  await expect(page.getByText("You can still change it")).toBeVisible();

  const other = await context.newPage();
  await other.goto(passUrl("unmuted", trial!.id));
  await pickCoder(other, "BB");
  await expect(page.getByText("This pass is locked")).toBeVisible();
  await other.close();
  await press(page, "s", "1");
  await page.getByRole("button", { name: "Amend" }).click();
  await expect(page.getByText("recorded as made after hearing the sound")).toBeVisible();
  await press(page, "d", "3");
  const { labels, amendments } = await storedLabels(page);
  expect(labels).toMatchObject([{ level: "unclear", marks: { smile: "absent", delay: "absent" } }]);
  expect(amendments).toMatchObject([{ level: "uncertain", marks: { smile: "absent", delay: "present" } }]);

  await press(page, "Control+z", "Control+z");
  expect((await storedLabels(page)).amendments).toEqual([]);
});

test("a failed save says so, keeps the work on screen and does not go on @video", async ({ page }) => {
  await numberedStudy(page, { video, rangesMs });
  await startPass(page, "muted");
  await playedThrough(page, "Clip 1 of 3");
  const mend = await page.evaluateHandle(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, "put")!;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    return () => void Object.defineProperty(IDBObjectStore.prototype, "put", put);
  });
  await press(page, "s", "1");
  await expect(page.getByRole("alert")).toContainText("Not saved");
  await expect(levelButton(page, "Unclear")).toBeEnabled();
  await expect(page.getByRole("heading", { name: "Clip 1 of 3" })).toBeVisible();
  await mend.evaluate((restore) => restore());
  await codeTrial(page, { level: "Uncertain" });
  expect((await storedLabels(page)).labels).toMatchObject([
    { level: "uncertain", marks: { smile: "present" } },
  ]);
});

test("a trial is coded by touch @video", async ({ browser, guard }) => {
  const context = await browser.newContext({
    hasTouch: true,
    isMobile: true,
    viewport: { width: 820, height: 1180 },
  });
  guard(context);
  const page = await context.newPage();
  await numberedStudy(page, { video, rangesMs });
  await page.getByRole("link", { name: "Start muted pass" }).tap();
  await playedThrough(page, "Clip 1 of 3");
  for (const name of ["Smile", "Delay", "Delay", "Cannot see: Look away"]) await cueButton(page, name).tap();
  for (const name of ["Previous frame", "Set in"]) await page.getByRole("button", { name }).tap();
  await cueButton(page, "Head tilt").tap();
  const heights = await page
    .getByRole("main")
    .locator("button[aria-label]:not([dir])")
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().height));
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(56);
  await levelButton(page, "Uncertain").tap();
  await expect(page.getByRole("heading", { name: "Clip 2 of 3" })).toBeVisible();
  expect((await storedLabels(page)).labels).toMatchObject([
    {
      level: "uncertain",
      marks: { smile: "present", delay: "absent", "look-away": "cannot-see", "head-tilt": "present" },
      events: [{ cue: "head-tilt" }],
    },
  ]);
  await context.close();
});

test("what was shown as saved is there after the browser is killed while saving @video", async ({
  baseURL,
  guard,
}) => {
  const launch = async () => {
    const context = await chromium.launchPersistentContext(test.info().outputPath("profile"), {
      ...launchOptions(),
      baseURL,
    });
    guard(context);
    return { context, page: await context.newPage() };
  };
  const first = await launch();
  await numberedStudy(first.page, { video, rangesMs });
  const devTools = await first.context.browser()!.newBrowserCDPSession();
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  await startPass(first.page, "muted");
  await codeTrial(first.page, { cues: ["Delay"], level: "Uncertain" });
  await press(first.page, "s", "h");
  await expect(first.page.getByText("Saved", { exact: true })).toBeVisible();
  await press(first.page, "t");
  const closed = first.context.waitForEvent("close");
  process.kill(processInfo.find(({ type }) => type === "browser")!.id, "SIGKILL");
  await closed;

  const { context, page } = await launch();
  await page.goto("./#/study/seeded/code");
  await pickCoder(page, "BB");
  await expect(page.getByRole("link", { name: "Uncertain: clip 1, muted" })).toBeVisible();
  await startPass(page, "muted");
  for (const cue of ["Smile", "Hand on face"])
    await expect(cueButton(page, cue)).toHaveAttribute("aria-pressed", "true");
  await context.close();
});
