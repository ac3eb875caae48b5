import type { Page } from "@playwright/test";
import { everyScreen, sidewaysScroll, untilDrawn } from "./support/screens";
import { createStudy } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

test.use({ viewport: { width: 390, height: 844 } });

/** Six tabs, most with several sections. Fewer means that the search for them has broken. */
const FEWEST_SCREENS = 15;

/** Checks each screen once. The themes take turns, and a demo starts with the one that its empty study does not. */
function inspector(page: Page, isDark: boolean) {
  return (name: string) =>
    test.step(name, async () => {
      await page.emulateMedia({ colorScheme: isDark ? "dark" : "light" });
      isDark = !isDark;
      await expectAccessible(page);
      expect(await sidewaysScroll(page), "Sideways scrolling").toBe(0);
    });
}

async function inspectStudy(page: Page, inspect: (name: string) => Promise<void>) {
  const seen = new Set<string>();
  for await (const name of everyScreen(page)) {
    await inspect(name);
    seen.add(name);
  }
  expect(seen.size).toBeGreaterThanOrEqual(FEWEST_SCREENS);
}

test("the home and join pages are accessible and fit a phone @path", async ({ page }) => {
  const inspect = inspector(page, false);
  await page.goto("./");
  await untilDrawn(page);
  for (const theme of ["light", "dark"]) await inspect(`Home, ${theme}`);
  await page.getByRole("link", { name: "Join a synced study" }).click();
  await expect(page.getByRole("heading", { level: 1, name: /^Join/ })).toBeVisible();
  for (const theme of ["light", "dark"]) await inspect(`Join, ${theme}`);
});

for (const kind of ["Classroom observation", "Video annotation"] as const) {
  test(`every screen of an empty study is accessible and fits a phone: ${kind} @path`, async ({ page }) => {
    const inspect = inspector(page, false);
    await createStudy(page, kind, "An empty study with a title that is too long for a phone");
    await inspectStudy(page, inspect);
  });
}

for (const kind of ["classroom", "video"]) {
  test(`every screen of the ${kind} demo is accessible and fits a phone @path`, async ({ page }) => {
    const inspect = inspector(page, true);
    await page.goto(`./#/demo/${kind}`);
    await page.waitForURL(/#\/study\//);
    await inspectStudy(page, inspect);
  });
}
