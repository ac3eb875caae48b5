import { openAsBlob } from "node:fs";
import { sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { sharedFile } from "../../scripts/shared-file";
import { guessRoles } from "./annotation-columns";
import { readAnnotationTable } from "./annotation-table";
import { recognise } from "./recognise";
import { writeZip } from "./zip";

async function read(content: Blob | string) {
  const result = await recognise(typeof content === "string" ? new Blob([content]) : content, "file.any");
  if (result.kind === "annotations") return result.file;
  if (result.kind !== "table") throw new Error(`Read as ${result.kind}.`);
  return readAnnotationTable(
    result.table,
    { roles: guessRoles(result.table), unit: null, splitCodes: false },
    "file",
  );
}

async function events(content: string) {
  const { annotations } = await read(content);
  return annotations.map((each) =>
    [each.participant, each.dimension, each.code, each.onsetMs, each.offsetMs].join("|"),
  );
}

// The count, and the sums of onsets and of offsets in ms, from separate readings with Python's standard library.
test.for([
  ["boris/aggregated.tsv", 10, 1976455, 2068680],
  ["boris/project.boris", 92, 9193338, 9756785],
  ["boris/tabular.csv", 4, 69975, 94525],
  ["datavyu/demo.opf", 60, 1942000, 2165000],
  ["datavyu/old-project.opf", 196, 59067981, 60413438],
  ["datavyu/sample.opf", 81, 5329572, 5827811],
  ["elan/dependent-tiers.eaf", 43, 402083, 465328],
  ["elan/three-tiers.eaf", 4, 12439, 16025],
  ["hart/Example_P3_03142019090501.txt", 7, 180516, 180516],
  ["subtitles/captions_with_bom.vtt", 4, 35710, 56790],
  ["subtitles/cue_tags.vtt", 3, 55500, 60500],
  ["subtitles/sample.srt", 5, 57290, 80670],
  ["subtitles/sample.vtt", 16, 531470, 595270],
  ["textgrid/long-utf16.TextGrid", 22, 18458.08, 20863.75],
  ["textgrid/short.TextGrid", 22, 18458.08, 20863.75],
  ["textgrid/written-by-r.TextGrid", 8, 2334.77, 2974.98],
  ["timed/three-annotators.csv", 8051, 819300026, 828083681],
] as const)(
  "the sample %s has the events that an independent reading finds",
  async ([path, count, onsets, offsets], { skip }) => {
    const { annotations, problems } = await read(await openAsBlob(sharedFile(`data/${path}`, skip)));
    expect(problems).toEqual([]);
    expect(annotations).toHaveLength(count);
    expect(sum(annotations, (each) => each.onsetMs)).toBeCloseTo(onsets, 1);
    expect(sum(annotations, (each) => each.offsetMs)).toBeCloseTo(offsets, 1);
  },
);

describe("HART", () => {
  const header = (times: string, keys: string) =>
    `FILE HEADER KEY:,username\nAA,Tutor,3B,2,B,A,nop,${times},nop\nFILE DATA KEY:,${keys}\n`;
  const current = header(
    "03.14.2019 at 09:05:01,03.14.2019 at 09:05:031552568703120",
    "studentid,ms,behavior,affect,intervention,entry_type,notes",
  );

  test("a modification changes the student's latest entry and keeps its time", async () => {
    const rows =
      "07,10,ON,BORED,nop,new_entry,\n07,30,ON,BORED,nop,new_entry,a, b\n08,50,Skipped,Skipped,Skipped,\n07,70,OFF,BORED,nop,modification,";
    expect(await events(current + rows)).toEqual([
      "07|behavior|ON|10|10",
      "07|affect|BORED|10|10",
      "07|behavior|OFF|30|30",
      "07|affect|BORED|30|30",
      "08|outcome|skipped|50|50",
    ]);
    const file = await read(current + rows);
    expect(file.annotations[2]?.note).toBe("a, b Modified in HART.");
    expect(file.sources.get("file")?.start).toEqual({ wallMs: 1552568703120, utcOffsetMinutes: -240 });
  });

  test("an old offline log has no entry type, and hour 24 is just after midnight", async () => {
    const file = await read(
      `${header("03.14.2019 at 24:05:01,NTPFAIL", "studentid,ms,behavior,affect,intervention,notes")}07,10,ON,BORED,nop,note\n07,x`,
    );
    expect(file.sources.get("file")?.start?.wallMs).toBe(new Date(2019, 2, 14, 0, 5, 1).getTime());
    expect(file.annotations[0]?.note).toBe("note");
    expect(file.warnings[0]?.text).toContain("No network time");
    expect(file.problems).toMatchObject([{ line: 5 }]);
  });
});

test("ELAN: slots without a time and symbolic subdivisions share their parent's span", async () => {
  const aligned = (id: string, from: number, to: number) =>
    `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="t${from}" TIME_SLOT_REF2="t${to}">` +
    `<ANNOTATION_VALUE>${id}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`;
  const referring = (id: string, more: string) =>
    `<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="${id}" ANNOTATION_REF="b" ${more}>` +
    `<ANNOTATION_VALUE>${id}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>`;
  const eaf = `<ANNOTATION_DOCUMENT><TIME_ORDER>
    <TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="100"/><TIME_SLOT TIME_SLOT_ID="t2"/>
    <TIME_SLOT TIME_SLOT_ID="t3" TIME_VALUE="500"/></TIME_ORDER>
    <TIER TIER_ID="parts">${referring("d", 'PREVIOUS_ANNOTATION="c"')}${referring("c", "")}</TIER>
    <TIER TIER_ID="words">${aligned("a", 1, 2)}${aligned("b", 2, 3)}${aligned("lost", 8, 9)}</TIER></ANNOTATION_DOCUMENT>`;
  expect(await events(eaf)).toEqual([
    "|parts|d|400|500",
    "|parts|c|300|400",
    "|words|a|100|300",
    "|words|b|300|500",
  ]);
  expect((await read(eaf)).problems[0]?.text).toContain("not tied to any time");
});

test("BORIS: a state still open at the end is closed there", async () => {
  const table =
    "Time,Total length,Subject,Behavior,Behavior type\n0.0,8,a,smile,START\n1,8,b,smile,START\n2,8,a,smile,STOP";
  expect(await events(table)).toEqual(["a|behavior|smile|0|2000", "b|behavior|smile|1000|8000"]);
});

test("BORIS: an export whose Subject column was deleted still has its states", async () => {
  const table = "Time,Total length,Behavior,Status\n1,8,smile,START\n2,8,smile,STOP";
  expect(await events(table)).toEqual(["|behavior|smile|1000|2000"]);
});

test("BORIS: a project with Python's NaN for an unknown number keeps its events and its words", async () => {
  const project = `{"behaviors_conf": {"0": {"code": "NaN \\" NaN", "type": "Point event"}},
    "observations": {"a": {"time offset": NaN, "fps": -Infinity, "events": [[1.5, "s", "NaN \\" NaN", "", "", NaN]]}}}`;
  expect(await events(project)).toEqual(['s|behavior|NaN " NaN|1500|1500']);
});

describe("tables", () => {
  test("wide and long observations give the same events", async () => {
    const wide = await events("Student ID,time_ms,Affect,Behaviour,room\n007,20,bored,on task,A");
    expect(wide).toEqual(["007|Affect|bored|20|20", "007|Behaviour|on task|20|20"]);
    expect(
      await events("dimension;code;student;time (s)\nAffect;bored;007;0,02\nBehaviour;on task;007;0,02"),
    ).toEqual(wide);
  });

  test("timestamps count from each day's first", async () => {
    const file = await read(
      "student,timestamp,affect\n1,2024-03-14T09:00:20Z,a\n2,2024-03-14T09:00:00Z,b\n1,2024-03-15T09:00:00Z,c",
    );
    expect(file.annotations.map((each) => [each.source, each.onsetMs])).toEqual([
      ["2024-03-14", 20_000],
      ["2024-03-14", 0],
      ["2024-03-15", 0],
    ]);
  });

  test("each unusable row is listed with its line and reason", async () => {
    const { problems } = await read("cue,start_s,end_s\nsmile,1,2\nsmile,soon,2\nsmile,3,2\nsmile,,2");
    expect(problems.map(({ line, text }) => `${line} ${text}`)).toEqual([
      "3 “soon” is not a number.",
      "4 The row ends before it starts.",
      "5 The row has an end but no start.",
    ]);
  });

  test.each([
    ["cue,start,end\nsmile,1,2", "could be seconds or milliseconds"],
    ["name,grade,status,school\nStudent 1,9,Active,A", "No column is named as holding codes"],
    ["trial,smile,Smile\n1,0,1", "Two columns are both named"],
  ])("an ambiguous table is refused: %#", async (table, cause) => {
    await expect(read(table)).rejects.toThrow(cause);
  });
});

describe("files past a limit are refused without being read", () => {
  const claiming = (start: string, size: number) =>
    Object.defineProperty(new Blob([start]), "size", { value: size });

  test("by size", async () => {
    await expect(read(claiming("a,b\n", 501e6))).rejects.toThrow("at most 500 MB");
    await expect(read(claiming("<ANNOTATION_DOCUMENT>", 201e6))).rejects.toThrow("at most 200 MB");
  });

  test("by what a zip would unpack to, whether it says so or not", async () => {
    const saying = async (size: number) => {
      const zip = Buffer.from(await (await writeZip({ db: `#4\n${" ".repeat(1e6)}` })).arrayBuffer());
      zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02") + 24);
      return new Blob([zip]);
    };
    await expect(read(await saying(4e9))).rejects.toThrow("at most 2,000 MB");
    await expect(read(await saying(10))).rejects.toThrow("damaged");
  });

  test("by entities and depth", async () => {
    await expect(read('<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>&d;</a>')).rejects.toThrow(
      "entities",
    );
    for (const depth of [65, 100_000]) {
      await expect(read("<hart>".repeat(depth) + "</hart>".repeat(depth))).rejects.toThrow("64 levels");
      await expect(read("[".repeat(depth) + "]".repeat(depth))).rejects.toThrow("64 levels");
    }
  });
});

test("an id that is written only on its first row is pointed out", async () => {
  const { warnings } = await read("trial,code,onset_s,coder\nt1,nod,1,\n,nod,2,");
  expect(warnings.map(({ text }) => text)).toEqual([
    expect.stringContaining("Some rows leave “trial” empty"),
  ]);
});

test("a BORIS state that never stops is closed at the recording's end, or else at its last event of any kind", async () => {
  const rows = (length) =>
    `Time;Subject;Behavior;Status;Total length\n1,5;s;nod;START;${length}\n3,0;s;x;POINT;${length}`;
  expect(await events(rows("10,5"))).toContain("s|behavior|nod|1500|10500");
  expect(await events(rows(""))).toContain("s|behavior|nod|1500|3000");
});

test("each voice in a cue keeps its own words", async () => {
  expect(await events("WEBVTT\n\n00:01.000 --> 00:02.000\n<v child>Um</v>\n<v adult>Go on")).toEqual([
    "child|transcript|Um|1000|2000",
    "adult|transcript|Go on|1000|2000",
  ]);
});
