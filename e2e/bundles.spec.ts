import { writeZip } from "../src/formats/zip";
import { newParticipant, participantKind } from "../src/study/records/participant";
import { chooseFiles, exportBundle, importBundle, upload } from "./support/bundles";
import { seedStudy } from "./support/seed";
import { expect, test } from "./support/test";

test("a file that is not a whole bundle names its cause and changes nothing @path", async ({
  page,
  openProfile,
}) => {
  await seedStudy(page, "classroom", [participantKind.put(newParticipant("P1"))]);
  const bundle = await exportBundle(page);
  const otherZip = Buffer.from(await (await writeZip({ "notes.txt": "notes" })).arrayBuffer());

  const other = await openProfile();
  await other.goto("./");
  for (const [file, cause] of [
    [upload("roster.csv", "name\nStudent 1"), "not a Cuebook bundle"],
    [upload("cut.cuebook", bundle.buffer.subarray(0, -40)), "cut short or damaged"],
    [upload("notes.zip", otherZip), "not a Cuebook bundle"],
    [upload("empty.cuebook", ""), "empty"],
  ] as const) {
    await chooseFiles(other.getByRole("button", { name: "Import", exact: true }), file);
    await expect(other.getByRole("alert")).toContainText(new RegExp(`“${file.name}”.*${cause}`));
    await expect(other.getByRole("heading", { name: "No studies yet" })).toBeVisible();
  }
  await importBundle(other, bundle);
  await expect(other.getByRole("status")).toContainText("Imported 4 new records");
  await importBundle(other, bundle);
  await expect(other.getByRole("status")).toContainText("already had everything");
});
