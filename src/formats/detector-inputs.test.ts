import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { logChanges } from "../study/classroom/log-import";
import { loginMatcher, matchLog } from "../study/classroom/login-matching";
import { newParticipant } from "../study/records/participant";
import { readDetector, writeDetector } from "./detector-file";
import { guessFeatureColumns, readFeatureTable } from "./feature-table";
import { instantReader } from "./instants";
import { previewPosture, readPosture } from "./posture-table";
import { guessLogColumns, readLog } from "./software-log";
import { tableTop } from "./streamed-table";
import { readTable } from "./table";

async function logOf(text, changes = {}) {
  const file = new Blob([text]);
  return readLog(file, { ...guessLogColumns(await tableTop(file), "UTC"), ...changes });
}

async function featuresOf(text) {
  const table = await readTable(text);
  return readFeatureTable(table, guessFeatureColumns(table));
}

test.each([
  "1720602301",
  "1720602301000",
  "1720602301000000",
  "2024-07-10T09:05:01Z",
  "2024-07-10 11:05:01+02",
  "2024-07-10 05:05:01",
  "10 July 2024 5:05:01 am",
  "45483.211817129632",
])("%s is one moment in New York", (text) => {
  expect(instantReader([text])(text, "America/New_York")).toBe(Date.parse("2024-07-10T09:05:01Z"));
});

test("a time that could be two, or is not whole, is refused", () => {
  const read = (text, order) => instantReader([text], order)(text, "UTC");
  expect(() => read("03/04/2024 09:00")).toThrow("either the day or the month");
  expect(read("03/04/2024 09:00", "day")).toBe(Date.parse("2024-04-03T09:00Z"));
  expect(() => read("1.72060E+12")).toThrow("lost digits");
  for (const text of ["2024-03-14", "09:05:01", "125", ""])
    expect(() => read(text)).toThrow("is not a moment");
});

test("a DataShop export is read by its zone column, without the columns that tell the future", async () => {
  const log = await logOf(
    [
      "Row\tAnon Student Id\tTime\tTime Zone\tDuration (sec)\tIs Last Attempt\tOutcome\tKC (a)\tKC (a)",
      "1\tStu_1\t2013-01-15 15:31:38\tAmerica/New_York\t8\t0\tCORRECT\tx\ty",
      "2\tstu_1\t2013-07-15 15:31:38\tUS/Pacific\t.\t1\t\tx\t",
    ].join("\n"),
  );
  expect(Object.fromEntries(log.byId)).toEqual({
    Stu_1: {
      timesMs: [Date.parse("2013-01-15T20:31:38Z"), Date.parse("2013-07-15T22:31:38Z")],
      typeNames: ["CORRECT", "event"],
      types: [0, 1],
      measures: [{ name: "Duration (sec)", values: [8, null] }],
    },
  });
});

test("a log of several megabytes loses no row between batches, and a bad cell is named", async () => {
  const rows = range(60_000).map((at) => `user${at % 7};${1_720_000_000 - at};hint;${at},5`);
  const { byId } = await logOf(["Export", "login;timestamp;event;score", ...rows].join("\n"));
  expect([...byId.values()].flatMap(({ measures }) => measures[0].values).sort((a, b) => a - b)).toEqual(
    range(0.5, 60_000),
  );
  await expect(
    logOf(["login;timestamp;event;score", ...rows, "user1;soon;hint;1"].join("\n")),
  ).rejects.toThrow("Line 60002, column “timestamp”");
});

test("a stray byte matters only in a column that is read", async () => {
  const withByte = (before, after) =>
    new Blob([`login,time,event,input\n${before}`, Uint8Array.of(0xb7), after]);
  expect((await logOf(withByte("a,1720000000,hint,x", "\n"))).byId.size).toBe(1);
  await expect(logOf(withByte("a", ",1720000000,hint,x"))).rejects.toThrow("is not UTF-8");
});

