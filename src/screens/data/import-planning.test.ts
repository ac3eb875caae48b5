import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { lessonBy, rowsOf } from "../../../scripts/simulated-coding";
import { tableCsv } from "../../formats/table-files";
import { writeHartLogs } from "../../formats/tool-files";
import { readZip } from "../../formats/zip";
import { commit } from "../../store/commit";
import { merge } from "../../store/merge";
import { readBodies } from "../../store/reads";
import { matchObservations } from "../../study/agreement/pairing";
import { roundsOf } from "../../study/agreement/rounds";
import { derivedCode } from "../../study/child-codes";
import { knownDate, observationName } from "../../study/classroom/lesson-time";
import { editObservation } from "../../study/classroom/observation-edit";
import { DEFAULT_SCHEME } from "../../study/classroom/scheme-presets";
import type { LabelChoice } from "../../study/exchange/data-table";
import { DE_IDENTIFIED } from "../../study/exchange/disclosure";
import { ImportChoices } from "../../study/exchange/import-choices";
import { randomId } from "../../study/ids";
import { newStudy } from "../../study/new-study";
import type { Change, RecordKind } from "../../study/record-kind";
import { newCoder } from "../../study/records/coder";
import { lessonKind } from "../../study/records/lesson";
import { observationKind } from "../../study/records/observation";
import { newParticipant, participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import { classKind, newClass } from "../../study/records/school-class";
import { seatKind } from "../../study/records/seat";
import { withdrawalKind } from "../../study/records/withdrawal";
import { makeRevision } from "../../study/revision";
import { adoptKey, newKey } from "../../study/study-key";
import { readExportContent } from "./export-content";
import { planImport, readDestination } from "./import-planning";
import { readDropped } from "./import-reading";

const LEAD = newCoder("AA", "lead");

async function classroom(...changes: Change[]) {
  const study = { id: randomId(), kind: "classroom", title: "Fractions", simulated: false } as const;
  const save = (more: Change[]) => commit({ study: study.id, author: LEAD.id }, more);
  await save([...newStudy(study, LEAD), ...adoptKey(newKey()), ...changes]);
  const read = <Body>(kind: RecordKind<Body>) => readBodies(study.id, kind);

  async function take(text: string | Blob, answers: Record<string, string> = {}, path = "table.csv") {
    const choices = new ImportChoices(new Map(Object.entries(answers)));
    const dropped = [{ file: new File([text], path), path }];
    const reading = await readDropped(dropped, await readDestination(study), choices, () => {});
    expect(reading.failures).toEqual([]);
    const plan = await planImport(study, reading, choices);
    await save([...plan.changes]);
    const added = plan.adds.find(({ what }) => what === "observation")?.count ?? 0;
    const problems = [...reading.files[0]!.file.problems, ...plan.problems].map(({ line }) => line);
    return { added, here: plan.alreadyHere, problems };
  }

  async function exported(labels: LabelChoice) {
    const content = await readExportContent({ ...DE_IDENTIFIED, study, viewer: LEAD, labels });
    if (content.kind !== "classroom") throw new Error("Not a classroom.");
    const logs = await readZip(await writeHartLogs(content.rows, content.data.dimensions, () => ""));
    const hart = await Promise.all([...logs.values()].map((log) => log.unpack()));
    return { rows: content.rows, csv: tableCsv(content.tables[0]!), hart };
  }
  return { id: study.id, save, read, take, exported };
}

const NOTHING_NEW = (here: number) => ({ added: 0, here, problems: [] });
const UNTIMED = "student,observer,affect\nP1,BB,bored\nP2,BB,confused\nP1,BB,CON";
const TIMED = "student,observer,time_s,affect\nP1,BB,20,bored\nP2,BB,40,confused\nP1,BB,60,CON";
const STAMPED = (rows: number) =>
  [
    "student,observer,timestamp,affect",
    "P1,BB,2026-03-14 09:00:20Z,bored",
    "P2,BB,2026-03-14 09:00:40Z,confused",
    "P1,BB,2026-03-14 09:01:00Z,CON",
  ]
    .slice(0, rows + 1)
    .join("\n");
const FILES = Object.entries({ untimed: UNTIMED, timed: TIMED, stamped: STAMPED(3) });

function codedHere(): Change[] {
  const lesson = lessonBy(LEAD.id, { round: null });
  const both = { affect: "bored", behaviour: "on-task" };
  const rows = rowsOf(lesson, [both, {}, both, { affect: "confused" }, both, both], 3);
  rows[4] = { ...rows[4]!, participant: "s1", original: { participant: "s2", codes: both } };
  return [
    lessonKind.put(lesson),
    ...rows.map((row) => observationKind.put(row)),
    ...["s1", "s2"].map((code) => participantKind.put(newParticipant(code))),
    participantKind.put({ ...newParticipant("s3"), consent: "none" }),
  ];
}

test.for(["per-coder", "original", "final"] as const)(
  "a study's own %s export adds nothing",
  async (labels) => {
    for (const file of [null, UNTIMED, TIMED, STAMPED(3)]) {
      const study = await classroom(...(file ? [] : codedHere()));
      if (file) await study.take(file);
      const { rows, csv, hart } = await study.exported(labels);
      expect(rows.length).toBeGreaterThan(2);
      expect(await study.take(csv)).toEqual(NOTHING_NEW(rows.length));
      expect(await study.take(hart[0]!)).toEqual(NOTHING_NEW(rows.length));
    }
  },
);

test("another study keeps an export's study codes, and takes their consent and seats as assumed", async () => {
  const [first, second] = [await classroom(), await classroom()];
  await first.take("student,affect\nStudent Alpha,bored");
  await second.take((await first.exported("per-coder")).csv);
  expect(await second.read(participantKind)).toEqual(await first.read(participantKind));
  expect([...(await second.read(participantKind)), ...(await second.read(seatKind))]).toMatchObject([
    { provisional: true },
    { provisional: true },
  ]);
});

test.for(FILES)(
  "the same %s file adds nothing, whatever was answered or has changed since",
  async ([, file]) => {
    const study = await classroom();
    const unnamed = file.replaceAll(/(observer|BB),/g, "");
    const answers = {
      "codes affect\nCON": "confused",
      "coders\nNot named, in table.csv": "BB",
      "dates\ntable": "2026-03-14",
    };
    expect(await study.take(unnamed, answers)).toMatchObject({ added: 3 });
    expect(await study.take(unnamed, {}, "copy.csv")).toEqual({ added: 0, here: 2, problems: [4] });
    await study.save([participantKind.put({ ...newParticipant("P1"), consent: "none" })]);
    expect(await study.take(file)).toEqual({ added: 0, here: 1, problems: [2, 4] });
  },
);

test("a log that grew adds its new rows, with their new codes, to its lesson", async () => {
  const study = await classroom();
  await study.take(STAMPED(2));
  expect(await study.take(STAMPED(3))).toEqual({ added: 1, here: 2, problems: [] });
  const [lesson, ...others] = await study.read(lessonKind);
  expect([lesson!.schemeVersion, lesson!.ended!.wallMs - lesson!.started.wallMs, others]).toEqual([
    2,
    40_000,
    [],
  ]);
});

test("lessons stay apart though they hold the same, start together or share a name", async () => {
  const tables = [
    "lesson,student,affect\n1,P1,bored\n2,P1,bored",
    "lesson,student,date,time,affect\n1,P1,2026-03-14,9:00:00,bored\n1,P1,2026-03-15,9:00:00,confused",
    "lesson,class,student,affect\n1,7A,P1,bored\n1,7B,P2,bored",
  ];
  for (const table of tables) {
    const study = await classroom();
    expect(await study.take(table)).toMatchObject({ added: 2 });
    expect(await study.read(lessonKind)).toHaveLength(2);
    expect(await study.take(table)).toEqual(NOTHING_NEW(2));
  }
  const study = await classroom();
  await study.take(STAMPED(1));
  expect(await study.take(STAMPED(3).replaceAll("P1", "P3"))).toMatchObject({ added: 3, problems: [] });
});

test("a row without a time is listed, and the others keep theirs", async () => {
  const study = await classroom();
  expect(await study.take(TIMED.replace("40", ""))).toEqual({ added: 2, here: 0, problems: [3] });
  expect((await study.exported("per-coder")).csv).toMatch(/,20000,.*,60000,/s);
});

test.for([
  [UNTIMED, "No. 1", 6],
  [TIMED, "+00:00:20, no. 1", 3],
  [STAMPED(3), "2026-03-14 09:00:20, no. 1", 3],
] as const)(
  "rows are named and paired by no more of a time than their file gave",
  async ([file, name, units]) => {
    const study = await classroom();
    await study.take(`${file}\n${file.slice(file.indexOf("\n") + 1).replaceAll("BB", "CC")}`);
    const [lessons, rows] = [await study.read(lessonKind), await study.read(observationKind)];
    expect(observationName({ lesson: lessons[0]!, observation: rows[0]! })).toBe(name);
    expect(matchObservations(lessons, rows, { values: "original", matchWithinMs: 10_000 })).toHaveLength(
      units,
    );
    expect(roundsOf(lessons).map(({ date }) => date)).toEqual(units === 3 ? [knownDate(lessons[0]!)] : []);
  },
);

test("rows without times pair by number once their lessons are given one round", async () => {
  const study = await classroom();
  await study.take(`${UNTIMED}\nP1,CC,bored\nP2,CC,NA\nP1,CC,bored`);
  const lessons = (await study.read(lessonKind)).map((lesson) => ({ ...lesson, round: 1 }));
  const units = matchObservations(lessons, await study.read(observationKind), {
    values: "original",
    matchWithinMs: 10_000,
  });
  expect(units.map((unit) => unit.map(({ observation }) => observation.number))).toEqual([
    [1, 1],
    [2],
    [3, 3],
  ]);
});

test("a lesson that is in conflict is not exported", async () => {
  const study = await classroom(...codedHere());
  const [lesson] = await study.read(lessonKind);
  const rival = {
    ...lessonKind.put({ ...lesson!, intervalMs: 5000 }),
    parents: [],
    author: null,
    device: "other",
  };
  await merge(study.id, [makeRevision({ ...rival, study: study.id, at: 0 })]);
  expect((await study.exported("per-coder")).rows).toEqual([]);
});

test("an imported row with one dimension is still coded after an edit, and one with none is skipped", async () => {
  const study = await classroom();
  await study.take("student,affect\nP1,bored\nP2,NA");
  const [row, empty] = await study.read(observationKind);
  const edit = { ...row!, codes: { affect: "confused" } };
  const { outcome } = editObservation(row!, edit, { scheme: DEFAULT_SCHEME, isFinal: true });
  expect([outcome, empty!.outcome]).toEqual(["coded", "skipped"]);
});

test("columns that name people are not guessed to be codes", async () => {
  const study = await classroom();
  await study.take("id,first,last,teacher,time_s,mood\nP1,Planted,Planted,Planted,20,calm");
  expect(JSON.stringify(await study.read(schemeKind))).toMatch(/^(?!.*Planted).*calm/);
});

test("a rostered student is known by name on a device without names, and stays out once withdrawn", async () => {
  const study = await classroom(classKind.put(newClass("7B")));
  const student = newParticipant(derivedCode(study.id, newClass("7B").id, "student alpha", ""));
  const seat = { classId: newClass("7B").id, participant: student.id, label: "1", position: 1 };
  await study.save([participantKind.put(student), seatKind.put(seat)]);
  await study.save([seatKind.remove(seat)]);
  await study.take("student,affect\nStudent Alpha,bored");
  expect(await study.read(observationKind)).toMatchObject([{ participant: student.id }]);
  await study.save([
    withdrawalKind.put({ participant: student.id, clips: [] }),
    participantKind.remove(student),
  ]);
  expect(await study.take("student,affect\nStudent Alpha,confused")).toEqual({
    added: 0,
    here: 0,
    problems: [2],
  });
});

test("a new class does not take the place of one that was renamed", async () => {
  const study = await classroom(classKind.put({ ...newClass("7B"), name: "8B" }));
  await study.take("class,student,affect\n7B,P1,bored");
  expect((await study.read(classKind)).map(({ name }) => name).sort()).toEqual(["7B", "8B"]);
});

test("a code or dimension that the scheme once had is the same one when a file brings it back", async () => {
  const [affect] = DEFAULT_SCHEME.dimensions;
  const codes = affect!.codes.filter(({ id }) => id !== "bored");
  const study = await classroom(schemeKind.put({ version: 2, dimensions: [{ ...affect!, codes }] }));
  await study.take("student,affect,behavior\nP1,BOREDOM,ON TASK");
  expect(await study.read(observationKind)).toMatchObject([
    { codes: { affect: "bored", behaviour: "on-task" } },
  ]);
});

test("an export's class alias cannot be worked out from the class's name", async () => {
  const aliases = [await classroom(), await classroom()].map(async (study) => {
    await study.take("class,student,affect\n7B,P1,bored");
    return (await study.exported("per-coder")).rows[0]!.className;
  });
  expect(new Set(await Promise.all(aliases)).size).toBe(2);
});

test("a clock check that was never finished exports no corrected time", async () => {
  const study = await classroom(...codedHere());
  const [lesson] = await study.read(lessonKind);
  const check = { id: "a", method: "tapped", device: lesson!.started, referenceMs: null } as const;
  await study.save([lessonKind.put({ ...lesson!, clockChecks: [check] })]);
  expect((await study.exported("per-coder")).csv).toMatch(/T09:00:00\.000\+00:00,,data/);
});

test("codes that differ by a sign or a point stay apart, and 7.0 is 7", async () => {
  const study = await classroom();
  const levels = ["-1", "1", "1.5", "15", "1.25", "1-2", "12", "B", "B-", "+", "--"];
  await study.take(["student,level", ...levels.map((level) => `7,${level}`)].join("\n"));
  await study.take("student,level\n7.0,1.2\n7.0,1.0\n7.0,−1", {}, "later.csv");
  const { codes } = (await study.read(schemeKind)).at(-1)!.dimensions.at(-1)!;
  expect(codes.map(({ name }) => name)).toEqual([...levels, "1.2"]);
  expect(await study.read(participantKind)).toMatchObject([{ code: "7" }]);
});
