import { expect, test } from "vitest";
import { randomId } from "../study/ids";
import { newStudy } from "../study/new-study";
import { newCoder } from "../study/records/coder";
import { identityKind } from "../study/records/identity";
import { newParticipant, participantKind } from "../study/records/participant";
import { classKind, newClass } from "../study/records/school-class";
import { syncServerKind } from "../study/records/sync-server";
import { makeRevision } from "../study/revision";
import { commit } from "./commit";
import { readConflicts, settle } from "./conflicts";
import { merge } from "./merge";
import { listOutbox, readParcels, removeParcels } from "./outbox";

async function openStudy({ isSynced }) {
  const study = randomId();
  const me = { study, author: "me" };
  const record = { id: study, kind: "classroom", title: "T", simulated: true };
  await commit(me, newStudy(record, newCoder("AA", "lead")));
  if (isSynced) await commit(me, [syncServerKind.put({ url: "https://couch.example.org/t" })]);
  const elsewhere = (change) =>
    makeRevision({ ...change, study, parents: [], author: null, device: "other", at: 0 });
  const unsent = async () => (await readParcels(study, await listOutbox(study))).map(({ entity }) => entity);
  return { study, me, elsewhere, unsent };
}

const child = (code, age = "4") => participantKind.put({ ...newParticipant(code), attributes: { age } });

test("a study that is not synced keeps no outbox", async () => {
  const { study, me, elsewhere } = await openStudy({ isSynced: false });
  await commit(me, [child("P1")]);
  await merge(study, [elsewhere(child("P2"))]);
  expect(await listOutbox(study)).toEqual([]);
});

test("edits, bundles and settled conflicts are to be sent; names and what came from the server are not", async () => {
  const { study, me, elsewhere, unsent } = await openStudy({ isSynced: true });
  await commit(me, [child("P1"), identityKind.put({ participant: "p1", name: "Student 1", login: "" })]);
  await merge(study, [elsewhere(child("P2"))]);
  await merge(study, [elsewhere(child("P3")), elsewhere(child("P1", "5"))], undefined, "server");
  expect((await unsent()).toSorted()).toEqual(["participant/p1/", "participant/p2/"]);

  await removeParcels(study, await listOutbox(study));
  const [heads] = await readConflicts(study);
  await settle(me, heads, heads[0]);
  expect(await unsent()).toEqual(["participant/p1/"]);
});

test("a large change goes in parcels, with what others refer to first", async () => {
  const { study, me, unsent } = await openStudy({ isSynced: true });
  const children = Array.from({ length: 600 }, (_, index) => child(`P${index}`));
  await commit(me, [...children, classKind.put(newClass("7B"))]);
  expect((await listOutbox(study)).map(({ size }) => size)).toEqual([500, 101]);
  expect((await unsent())[0]).toMatch(/^class\//);
});

test("the server is not told the order of a class list", async () => {
  const { me, unsent } = await openStudy({ isSynced: true });
  await commit(me, [child("P3"), child("P1"), child("P2")]);
  expect(await unsent()).toEqual(["participant/p1/", "participant/p2/", "participant/p3/"]);
});
