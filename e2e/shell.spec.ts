import { createStudy, pickCoder, switchCoder } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

test("a coder is picked on opening a study, and is kept only by a reload @path", async ({
  page,
  context,
}) => {
  await createStudy(page, "Video annotation", "Dots", "AA");
  await switchCoder(page, "BB");
  await page.reload();
  await expect(page.getByRole("button", { name: "BB: switch coder" })).toBeVisible();

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole("heading", { name: "Who is coding?" })).toBeVisible();
  await other.getByLabel("Your name").fill(" bb ");
  await other.getByRole("button", { name: "Join as a coder" }).click();
  await expect(other.getByRole("alert")).toContainText("“BB” is already a coder here");
  await expectAccessible(other);
  await pickCoder(other, "CC");

  await page.getByRole("link", { name: "all studies" }).click();
  await expect(page.getByRole("heading", { name: "Studies" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Dots" }).click();
  await expect(page.getByRole("button", { name: "CC" })).toBeVisible();
});
