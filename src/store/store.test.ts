import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomId } from "../study/ids";
import { incomingRevision } from "../study/incoming";
import { newStudy } from "../study/new-study";
import { newCoder } from "../study/records/coder";
import { identityKind } from "../study/records/identity";
import { newParticipant, participantKind } from "../study/records/participant";
import { studyKind } from "../study/records/study";
import { makeRevision } from "../study/revision";
import { commit, commitMany } from "./commit";
import { readConflicts, settle } from "./conflicts";
import { merge } from "./merge";
import { readBodies, readLines, readRecord, readRecords, readRevisions } from "./reads";

const child = (age: string) => ({ ...newParticipant("P1"), attributes: { age } });

async function openStudy() {
  const study = randomId();
  const me = { study, author: "me" };
  await commit(
    me,
    newStudy({ id: study, kind: "classroom", title: "T", simulated: true }, newCoder("AA", "lead")),
  );
  const elsewhere = (age: string | null, parents: string[] = [], at = 0) => {
    const change = age === null ? participantKind.remove(child("")) : participantKind.put(child(age));
    return makeRevision({ ...change, study, parents, author: "other", device: "other", at });
  };
  return { study, me, elsewhere, current: () => readRecord(study, participantKind, "p1") };
}

describe("committing", () => {
  test("an edit names the value that it replaces, and repeating it adds nothing", async () => {
    const { study, me, current } = await openStudy();
    for (const age of ["4", "5", "5"]) await commit(me, [participantKind.put(child(age))]);
    const history = await readRevisions(study, participantKind.entity());
    expect(history.map(({ parents }) => parents.length).toSorted((a, b) => a - b)).toEqual([0, 1]);
    expect(await current()).toMatchObject({ body: child("5"), conflict: false });
  });

  test("a failure in a late batch stores nothing", async () => {
    const { study, me } = await openStudy();
    function* changes() {
      for (let index = 0; index < 2100; index++) yield participantKind.put(newParticipant(`P${index}`));
      throw new Error("Row 2,101 is bad.");
    }
    const plan = () => Promise.resolve({ changes: changes(), changeCount: 2101 });
    await expect(commitMany(me, plan, () => {})).rejects.toThrow("Row 2,101");
    expect(await readRecords(study, participantKind)).toEqual([]);
  });

  test("a name is stored, but never in a revision", async () => {
    const { study, me } = await openStudy();
    await commit(me, [identityKind.put({ participant: "p1", name: "Planted", login: "" })]);
    expect(await readBodies(study, identityKind)).toHaveLength(1);
    expect((await readLines(study)).join()).not.toContain("Planted");
  });

  test("a key is no prefix of a longer one", async () => {
    const { study, me } = await openStudy();
    await commit(
      me,
      ["P1", "P10", "P1/0"].map((code) => participantKind.put(newParticipant(code))),
    );
    expect(await readBodies(study, participantKind, "p1")).toHaveLength(1);
    expect(await readLines(study, [participantKind.entity("p1")])).toHaveLength(1);
    const all = await readLines(study, [participantKind.entity()]);
    expect(await readLines(study, [participantKind.entity("p1"), participantKind.entity()])).toEqual(all);
  });
});

describe("merging", () => {
  test("the same child added on two devices is one child, without a conflict", async () => {
    const { study, me, elsewhere } = await openStudy();
    await commit(me, [participantKind.put(child("4"))]);
    expect(await merge(study, [elsewhere("4")])).toMatchObject({ added: 1, conflicts: 0 });
    expect(await readBodies(study, participantKind)).toEqual([child("4")]);
  });

  test("differing values are a conflict whatever the clocks say, until it is settled", async () => {
    const { study, me, elsewhere, current } = await openStudy();
    await commit(me, [participantKind.put(child("4"))]);
    const theirs = elsewhere("9", [], Date.now() + 1e9);
    expect(await merge(study, [theirs])).toMatchObject({ conflicts: 1 });
    await commit(me, [participantKind.put(child("5"))]);
    expect(await current()).toMatchObject({ conflict: true });

    const [heads] = await readConflicts(study);
    await settle(me, heads!, heads![1]!);
    expect(await current()).toMatchObject({ body: heads![1]!.body, conflict: false });
    expect(await merge(study, [theirs])).toMatchObject({ added: 0, conflicts: 0 });
  });

  test("any history gives one result in any order, with any repeats", async () => {
    const edit = fc.record({
      age: fc.constantFrom("4", "5", null),
      parents: fc.uniqueArray(fc.nat(5), { maxLength: 2 }),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(edit, { minLength: 1, maxLength: 6 }),
        fc.array(fc.nat(5)),
        async (edits, order) => {
          const { study, elsewhere, current } = await openStudy();
          const history: ReturnType<typeof elsewhere>[] = [];
          for (const [at, { age, parents }] of edits.entries()) {
            history.push(
              elsewhere(
                age,
                parents.flatMap((index) => history[index]?.id ?? []),
                at,
              ),
            );
          }
          for (const index of order) await merge(study, history.slice(index, index + 1));
          await merge(study, history);

          const heads = history.filter(({ id }) => history.every(({ parents }) => !parents.includes(id)));
          const values = new Set(heads.map(({ body }) => JSON.stringify(body)));
          expect(await readRevisions(study, participantKind.entity())).toHaveLength(history.length);
          expect(await readConflicts(study)).toHaveLength(values.size > 1 ? 1 : 0);
          const kept = heads.filter(({ body }) => body !== null).toSorted((a, b) => a.id.localeCompare(b.id));
          expect((await current())?.body).toEqual(kept[0]?.body);
        },
      ),
      { numRuns: 40 },
    );
  });

  test("a record of an unknown kind is kept and passed on, byte for byte", async () => {
    const { study, elsewhere } = await openStudy();
    const line = elsewhere("4")
      .line.replaceAll('"participant/', '"later/')
      .replace('"kind":"participant"', '"kind": "later"');
    await merge(study, [incomingRevision(study, line)]);
    expect(await readLines(study)).toContain(line);
  });

  test.each([
    ["a newer version", '"version":1', '"version":99', "newer Cuebook"],
    ["a bad body", '"consent":"private"', '"consent":5', "not valid"],
    ["another entity's body", '"id":"p1"', '"id":"p2"', "wrong name"],
    ["a damaged line", "{", "", "damaged"],
  ])("%s is refused", async (_, from, to, cause) => {
    const { study, elsewhere } = await openStudy();
    expect(() => incomingRevision(study, elsewhere("4").line.replace(from, to))).toThrow(cause);
  });
});

test("an unchanged body is stored again when its kind's version has risen", async () => {
  const me = { study: randomId(), author: null };
  const change = studyKind.put({ id: me.study, kind: "classroom", title: "T", simulated: true });
  for (const version of [1, 1, 2, 2]) await commit(me, [{ ...change, version }]);
  expect((await readRevisions(me.study)).map(({ version }) => version).toSorted((a, b) => a - b)).toEqual([
    1, 2,
  ]);
});
