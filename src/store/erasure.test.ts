import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { incomingRevision } from "../study/incoming";
import { newStudy } from "../study/new-study";
import { clipKind, clipNameKind } from "../study/records/clip";
import { newCoder } from "../study/records/coder";
import { identityKind } from "../study/records/identity";
import { newParticipant, participantKind } from "../study/records/participant";
import { studyKind } from "../study/records/study";
import { newTrial, trialKind } from "../study/records/trial";
import { commit } from "./commit";
import { database } from "./database";
import { deleteStudy, erase, withdraw } from "./erasure";
import { merge, previewMerge } from "./merge";
import {
  readBodies,
  readLines,
  readMarkers,
  readRecords,
  readRevisions,
  readStudies,
  readWithdrawn,
} from "./reads";

const copies = vi.hoisted(() => new Set<string>());
vi.mock("../device/file-copies", () => ({
  listCopies: () => Promise.resolve([...copies]),
  removeCopy: (_: string, name: string) => Promise.resolve(copies.delete(name)),
}));

vi.stubGlobal("localStorage", {});

const STUDY = "s";
const ME = { study: STUDY, author: "me" };
const START = newStudy({ id: STUDY, kind: "video", title: "T", simulated: true }, newCoder("AA", "lead"));
const trial = (clip: string, participant: string, name = "1") =>
  newTrial(participant, name, { clip, startMs: 0, endMs: 1 });
const clip = (fingerprint: string) =>
  clipKind.put({
    fingerprint,
    sizeBytes: 1,
    mimeType: "",
    durationMs: 1,
    width: 1,
    height: 1,
    hasAudio: false,
  });
const receive = (lines: string[]) =>
  merge(
    STUDY,
    lines.map((line) => incomingRevision(STUDY, line)),
  );
const dump = () => Promise.all(database.tables.map((table) => table.toArray()));

/** One database plays every device in turn. */
async function become(rows: unknown[][] = []) {
  await Promise.all(database.tables.map((table) => table.clear()));
  await Promise.all(database.tables.map((table, index) => table.bulkPut(rows[index] ?? [])));
}

async function twoChildren() {
  await become();
  copies.clear();
  copies.add("theirs").add("moved");
  await commit(ME, [
    ...START,
    ...["gone", "stays"].map((code) => participantKind.put(newParticipant(code))),
    identityKind.put({ participant: "gone", name: "Planted", login: "" }),
    clipNameKind.put({ fingerprint: "theirs", fileName: "Planted.mp4" }),
    clip("theirs"),
    clip("moved"),
    trialKind.put(trial("theirs", "gone", "planted trial")),
    trialKind.put(trial("moved", "gone")),
  ]);
  await commit(ME, [trialKind.put(trial("moved", "stays"))]);
  return readLines(STUDY);
}

test("a withdrawal erases one child's records, name and video, and an old bundle cannot bring them back", async () => {
  const old = await twoChildren();
  await withdraw(ME, "gone");
  await erase(ME, "gone");
  await receive(old);
  await commit(ME, [
    participantKind.put(newParticipant("gone")),
    identityKind.put({ participant: "gone", name: "Planted", login: "" }),
  ]);

  expect(JSON.stringify(await dump())).not.toMatch(/planted/i);
  expect([...copies]).toEqual(["moved"]);
  expect(await readBodies(STUDY, participantKind)).toMatchObject([{ id: "stays" }]);
  expect(await readRecords(STUDY, trialKind)).toMatchObject([
    { body: { participant: "stays" }, conflict: false },
  ]);
  expect(await readBodies(STUDY, clipKind)).toMatchObject([{ fingerprint: "moved" }]);
});

test("on another device the marker hides at once, and erases once the user confirms", async () => {
  await twoChildren();
  const other = await dump();
  await withdraw(ME, "gone");
  const lines = await readLines(STUDY);

  await become(other);
  const revisions = lines.map((line) => incomingRevision(STUDY, line));
  expect(await previewMerge(STUDY, revisions)).toMatchObject({ withdrawals: ["gone"] });
  expect(await dump()).toEqual(other);
  await receive(lines);
  expect(await readBodies(STUDY, trialKind)).toHaveLength(1);
  expect((await readLines(STUDY)).join()).not.toContain("planted");
  expect([JSON.stringify(await dump()).includes("planted"), copies.has("theirs")]).toEqual([true, true]);
  await erase(ME, "gone");
  expect([JSON.stringify(await dump()).includes("planted"), copies.has("theirs")]).toEqual([false, false]);
});

test("a mistake that was corrected to the withdrawn child does not come back", async () => {
  await twoChildren();
  await commit(ME, [trialKind.put(trial("moved", "gone"))]);
  await withdraw(ME, "gone");
  await erase(ME, "gone");
  expect(await readBodies(STUDY, trialKind)).toEqual([]);
});

test("what was first filed under another child goes too, with their clips, and no old bundle brings it back", async () => {
  await twoChildren();
  await commit(ME, [trialKind.put(trial("theirs", "stays", "planted by mistake"))]);
  await commit(ME, [trialKind.put(trial("theirs", "gone", "planted trial"))]);
  const [old, other] = [await readLines(STUDY), await dump()];
  await withdraw(ME, "gone");
  const lines = await readLines(STUDY);
  expect(lines.join()).not.toMatch(/planted|clip\/theirs/);

  await become(other);
  await receive(lines);
  expect(await readLines(STUDY)).toEqual(lines);
  await erase(ME, "gone");
  await receive(old);
  expect(JSON.stringify(await dump())).not.toMatch(/planted/i);
  expect(await readRevisions(STUDY, clipKind.entity("theirs"))).toEqual([]);
  expect(await readBodies(STUDY, trialKind)).toMatchObject([{ participant: "stays" }]);
});

