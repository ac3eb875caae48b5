import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { downloadFrom } from "./support/bundles";
import {
  button,
  classOf,
  setHidden,
  stopClock,
  storedObservations,
  storedRows,
  TABLET,
} from "./support/classroom";
import {
  codeButton,
  codeObservation,
  endLesson,
  expectSaved,
  expectTurn,
  prepareLesson,
  startLesson,
} from "./support/lesson";
import { seedStudy } from "./support/seed";
import { pickCoder, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

test.use(TABLET);

async function centreOf(page: Page, dimension: string, short: string): Promise<[number, number]> {
  const box = (await codeButton(page, dimension, short).boundingBox())!;
  return [box.x + box.width / 2, box.y + box.height / 2];
}

test("a 45-minute lesson keeps every tap, at the right student and with no drift @field", async ({
  page,
}) => {
  await page.clock.install();
  await seedStudy(page, "classroom", classOf(29, { withoutConsent: [29] }));
  await prepareLesson(page, { pacing: "Fixed intervals" });
  await stopClock(page);
  await button(page, "Begin observing").tap();
  // Found once and tapped by position from then on, because the buttons must never move.
  const affects = [
    { id: "bored", at: await centreOf(page, "Affect", "BOR") },
    { id: "confused", at: await centreOf(page, "Affect", "CNF") },
    { id: "?", at: await centreOf(page, "Affect", "?") },
  ];
  const onTask = await centreOf(page, "Behaviour", "ON");
  const expected = [];
  for (let index = 0; index < 135; index++) {
    const affect = affects[index % 3]!;
    const isMissed = index % 50 === 49;
    await page.clock.fastForward(4000);
    if (!isMissed) {
      await page.touchscreen.tap(...affect.at);
      await page.touchscreen.tap(...onTask);
    }
    await page.clock.fastForward(16_000);
    expected.push(
      `${index + 1} s${(index % 28) + 1} ${isMissed ? "timed-out" : `coded ${affect.id} on-task`}`,
    );
  }
  await expectTurn(page, 136, 24);
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
  await page.clock.resume();
  await endLesson(page);

  expect(await storedRows(page)).toEqual(expected);
  const rows = await storedObservations(page);
  const startMs = rows[0]!.shown.wallMs;
  expect(rows.map(({ shown }) => shown.wallMs - startMs)).toEqual(rows.map((_, index) => index * 20_000));
  expect(rows[134]!.tapped.affect!.monotonicMs - rows[134]!.shown.monotonicMs).toBe(4000);
  await expect(page.getByRole("list", { name: "Totals" })).toContainText("133 Coded");
  await expect(page.getByText("45 min")).toBeVisible();
  expect((await downloadFrom(button(page, "Back up now"))).name).toMatch(/\.cuebook$/);
});

test("an observer undoes, skips, marks, notes and corrects, and amends after the end @field", async ({
  page,
}) => {
  await seedStudy(page, "classroom", classOf(4));
  await expectAccessible(page);
  await startLesson(page, { seconds: 600 });
  await codeButton(page, "Affect", "BOR").tap();
  await codeButton(page, "Behaviour", "OFF").dblclick();
  await expectTurn(page, 2, 2);
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
  await button(page, "Undo").tap();
  await expectTurn(page, 1, 1);
  await expectAccessible(page);
  await codeButton(page, "Behaviour", "ON").tap();
  await button(page, "Absent").tap();
  await button(page, "Skip").tap();

  await button(page, "Note").tap();
  await page.getByRole("textbox", { name: "Note" }).fill("Asked for help 1-2 times.");
  await button(page, "Save note").tap();
  await button(page, "Activity").tap();
  await button(page, "Group work").tap();
  await button(page, "Blank").tap();
  await expect(page.locator("body")).toHaveText("", { useInnerText: true });
  await page.keyboard.press("Escape");
  await expect(button(page, "Skip")).toBeEnabled();
  await page.keyboard.type("2q");
  await codeObservation(page, "FRU", "$");
  await expectTurn(page, 6, 3);

  await button(page, "Recent").tap();
  await button(page, "Edit No. 5").tap();
  await page.getByLabel("Student").selectOption("Seat 3");
  await button(page, "Save changes").tap();
  await endLesson(page);
  expect(await storedRows(page)).toEqual([
    "1 s1 coded bored on-task",
    "2 s2 absent",
    "3 s3 skipped",
    "4 s4 coded confused on-task",
    "5 s3 coded frustrated gaming-the-system",
  ]);
  await expect(page.getByRole("row", { name: /Asked for help/ })).toContainText("Seat 4");
  await expect(page.getByRole("table", { name: "Events" })).toContainText("Group work");

  for (const affect of ["anxious", "surprised"]) {
    await button(page, "Edit No. 1").tap();
    await page.getByRole("combobox", { name: "Affect" }).selectOption(affect);
    await button(page, "Save changes").tap();
  }
  await button(page, "Edit No. 1").tap();
  await expect(page.getByRole("table", { name: "History" })).toContainText(
    /BOR · OFF.*BOR · ON.*ANX · ON.*SUR · ON/,
  );
  await expectAccessible(page);
  await button(page, "Cancel").tap();
  const rows = await storedObservations(page);
  expect(rows[0]!.original).toEqual({ participant: "s1", codes: { affect: "bored", behaviour: "on-task" } });
  expect(rows[4]!.original).toBeNull();

  await button(page, "Change purpose").tap();
  await page.getByRole("combobox", { name: "Purpose" }).selectOption("Practice");
  await button(page, "Save").tap();
  await expect(page.getByText("Practice: stays out")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Reopen lesson").tap();
  await expectTurn(page, 6, 3);
  await endLesson(page);

  await prepareLesson(page);
  await expect(page.getByText("1 student marked absent")).toBeVisible();
  await button(page, "Class").tap();
  await page.getByRole("checkbox", { name: "Seat 2" }).check();
  await button(page, "Close").tap();
  await expect(page.getByText("marked absent")).toBeHidden();
  await endLesson(page);
  await button(page, "Discard").tap();
  await button(page, "Discard lesson").tap();
  await expect(page.getByRole("table", { name: "All lessons" }).getByRole("link")).toHaveCount(1);
});

test("paired tablets stay in step through an absence and a locked screen on one of them @field", async ({
  page,
  openProfile,
}) => {
  const partner = await openProfile();
  const both = (step: (tablet: Page) => Promise<unknown>) => Promise.all([page, partner].map(step));
  await both(async (tablet) => {
    await tablet.clock.install();
    await seedStudy(tablet, "classroom", classOf(5), { as: tablet === page ? "AA" : "BB" });
    await prepareLesson(tablet, { pacing: "Fixed intervals", round: 1 });
    await stopClock(tablet);
    await button(tablet, "Begin observing").click();
    await tablet.clock.runFor(1000);
  });
  await button(page, "Absent").tap();
  await setHidden(page, true);
  await both((tablet) => tablet.clock.runFor(105_000));
  await setHidden(page, false);
  await both((tablet) => expectTurn(tablet, 6, 1));
  await expect(page.getByRole("timer")).toHaveText("14 s");
  await expect(page.getByText("Absent. Tap a code")).toBeVisible();
  await page.clock.runFor(1000);
  await codeObservation(page, "BOR", "ON");
  expect(await storedRows(page)).toEqual([
    "1 s1 absent",
    ...[2, 3, 4, 5].map((number) => `${number} s${number} screen-off`),
    "6 s1 coded bored on-task",
  ]);

  await button(page, "Go to").tap();
  await page.getByRole("spinbutton", { name: "Number" }).fill("6");
  await button(page, "Go").tap();
  await expect(page.getByRole("alert")).toContainText("No. 6 is already recorded here");
  await page.getByRole("spinbutton", { name: "Number" }).fill("14");
  await button(page, "Go").tap();
  await expectTurn(page, 14, 4);
  await page.clock.resume();
  await endLesson(page);
  await expect(page.getByRole("link", { name: "agreement", exact: false }).last()).toHaveAttribute(
    "href",
    /section=rounds/,
  );
});

test("Back, reload and rotation keep the student, and only their own observer can code @field", async ({
  page,
}) => {
  await seedStudy(page, "classroom", classOf(5));
  await startLesson(page, { seconds: 600 });
  await codeObservation(page, "ENG", "ON");
  await codeButton(page, "Affect", "CNF").tap();
  await expectSaved(page);
  await page.reload();
  await expect(page.getByRole("button", { pressed: true })).toHaveAccessibleName("CNF: Confused");
  for (const [width, height] of [
    [820, 1180],
    [390, 844],
    [844, 390],
  ] as const) {
    await page.setViewportSize({ width, height });
    for (const target of [
      codeButton(page, "Affect", "?"),
      codeButton(page, "Behaviour", "?"),
      button(page, "Undo"),
      button(page, "Options"),
    ]) {
      await expect(target).toBeInViewport({ ratio: 0.99 });
      const box = (await target.boundingBox())!;
      expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(56);
    }
  }
  const url = page.url();
  await page.goBack();
  await switchCoder(page, "BB");
  await page.goto(url);
  await expect(page.getByRole("heading", { name: "This lesson belongs to AA" })).toBeVisible();
  await page.getByRole("link", { name: "All lessons" }).tap();
  await switchCoder(page, "AA");
  await page.getByRole("link", { name: "Resume lesson" }).tap();
  await expectTurn(page, 2, 2);
  await button(page, "Undo").tap();
  await expectSaved(page);
  expect(await storedRows(page)).toEqual(["1 s1 coded engaged-concentration on-task"]);
});

test("opening the app and starting to code loads at most 250 kB of gzipped JavaScript @field", async ({
  page,
  context,
}) => {
  await seedStudy(page, "classroom", classOf(5));
  const fresh = await context.newPage();
  const scripts = new Set<string>();
  fresh.on("request", (request) => request.url().endsWith(".js") && scripts.add(request.url()));
  await fresh.goto("./");
  await fresh.getByRole("link", { name: "Test study" }).tap();
  await pickCoder(fresh, "AA");
  await startLesson(fresh);
  await codeObservation(fresh, "ENG", "ON");
  let bytes = 0;
  for (const url of scripts) bytes += gzipSync(await (await fresh.request.get(url)).body()).length;
  console.log(`Gzipped JavaScript from opening to coding: ${bytes} bytes in ${scripts.size} files.`);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThanOrEqual(250_000);
});
