import { describe, expect, test } from "vitest";
import { guessRoles } from "./annotation-columns";
import { readAnnotationTable } from "./annotation-table";
import { guessFeatureColumns, readFeatureTable } from "./feature-table";
import { previewPosture, readPosture } from "./posture-table";
import { readRatings } from "./ratings-table";
import { recognise } from "./recognise";
import { readRosterTable, rosterEntries } from "./roster";
import { readFeatureFile } from "./sequence-table";
import { guessLogColumns, readLog } from "./software-log";
import { tableTop } from "./streamed-table";
import { readTable } from "./table";
import { writeWorkbook } from "./table-files";
import { readTimedEvents } from "./timed-events";
import { guessLayout } from "./trial-columns";
import { trialRows } from "./trial-table";
import { readZip, writeZip } from "./zip";

/** The table as a workbook, with `cell` as the XML of the cell that holds "!". */
async function workbook(text, cell) {
  const [header, ...rows] = text.split(" / ").map((line) => line.split(","));
  const marked = rows.map((cells) => cells.map((each) => (each === "!" ? 987_654 : each)));
  const columns = header.map((name) => ({ name, description: "" }));
  const files = {};
  for (const [path, { unpack }] of await readZip(await writeWorkbook([{ name: "a", columns, rows: marked }])))
    files[path] = (await (await unpack()).text()).replace(/(<c r="\w+")[^>]*><v>987654<\/v>/, `$1${cell}`);
  return writeZip(files);
}
const csv = (text, cell) => new Blob([text.replaceAll(" / ", "\n").replace("!", cell)]);

async function annotations(file) {
  const read = await recognise(file, "a");
  const { problems, warnings } =
    read.file ?? readAnnotationTable(read.table, { roles: guessRoles(read.table), unit: "s" }, "a");
  if (problems.length > 0) throw new Error(`Line ${problems[0].line}: ${problems[0].text}`);
  return warnings;
}
async function features(file) {
  const table = await readTable(file);
  return readFeatureTable(table, guessFeatureColumns(table));
}
async function roster(file) {
  const table = await readRosterTable(file);
  return rosterEntries(table, table.uses, "7A");
}
async function trials(file) {
  const table = await readTable(file);
  return trialRows(table, guessLayout(table), {});
}
const ratings = async (file) => readRatings(await readTable(file));
const events = async (file) => readTimedEvents(await readTable(file));
const log = async (file) => readLog(file, guessLogColumns(await tableTop(file), "UTC"));
const posture = async (file) => readPosture(file, (await previewPosture(file, "UTC")).layout);

describe.each([
  ["BB", ratings, "unit,AA,BB / 1,1,! / 2,0,0"],
  ["unit", ratings, "unit,AA,BB / !,1,1 / 2,0,0"],
  ["code", events, "clip,coder,code,onset_s / c,AA,!,1"],
  ["affect", annotations, "student,time_s,affect / s1,1,!"],
  ["smile", annotations, "participant,trial,affect,smile / p,1,bored,! / p,2,bored,1"],
  ["Subject", annotations, "Time,Subject,Behavior,Status / 1,!,nod,POINT"],
  ["x", features, "student,bored,x / s1,1,! / s2,0,2"],
  ["bored", features, "student,bored,x / s1,!,1 / s2,0,2"],
  ["Opted out", roster, "Name,Opted out / Student 1,! / Student 2,no"],
  ["exclude", trials, "participant,trial,exclude / p,1,!"],
  ["login", log, "login,time,event / !,1720000000,hint"],
  ["score", log, "login,time,score / a,1720000000,! / a,1720000001,2"],
  ["head_x", posture, "time,head_x,head_y,head_z / 0,!,1,2 / 0.03,1,1,2"],
  ["x", readFeatureFile, "participant,trial,time,x / p,1,0,!"],
])("a broken formula under %s (%#)", (column, read, text) => {
  const place = `Line 2: The cell under “${column}” holds`;

  test("is named in a workbook and in a CSV saved from it", async () => {
    const broken = await workbook(text, ' t="e"><f>1/0</f><v>#DIV/0!</v>');
    await expect(read(broken)).rejects.toThrow(`${place} the spreadsheet error #DIV/0!`);
    for (const error of ["#REF!", "#¡VALOR!", "Err:502"])
      await expect(read(csv(text, error))).rejects.toThrow(`${place} the spreadsheet error ${error}`);
  });

  test("is named where it was never worked out", async () => {
    await expect(read(await workbook(text, "><f>A1</f><v/>"))).rejects.toThrow(
      `${place} a formula with no result`,
    );
  });
});

test("#N/A is a missing value, which is said, but no id or consent", async () => {
  const unavailable = (text) => workbook(text, ' t="e"><f>NA()</f><v>#N/A</v>');
  const { rows, notes } = await features(await unavailable("student,bored,x / s1,1,! / s2,0,2"));
  expect(rows.map(({ values }) => values[0])).toEqual([NaN, 2]);
  expect(notes).toEqual(["#N/A counts as missing, in the cell on line 2 under “x”."]);
  expect((await ratings(await unavailable("unit,AA,BB / 1,1,! / 2,0,0"))).notes).toEqual([
    "Read “#N/A” as missing.",
  ]);
  await expect(roster(await unavailable("Name,Opted out / Student 1,!"))).rejects.toThrow("error #N/A");
  await expect(log(csv("login,time / !,1720000000", "#N/A"))).rejects.toThrow("error #N/A");
});

test("a formula whose result is empty text is empty, and a broken one in a column that is not read does no harm", async () => {
  const empty = await workbook("unit,AA,BB / 1,1,!", ' t="str"><f>""</f><v></v>');
  expect((await readTable(empty)).rows[0].cells).toEqual(["1", "1", ""]);
  expect((await ratings(csv("unit,AA,BB,notes / 1,1,1,!", "#NAME?"))).unitCount).toBe(1);
  expect((await log(csv("login,time,input / a,1720000000,! / a,1720000001,x", "#NAME?"))).byId.size).toBe(1);
});

test("a stray word in a state's column of 0 and 1 is no third state", async () => {
  await expect(features(csv("student,bored,x / a,1,1 / b,0,1 / c,!,1", "inf"))).rejects.toThrow(
    "Line 4, column “bored”: “inf” is not a number",
  );
});
