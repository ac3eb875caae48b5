import { expect, test } from "vitest";
import { nameKey } from "../study/names";
import { readRosterTable, rosterEntries } from "./roster";
import { writeZip } from "./zip";

async function read(source, options = {}) {
  const table = await readRosterTable(source, options);
  return rosterEntries(table, table.uses, "7A");
}

test.each([
  "Kid Alpha\nKid O'Beta\n",
  "\r\n  kid alpha \r\n\r\nKID O’BETA",
  "Name\nKid Alpha\nKid O'Beta",
  "Class 7A, autumn term\n\nStudents\nKid Alpha\nKid O'Beta",
  "1. Kid Alpha\n2. Kid O'Beta",
  "Alpha, Kid\nO'Beta, Kid",
  "Alpha, Kid\nKid O'Beta",
  '"Alpha, Kid"\n"O\'Beta, Kid"',
  "Student name\nAlpha, Kid\nO'Beta, Kid",
  "Name\nAlpha,Kid\nO'Beta,Kid",
  "Last, First\nAlpha, Kid\nO'Beta, Kid",
  "Surname;Forename\nAlpha;Kid\nO'Beta;Kid",
  "Name\tFirst name\nAlpha\tKid\nO'Beta\tKid",
  "1\tKid Alpha\t2015-01-02\n2\tKid O'Beta\t2015-03-04",
  'No.,Pupil\'s name,Grade\n1,"Alpha, Kid",7\n2,"O\'Beta, Kid",7',
])("%j lists the same two students", async (list) => {
  expect((await read(list)).map(({ name }) => nameKey(name))).toEqual(["kid alpha", "kid o'beta"]);
});

test("a first row that only looks like a header is a student", async () => {
  expect(await read("Child, Alpha\nBeta, Gamma")).toHaveLength(2);
  expect(await read("Alpha\tChild\nBeta\tGamma")).toHaveLength(2);
  expect(await read("Name\nBeta", { hasHeader: false })).toHaveLength(2);
  expect(await read("Schüler\nBeta", { hasHeader: true })).toHaveLength(1);
});

test("zeros stay, and a school's number is private rather than the study code", async () => {
  const [entry] = await read("Student ID,Name,Desk,Period\n00123,Student 1,07,P2");
  expect(entry).toMatchObject({ login: "00123", code: "", seat: "07", className: "P2", hasConsent: null });
  expect(await read("Seat,Login\n12.0,4001.0")).toMatchObject([{ seat: "12", login: "4001" }]);
  expect(await read("Study code,Student code\n007,0042")).toMatchObject([{ code: "007", login: "0042" }]);
});

test("passwords and birthdates go no further than the reader", async () => {
  const table = await readRosterTable(
    "Name,Temp password,D.O.B.,Date of Birth,PIN,Spinner\nA,secret,secret,secret,secret,kept",
  );
  expect(table.header).toEqual(["Name", "Spinner"]);
  expect(JSON.stringify(table)).not.toContain("secret");
  expect(JSON.stringify(await readRosterTable("Student 1\t02/01/2015"))).not.toContain("2015");
});

test.each([
  ["Name,Consent\nA,Yes\nB,N\nC,\nD,pending\nE,✔️", [true, false, false, false, true]],
  ["Name,Opted out?\nA,yes\nB,no\nC,", [false, true, true]],
  ["Name,No consent\nA,1\nB,", [false, true]],
  ["Name,Consent date,Parent consent,Child assent\nA,1 May,y,y\nB,1 May,y,n", [true, false]],
  ["Student 1, yes\nStudent 2, no", [true, false]],
  ["Student 1\t1\tyes\nStudent 2\t2\t", [true, false]],
])("consent is read from %j", async (list, expected) => {
  expect((await read(list)).map(({ hasConsent }) => hasConsent)).toEqual(expected);
});

test.each([
  ["Name,Consent\nA,yes\nB,x", "Line 3: “x” under Consent is not clear"],
  ["Name,Consent\nA,?", "Line 2: “?” under Consent is not clear"],
  ["Name,Consent\nA,constructor", "is not clear"],
  ["Student 1, yes\nStudent 2, maybe", "Line 2: “maybe”"],
  ["Name,Seat\n,4", "Line 2: There is no name"],
  ["Name,Class\nA,7A\nB,", "Line 3: The class is empty"],
  ["Name", "no students"],
  [`Name\n${"A\n".repeat(10_001)}`, "at most 10000"],
])("bad list %# is refused by name", async (list, message) => {
  await expect(read(list)).rejects.toThrow(message);
});

test("a column of names cannot be put where it would be shared", async () => {
  const table = await readRosterTable("Name,Login\nA,a1");
  expect(() => rosterEntries(table, ["code", "login"], "7A")).toThrow("“Name” identifies a child");
  expect(() => rosterEntries(table, ["name", "seat"], "7A")).toThrow("“Login” identifies a child");
});

test("a workbook is read from the sheet that is asked for", async () => {
  const cell = (text, row, column) =>
    `<c r="${"AB"[column]}${row + 1}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const sheet = (rows) =>
    `<worksheet><sheetData>${rows
      .map(
        (cells, row) => `<row r="${row + 1}">${cells.map((text, at) => cell(text, row, at)).join("")}</row>`,
      )
      .join("")}</sheetData></worksheet>`;
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const link = (id) =>
    `<Relationship Id="r${id}" Type="${types}/worksheet" Target="worksheets/sheet${id}.xml"/>`;
  const workbook = await writeZip({
    "xl/workbook.xml": `<workbook xmlns:r="${types}"><sheets>
      <sheet name="7A" sheetId="1" r:id="r1"/><sheet name="7B" sheetId="2" r:id="r2"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${link(1)}${link(2)}</Relationships>`,
    "xl/worksheets/sheet1.xml": sheet([
      ["Name", "Login"],
      ["Alpha, Student", "007"],
    ]),
    "xl/worksheets/sheet2.xml": sheet([["Beta, Student"]]),
  });
  expect(await read(workbook)).toMatchObject([{ name: "Alpha, Student", login: "007" }]);
  expect(await read(workbook, { sheet: "7B" })).toMatchObject([{ name: "Beta, Student" }]);
});