test("logins match by any spelling, and a word that fits two students matches neither", () => {
  const participants = ["A1", "B2", "C3"].map(newParticipant);
  const find = loginMatcher(participants, [
    { participant: "a1", name: "Student 1", login: "one@school.example" },
    { participant: "b2", name: "Student 2", login: "007" },
    { participant: "c3", name: "Student 2", login: "" },
  ]);
  expect(["ONE", "7", "c3", "student 1", "Student 2", "constructor"].map((id) => find(id)?.code)).toEqual([
    "A1",
    "B2",
    "C3",
    "A1",
    undefined,
    undefined,
  ]);
});

describe("a login with a study code in each of two classes", () => {
  const HOUR_S = 3600;
  const moment = (hour) => ({
    wallMs: (1_720_000_000 + hour * HOUR_S) * 1000,
    monotonicMs: hour,
    utcOffsetMinutes: 0,
  });
  const lesson = (classId, from, to) => ({
    classId,
    started: moment(from),
    ended: moment(to),
    clockChecks: [],
  });
  const timetable = {
    lessons: [lesson("maths", 0, 1), lesson("art", 4, 5), lesson("maths", 24, 25), lesson("art", 24, 25)],
    seats: [
      { classId: "maths", participant: "a" },
      { classId: "art", participant: "b" },
    ],
  };
  /** For each participant, the hours of the events that are stored. */
  async function stored({ consent = "private", identity = { name: "", login: "S1" } } = {}) {
    const rows = [4.5, 0.5, 1.25, 3.5, 12, 24.5].map((hour) => `s1,${1_720_000_000 + hour * HOUR_S},${hour}`);
    const log = await logOf(["login,time,hour", ...rows].join("\n"));
    const participants = [newParticipant("A"), { ...newParticipant("B"), consent }];
    const identities = participants.map(({ id }) => ({ participant: id, ...identity }));
    const [source, ...own] = logChanges(log, matchLog(log, { participants, identities }, timetable), []);
    expect(source.body).toMatchObject({ rows: 6, ids: 1, matchedIds: 1 });
    return own.map(({ body }) => [body.participant, body.measures[0].values]);
  }

  test("gives each event to the code whose lesson is nearest, and to neither far from both or during both", async () => {
    expect(await stored()).toEqual([
      ["a", [0.5, 1.25]],
      ["b", [3.5, 4.5]],
    ]);
  });

  test("keeps only the other's own lessons where one code has no consent", async () => {
    expect(await stored({ consent: "none" })).toEqual([["a", [0.5]]]);
  });

  test("is not a shared name, which may be two children's", async () => {
    await expect(stored({ identity: { name: "s1", login: "" } })).rejects.toThrow(
      "No id in the log is matched",
    );
  });
});

test("a log's records hold no login, no event without consent, and no column that names a student", async () => {
  const text =
    "login,time,event,copy,number\n4711,1720000002,hint,4711,4711\n4711,1720000001,answer,4711,4711\n4712,1720000003,hint,4712,4712";
  const matches = [
    { id: "4711", rows: 2, participant: newParticipant("A") },
    { id: "4712", rows: 1, participant: { ...newParticipant("B"), consent: "none" } },
  ];
  const changes = logChanges(await logOf(text, { measures: [] }), matches, []);
  expect(changes.map(({ participant }) => participant)).toEqual([null, "a"]);
  expect(changes[1].body).toMatchObject({ timesMs: [1_720_000_001_000, 1_720_000_002_000], types: [1, 0] });
  expect(JSON.stringify(changes)).not.toContain("4711");
  for (const telling of [{ type: 3, measures: [] }, { measures: [4] }]) {
    const log = await logOf(text, telling);
    expect(() => logChanges(log, matches, [])).toThrow("may say who a student is");
  }
});