test("a device that never heard of a move keeps the other child's video, and hands in no removal of it", async () => {
  await twoChildren();
  await commit(ME, [trialKind.put(trial("moved", "gone"))]);
  const coder = await dump();
  await commit(ME, [trialKind.put(trial("moved", "stays"))]);
  await withdraw(ME, "gone");
  const [lead, workPackage] = [await dump(), await readLines(STUDY, [studyKind.entity()])];

  await become(coder);
  await receive(workPackage);
  await erase(ME, "gone");
  expect([...copies]).toEqual(["moved"]);
  const handIn = await readLines(STUDY);
  await become(lead);
  await receive(handIn);
  expect(await readBodies(STUDY, clipKind)).toMatchObject([{ fingerprint: "moved" }]);
  expect(await readBodies(STUDY, trialKind)).toMatchObject([{ participant: "stays" }]);
});

test("a video that passed through two children who withdrew stays with the child whose it is", async () => {
  await twoChildren();
  await commit(ME, [trialKind.put(trial("moved", "third"))]);
  for (const participant of ["stays", "gone"]) {
    await withdraw(ME, participant);
    await erase(ME, participant);
  }
  expect([...copies]).toEqual(["moved"]);
  expect(await readBodies(STUDY, clipKind)).toMatchObject([{ fingerprint: "moved" }]);
});

test("deleting a study leaves nothing of it, and all of another", async () => {
  await twoChildren();
  const other = { id: "s2", kind: "video", title: "U", simulated: true } as const;
  await commit({ study: other.id, author: null }, newStudy(other, newCoder("AA", "lead")));
  await deleteStudy(STUDY);
  expect(JSON.stringify(await dump())).not.toContain('"study":"s"');
  expect([await readStudies(), copies.size]).toEqual([[other], 0]);
});

test("edits, undos and withdrawals on five devices converge, with nothing lost, however they are exchanged", async () => {
  const device = fc.nat(4);
  const child = fc.constantFrom("a", "b", "c");
  const step = fc.oneof(
    {
      weight: 5,
      arbitrary: fc.record({
        type: fc.constant("edit"),
        device,
        child,
        clip: fc.constantFrom("x", "y"),
        name: fc.constantFrom("1", "2"),
      }),
    },
    {
      weight: 2,
      arbitrary: fc.record({ type: fc.constant("undo"), device, clip: fc.constantFrom("x", "y") }),
    },
    { weight: 1, arbitrary: fc.record({ type: fc.constant("withdraw"), device, child }) },
    {
      weight: 4,
      arbitrary: fc.record({ type: fc.constant("take"), device, bundle: fc.nat(), confirms: fc.boolean() }),
    },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 25, size: "max" }), async (steps) => {
      await become();
      await commit(ME, START);
      const fresh = await dump();
      const devices = Array.from({ length: 5 }, () => fresh);
      const bundles = [await readLines(STUDY)];
      const on = async (index: number, work: () => Promise<unknown>) => {
        await become(devices[index]);
        await work();
        devices[index] = await dump();
        bundles.push(await readLines(STUDY));
      };
      const confirm = async () => {
        for (const participant of await readWithdrawn(STUDY)) await erase(ME, participant);
      };
      for (const each of steps) {
        await on(each.device, async () => {
          if (each.type === "edit")
            await commit(ME, [trialKind.put(trial(each.clip, each.child, each.name))]);
          if (each.type === "withdraw") await withdraw(ME, each.child);
          if (each.type === "take") await receive(bundles[each.bundle % bundles.length]!);
          if (each.type === "take" && each.confirms) await confirm();
          if (each.type !== "undo") return;
          const shown = (await readBodies(STUDY, trialKind)).filter(
            ({ footage }) => footage?.clip === each.clip,
          );
          await commit(
            ME,
            shown.map((body) => trialKind.remove(body)),
          );
        });
      }
      const made = bundles.flat().map((line) => incomingRevision(STUDY, line));
      // Twice round the ring, so that every device hears from every other.
      for (let turn = 0; turn < 10; turn++) await on(turn % 5, () => receive(bundles.at(-1)!).then(confirm));

      const views = [];
      for (const rows of devices) {
        await become(rows);
        views.push({
          trials: await readRecords(STUDY, trialKind),
          ids: (await readRevisions(STUDY)).map(({ id }) => id),
        });
      }
      const withdrawn = await readWithdrawn(STUDY);
      const listed = (await readMarkers(STUDY)).flatMap(({ revisions }) => revisions);
      // A marker lists only what a later revision replaced, so no current value is ever lost.
      for (const id of listed) expect(made.flatMap(({ parents }) => parents)).toContain(id);
      for (const view of views) expect(view).toEqual(views[0]);
      for (const { id, participant } of made)
        expect(views[0]!.ids.includes(id)).toBe(!withdrawn.has(participant ?? "") && !listed.includes(id));
    }),
    { numRuns: 40 },
  );
});
