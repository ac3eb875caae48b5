import { modelStudy, tableCells } from "./support/model-study";
import { expect, expectAccessible, test } from "./support/test";

test("a table and an OpenFace file are imported with no video @features", async ({ page }) => {
  await page.goto("./");
  await modelStudy(page, []);
  await page.getByRole("link", { name: "Import features" }).first().click();
  const csv = (name: string, ...lines: string[]) => ({
    name,
    mimeType: "text/csv",
    buffer: Buffer.from(lines.join("\n")),
  });
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles([
      csv(
        "P1_1.csv",
        "frame, face_id, timestamp, confidence, success, AU01_r",
        "1, 0, 0, 0.9, 1, 2",
        "1, 1, 0, 0.9, 1, 3",
      ),
      csv("voice.csv", "participant,trial,time,split,label,f0", "P1,1,0,train,1,200", "P2,1,0,test,0,250"),
    ]);
  const button = page.getByRole("button", { name: "Import", exact: true });
  await expect(page.getByRole("alert")).toContainText("It holds 2 faces");
  await expect(button).toBeDisabled();
  await page.getByLabel("P1_1.csv").selectOption("1");
  await expect(page.getByText("This adds 2 participants and 2 trials without video.")).toBeVisible();
  await expect(page.getByText("not read as features: label.")).toBeVisible();
  await expect(button).toBeEnabled();
  await expectAccessible(page);
  await button.click();
  expect(await tableCells(page, "Imported features")).toEqual(
    expect.arrayContaining([
      ["OpenFace 2", "video", "2", "1", "Remove"],
      ["Table", "audio", "1", "2", "Remove"],
    ]),
  );
  await page
    .getByRole("row", { name: /OpenFace/ })
    .getByRole("button")
    .click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("row", { name: /OpenFace/ })).toBeHidden();
  await expect(page.getByRole("row", { name: /Table/ })).toBeVisible();
});
