import { beforeEach, expect, test, vi } from "vitest";
import { readRecords } from "../../../store/reads";
import { clipPlaceKind } from "../../../study/records/clip-place";
import { ClipShelf } from "./clip-shelf";

const disk = vi.hoisted(() => ({ promised: 0, real: 0, copies: new Set<string>() }));

vi.mock("../../../device/file-copies", () => ({
  RESERVE_BYTES: 2,
  roomForCopies: async () => disk.promised,
  writeCopy: async (_: string, name: string) => {
    if (disk.copies.size >= disk.real) throw new Error("The disk is full.");
    disk.copies.add(name);
  },
  removeCopy: async (_: string, name: string) => disk.copies.delete(name),
}));

beforeEach(() => disk.copies.clear());

/** Where six files of one byte end up. */
async function shelve(study: string, room: { promised: number; real: number }) {
  Object.assign(disk, room);
  const shelf = await ClipShelf.open({ study, author: null }, async () => "visit");
  for (const name of "abcdef")
    await shelf.place(name, { file: new File(["x"], name), path: name, link: null }, () => {});
  await shelf.save();
  const places = await readRecords(study, clipPlaceKind);
  expect(places).toHaveLength(6);
  return places.filter(({ body }) => body.place.kind === "copy").map(({ body }) => body.fingerprint);
}

test("files are copied only while there is room", async () => {
  expect(await shelve("roomy", { promised: 3, real: 9 })).toEqual(["a", "b", "c"]);
});

test("where the disk fills sooner than promised, copies give way until labels have their reserve", async () => {
  expect(await shelve("tight", { promised: 9, real: 4 })).toEqual(["c", "d"]);
  expect([...disk.copies]).toEqual(["c", "d"]);
});
