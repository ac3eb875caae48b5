import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { commit } from "../../store/commit";
import { database } from "../../store/database";
import { readBodies } from "../../store/reads";
import { ImportChoices } from "../../study/exchange/import-choices";
import { newStudy } from "../../study/new-study";
import { newCoder } from "../../study/records/coder";
import { lessonKind } from "../../study/records/lesson";
import { observationKind } from "../../study/records/observation";
import { newParticipant, participantKind } from "../../study/records/participant";
import { seatKind } from "../../study/records/seat";
import { studyKeyKind } from "../../study/records/study-key";
import { newTrial, trialKind } from "../../study/records/trial";
import { adoptKey, newKey } from "../../study/study-key";
import { planImport, readDestination } from "./import-planning";
import { readDropped } from "./import-reading";

const BY = { study: "secrecy", author: "aa" };
const OBSERVED = "student,observer,affect\nStudent Alpha,BB,bored";
const ANNOTATED =
  "participant,trial,coder,code,onset_ms,offset_ms\nStudent Alpha,alpha at home,BB,Smile,0,500";
const ANSWERS = new Map([["empty\nAn empty cell, or a cue with no event in a trial", "absent"]]);

/** The same study every time, on a device that holds only these of its records. */
async function device(kind, ...changes) {
  await Promise.all(database.tables.map((table) => table.clear()));
  const study = { id: BY.study, kind, title: "T", simulated: true };
  await commit(BY, [...newStudy(study, newCoder("AA", "lead")), ...changes]);
  return async function take(text, answers = {}) {
    const choices = new ImportChoices(new Map([...ANSWERS, ...Object.entries(answers)]));
    const dropped = [{ file: new File([text], "alpha.csv"), path: "alpha.csv" }];
    const reading = await readDropped(dropped, await readDestination(study), choices, () => {});
    const { changes, problems } = await planImport(study, reading, choices);
    const unanswered = choices.asked.filter((group) => group.choices.some(({ answer }) => answer === null));
    if (unanswered.length > 0) throw new Error(unanswered.map(({ title }) => title).join());
    expect(problems).toEqual([]);
    await commit(BY, [...changes]);
    return [
      ...(await readBodies(BY.study, participantKind)).map(({ code }) => code),
      ...(await readBodies(BY.study, lessonKind)).flatMap(({ id, started }) => [id, started.wallMs]),
      ...(await readBodies(BY.study, trialKind)).map(({ name }) => name),
    ];
  };
}

test.each([
  ["classroom", OBSERVED, 3],
  ["video", ANNOTATED, 2],
])("whatever a %s import makes from a name follows from the study key", async (kind, text, count) => {
  const key = newKey();
  const made = await (await device(kind, ...adoptKey(key)))(text);
  expect(made).toHaveLength(count);
  const second = await device(kind, ...adoptKey(key));
  expect([await second(text), await second(text)]).toEqual([made, made]);

  const withAnotherKey = await (await device(kind, ...adoptKey(newKey())))(text);
  expect(withAnotherKey.filter((each) => !made.includes(each))).toHaveLength(count);

  const keyless = await device(kind, studyKeyKind.put({ check: key.check, isRetired: false }));
  await expect(keyless(text)).rejects.toThrow("Enter the key");
  await expect((await device(kind))(text)).rejects.toThrow("Make the key");
});

test("a dated file of study codes needs no key", async () => {
  const keyless = await device("classroom", studyKeyKind.put({ check: "elsewhere", isRetired: false }));
  expect(await keyless("student,time,affect\nP1,2026-03-02 09:00:20,bored")).toContain("P1");
});

test("what was imported before study keys is recognised, even without the key", async () => {
  const [code, lessonId, dayMs, trial] = [
    "JJNZ-MJ9C",
    "ec63d66a92fb3b69",
    -3650453395200000,
    "Import de0f8d",
  ];
  const child = newParticipant(code);
  const held = [participantKind.put(child), studyKeyKind.put({ check: "elsewhere", isRetired: false })];
  const video = await device("video", ...held, trialKind.put(newTrial(child.id, trial, null)));
  expect(await video(ANNOTATED)).toEqual([code, trial]);

  await (
    await device("classroom", ...adoptKey(newKey()))
  )(OBSERVED);
  const [lesson] = await readBodies(BY.study, lessonKind);
  const stored = lessonKind.put({ ...lesson, id: lessonId, started: { ...lesson.started, wallMs: dayMs } });
  expect(await (await device("classroom", ...held, stored))(OBSERVED)).toEqual([code, lessonId, dayMs]);
  // A second observer's file of the same name is paired with it.
  const both = await (
    await device("classroom", ...adoptKey(newKey()), participantKind.put(child), stored)
  )(OBSERVED.replace("BB", "CC"));
  expect(both.filter((each) => each === dayMs)).toHaveLength(2);
});

test.each([
  ["untimed", (name) => [`${name},,bored`, `${name},,confused`]],
  ["timed", (name) => [`${name},${name.length * 20},bored`, `${name},${name.length * 20 + 500},confused`]],
])(
  "an %s table that is sorted by name numbers its rows and seats as it would in any other order",
  async (kind, rowsOf) => {
    const key = newKey();
    const names = ["Alfa", "Charlie", "Delta", "Eco", "November"];
    async function numbered(listed) {
      const take = await device("classroom", ...adoptKey(key));
      const table = ["student,time_s,affect", ...listed.flatMap(rowsOf)].join("\n");
      if (kind === "untimed") await expect(take(table)).rejects.toThrow("Order of rows");
      await take(table, { "dates order\nAlphabetical, with no times": "sorted" });
      await take(table);
      const rows = await readBodies(BY.study, observationKind);
      expect(rows).toHaveLength(listed.flatMap(rowsOf).length);
      return [
        rows.map(({ participant, codes }) => [participant, codes]),
        await readBodies(BY.study, seatKind),
      ];
    }
    expect(await numbered(names.toReversed())).toEqual(await numbered(names));
  },
);

test("an untimed table keeps the order of observation, by which observers are paired", async () => {
  const take = await device("classroom", ...adoptKey(newKey()));
  const affects = ["bored", "confused", "frustrated", "anxious", "surprised"];
  const rows = ["Delta", "Alfa", "Eco", "Charlie", "Bravo"].flatMap((name, at) =>
    Array(2).fill(`${name},${affects[at]}`),
  );
  await take(["student,affect", ...rows].join("\n"));
  const stored = await readBodies(BY.study, observationKind);
  expect(stored.map(({ codes }) => codes.affect)).toEqual(affects.flatMap((affect) => [affect, affect]));
});

test("a name that matches nobody waits for the user where this device cannot name every child", async () => {
  const refuser = participantKind.put({ ...newParticipant("BCDF-GHJK"), consent: "none" });
  const stopgap = studyKeyKind.put({ check: "a tablet's", isRetired: true });
  const take = await device("classroom", ...adoptKey(newKey()), refuser, stopgap);
  await expect(take(OBSERVED)).rejects.toThrow("Names that match nobody");
  expect(await take(OBSERVED, { "participants new\nThose with new codes": "new" })).toHaveLength(4);
  expect(await (await device("classroom", ...adoptKey(newKey()), refuser))(OBSERVED)).toHaveLength(4);
});
