import { downloadFrom } from "./support/bundles";
import { codeObservation, endLesson, startLesson } from "./support/lesson";
import { openTab } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

test("the demo opens ready to code, and a second visit keeps what was tried @field", async ({ page }) => {
  const lessons = page
    .getByRole("table", { name: "Lessons" })
    .getByRole("row")
    .filter({ hasText: /Observer [AB]/ });
  await page.goto("./");
  await page.getByRole("link", { name: "Try the classroom demo" }).click();
  await expect(page.getByText("Simulated data")).toBeVisible();
  await expect(page.getByRole("button", { name: "Observer A: switch coder" })).toBeVisible();
  await expect(lessons).toHaveCount(9);
  await startLesson(page);
  await codeObservation(page, "ENG", "ON");
  await endLesson(page);

  await page.getByRole("link", { name: "all studies" }).click();
  await page.getByRole("link", { name: "Try the classroom demo" }).click();
  await expect(lessons).toHaveCount(10);
  await page.goBack();
  await expect(page.getByRole("link", { name: /^Classroom demo/ })).toHaveCount(1);
});

test("the guide leads to a kappa, a plot and a model, and stays closed once closed @path", async ({
  page,
}) => {
  const guide = page.getByRole("complementary", { name: "Try this" });
  await page.goto("./#/demo/classroom");
  await guide.getByRole("link", { name: "Read a kappa" }).click();
  await expect(page.getByRole("main")).toContainText("Cohen's kappa");
  await expect(guide).toContainText("beyond chance");
  await guide.getByRole("link", { name: "See the plots" }).click();
  await expect(page.getByRole("region", { name: "Affect by condition" })).toContainText("Tested:");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("Simulated data", { exact: true })).toBeVisible();
  await page.emulateMedia({ media: "screen" });
  await guide.getByRole("link", { name: "Fit a model" }).click();
  await expect(page.getByRole("button", { name: "Compare", exact: true })).toBeVisible();
  await guide.getByRole("button", { name: "Close the guide" }).click();
  await page.reload();
  await expect(page.getByRole("navigation", { name: "Study" })).toBeVisible();
  await expect(guide).toBeHidden();
});

test("the readiness check names what is missing, and each fix clears its line @field", async ({
  page,
  context,
}) => {
  const check = (name: string) => page.getByRole("img", { name });
  await page.goto("./#/demo/classroom");
  await expect(check("Works offline: no")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Keep my data" }).click();
  await expect(page.getByText("The browser refused")).toBeVisible();
  const devtools = await context.newCDPSession(page);
  const { browserContextId } = (await devtools.send("Target.getTargetInfo")).targetInfo;
  await devtools.send("Browser.grantPermissions", { permissions: ["durableStorage"], browserContextId });
  await expect(check("Storage is persistent: yes")).toBeVisible();

  await downloadFrom(page.getByRole("button", { name: "Back up now" }));
  await expect(check("Backed up: yes")).toBeVisible();
  await openTab(page, "Set up", "Coders");
  await page.getByLabel("Role of Observer B").selectOption("Lead");
  await openTab(page, "Set up", "Tablets");
  await expect(page.getByText("1 change since")).toBeVisible();
  await expect(check("Backed up: no")).toBeVisible();

  await page.getByRole("button", { name: "The clock is right" }).click();
  await expect(check("Clock checked: yes")).toBeVisible();
  await page.clock.setFixedTime(Date.now() + 25 * 3_600_000);
  await expect(check("Clock checked: no")).toBeVisible();
});
