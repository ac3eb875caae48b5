import { writeZip } from "../src/formats/zip";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { chooseFiles, exportBundle, importBundle, upload } from "./support/bundles";
import { bundleOf, seedStudy } from "./support/seed";
import { openTab } from "./support/study";
import { expect, expectAccessible, test } from "./support/test";

test("a file that is not a whole bundle names its cause and changes nothing @path", async ({
  page,
  openProfile,
}) => {
  await seedStudy(page, "classroom", [participantKind.put(newParticipant("P1"))]);
  const bundle = await exportBundle(page);
  const otherZip = Buffer.from(await (await writeZip({ "notes.txt": "notes" })).arrayBuffer());
  const later = { "cuebook.json": '{"format":"cuebook-bundle","version":2}', "revisions.jsonl": "" };
  const newer = Buffer.from(await (await writeZip(later)).arrayBuffer());
  const altered = Buffer.from(bundle.buffer);
  altered[altered.length >> 1]! ^= 1;

  const other = await openProfile();
  await other.goto("./");
  for (const [file, cause] of [
    [upload("roster.csv", "name\nStudent 1"), "not a Cuebook bundle"],
    [upload("cut.cuebook", bundle.buffer.subarray(0, -40)), "cut short or damaged"],
    [upload("notes.zip", otherZip), "not a Cuebook bundle"],
    [upload("later.cuebook", newer), "newer Cuebook.*Update Cuebook"],
    [upload("altered.cuebook", altered), "cut short or damaged"],
    [upload("empty.cuebook", ""), "empty"],
  ] as const) {
    await chooseFiles(other.getByRole("button", { name: "Import", exact: true }), file);
    await expect(other.getByRole("alert")).toContainText(new RegExp(`“${file.name}”.*${cause}`));
    await other.getByRole("button", { name: "Close" }).click();
    await expect(other.getByRole("heading", { name: "No studies yet" })).toBeVisible();
  }
  await importBundle(other, bundle);
  await expect(other.getByRole("status")).toContainText("Imported 4 new records");
  await chooseFiles(other.getByRole("button", { name: "Import", exact: true }), bundle);
  await expect(other.getByRole("dialog")).toContainText("already had everything");
});

test("a record changed on two devices is shown as a conflict, and settled by choice @lab", async ({
  page,
}) => {
  const child = newParticipant("P1");
  await seedStudy(page, "video", [participantKind.put({ ...child, consent: "public" })]);
  await openTab(page, "Data");
  const theirs = await bundleOf("seeded", [participantKind.put({ ...child, consent: "none" })]);
  await chooseFiles(page.getByRole("button", { name: "Import a bundle" }), theirs);
  await expect(page.getByRole("dialog")).toContainText("It brings 1 conflict");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import it" }).click();
  await expect(page.getByText("It has 1 conflict to settle")).toBeVisible();
  await expect(page.getByRole("table", { name: "Participant P1" })).toContainText(
    /Consent(nonepublic|publicnone)/,
  );
  await expectAccessible(page);
  await page.getByRole("button", { name: "Keep version 2" }).click();
  await expect(page.getByRole("heading", { name: "1 conflict to settle" })).toBeHidden();
});