test("a joint table is read in its own units, in time order, without lost frames", async () => {
  const file = new Blob(["time;Head.X;Head.Y;Head.Z\n0,04;0;0;0\n0,00;10;20;1000\n0,08;20;40;1500"]);
  const { layout } = await previewPosture(file, "UTC");
  const { timesMs, joints } = await readPosture(file, layout);
  expect([...timesMs]).toEqual([0, 40, 80]);
  expect(joints.head).toEqual(Float32Array.of(0.01, 0.02, 1, NaN, NaN, NaN, 0.02, 0.04, 1.5));
  await expect(previewPosture(new Blob(["a,b\n1,2"]), "UTC")).rejects.toThrow("not a joint table");
});

test("a feature table gives states from one column of names, and sequences from its times", async () => {
  const { states, rows, features, notes } = await featuresOf(
    "student,time,affect,log_hints,remark\nS1,30,bored,1,x\ns1,4,Confused,NA,y\nS2,5,?,3,z\nS1,100,Bored,4,x",
  );
  expect(states).toEqual(["Confused", "bored"]);
  expect(features).toEqual([{ name: "log_hints", modality: "interaction" }]);
  expect(rows.map(({ line, labels, next }) => [line, labels, next])).toEqual([
    [3, [1, 0], 1],
    [2, [0, 1], 2],
    [5, [0, 1], null],
    [4, [null, null], null],
  ]);
  expect(notes).toEqual(["Columns without numbers are not features: remark."]);
  await expect(featuresOf("student,bored,confused,a\nS1,0,1,1\nS2,2,0,2")).rejects.toThrow(
    "Line 3, column “bored”: “2” is neither 0 nor 1.",
  );
  await expect(featuresOf("student,bored,a\nS1,0,1\nS2,1,2\nS3,1,two")).rejects.toThrow("Line 4, column “a”");
});

test("beside decimal commas, a point before three digits is not taken for a decimal", async () => {
  const text = "student;time;bored;rate;clicks\nS1;1700000000;1;0,5;2.099\nS2;1700000020;0;1,25;14";
  for (const reading of [featuresOf, logOf])
    await expect(reading(text)).rejects.toThrow("“2.099” could be 2.099 or 2099");
});

test("a state that is not being detected is no feature", async () => {
  const table = await readTable(
    "student,bored,Engaged concentration,bored_before,confusion\nS1,0,1,1,2\nS2,1,0,0,5",
  );
  const { features, notes } = readFeatureTable(table, { ...guessFeatureColumns(table), labels: [1] });
  expect(features.map(({ name }) => name)).toEqual(["bored_before", "confusion"]);
  expect(notes).toEqual(["Other states are not features: Engaged concentration."]);
});

test("a detector's file leaves out who it was trained on, and a tree that loops is refused", async () => {
  const withTree = (tree) => ({
    id: "d",
    name: "Forest",
    model: "forest",
    seed: 1,
    window: null,
    features: [{ name: "a", modality: "other" }],
    states: [
      {
        name: "bored",
        scaling: { columns: [0], means: [0], sds: [1] },
        model: { kind: "forest", trees: [tree] },
        setting: "",
      },
    ],
    rows: 9,
    simulated: false,
    participants: ["k7qd"],
  });
  const detector = withTree([0, 0.5, 6, -1, 0, 0, -1, 1, 0]);
  const text = writeDetector(detector);
  expect(text).not.toContain("k7qd");
  expect((await readDetector(new Blob([text]))).states).toEqual(detector.states);
  await expect(readDetector(new Blob([text.replace("0.5,6", "0.5,0")]))).rejects.toThrow("A tree is damaged");
});

test("pandas' ids and row numbers make no second student and no feature, and a name that two columns share is refused", async () => {
  const { rows, features } = await featuresOf("Unnamed: 0,student,bored,x\n0,7,1,2\n1,7.0,0,3");
  expect(rows.map(({ student }) => student)).toEqual(["7", "7"]);
  expect(features.map(({ name }) => name)).toEqual(["x"]);
  expect(loginMatcher([newParticipant("A")], [{ participant: "a", name: "", login: "7" }])("7.0")?.code).toBe(
    "A",
  );
  await expect(featuresOf("student,bored,x,x\na,1,2,3")).rejects.toThrow("Two columns are named “x”");
});
