import { range } from "d3-array";
import { expect, test } from "vitest";
import { splitList } from "./rating-scale";
import { readRatings } from "./ratings-table";
import { readLongTable, readTable } from "./table";

const read = async (text, options?) => {
  const { variables, ...rest } = readRatings(await readTable(text.replaceAll(" / ", "\n")), options);
  return { ...rest, ...variables[0], variables };
};
const CLEAN = {
  coders: ["AA", "BB"],
  rows: [
    [1, 1],
    [1, 0],
    [0, null],
  ],
};

test.each([
  ["clean", "unit,AA,BB / 1,yes,yes / 2,yes,no / 3,no,"],
  ["in other letter cases and spacing", "unit,AA,BB / 1,yes, YES / 2,Yes  ,no / 3,NO,"],
  ["with a full stop", "unit,AA,BB / 1,yes.,yes / 2,yes,no / 3,no,"],
  ["in full-width digits", "unit,AA,BB / 1,１,1 / 2,1,０ / 3,0,"],
  ["as 1 and 1.0", "unit,AA,BB / 1,1,1.0 / 2,01,0.00 / 3,0,"],
  ["with decimal commas", "unit;AA;BB / 1;0,5;0.50 / 2;,5;0 / 3;0,0;"],
  ...["NA", "n/a", "NaN", "#N/A", ".", "-", "cannot see"].map((na) => [
    `with ${na}`,
    `unit,AA,BB / 1,yes,yes / 2,yes,no / 3,no,${na}`,
  ]),
  ["with blank rows", "unit,AA,BB / ,, / 1,yes,yes /  / 2,yes,no / 3,no, / ,,"],
  ["with the id last", "AA,BB,Item ID / yes,yes,1 / yes,no,2 / no,,3"],
  ["with R's row numbers", '"",unit,AA,BB / 1,a,yes,yes / 2,b,yes,no / 3,c,no,NA'],
  ["with a column of notes", "unit,AA,BB,Notes / 1,yes,yes,hard / 2,yes,no, / 3,no,,"],
  [
    "with rows of totals and means",
    "unit,AA,BB / 1,1,1 / 2,1,0 / 3,0, / Total,2,1 / Mean,0.67,0.5 / ,Kappa,0",
  ],
  ["with columns worked out from them", "unit,AA,BB,Agree?,Final code / 1,1,1,1,1 / 2,1,0,0,1 / 3,0,,,0"],
  [
    "with one coder's ids as pandas writes them",
    "unit,coder,code / 1,AA,1 / 2,AA,1 / 3,AA,0 / 1.0,BB,1 / 2.0,BB,0",
  ],
  ["by participant and trial", "participant,trial,AA,BB / 1,1,1,1 / 1,2,1,0 / 2,1,0,"],
  ["in long form", "clip,Coder,rating / a,AA,yes / b,AA,yes / c,AA,no / A,BB,yes / b,bb,no"],
  [
    "in long form with timestamps",
    "rater,item,time,label / AA,a,9:00,yes / BB,a,9:05,yes / AA,b,9:01,yes / BB,b,9:06,no / AA,c,9:02,no",
  ],
  [
    "in long form with a named rating",
    "clip,observer,smile / a,AA,yes / a,BB,yes / b,AA,yes / b,BB,no / c,AA,no",
  ],
  ["with a unit split over two rows", "unit,AA,BB / 1,yes, / 2,yes,no / 3,no, / 1,,yes"],
])("ratings %s read the same", async (_, text) => {
  expect(await read(text)).toMatchObject(CLEAN);
});

test("coders may be called observer, child or a number", async () => {
  for (const coders of [
    ["observer", "expert"],
    ["child", "parent"],
    ["1", "2"],
    ["AA", "consensus"],
  ]) {
    expect((await read(`id,${coders.join()} / a,1,1 / b,2,1 / c,2,2`)).coders).toEqual(coders);
  }
});

test("what was respelled or taken as missing is said", async () => {
  const { notes } = await read("unit,AA,BB / 1,yes,YES / 2,no,NA / 3,99,no", { missing: ["99"] });
  expect(notes).toEqual(["Read “YES” as “yes”.", "Read “NA”, “99” as missing."]);
});

test("declared categories set the order, and may tell apart what would otherwise be one or missing", async () => {
  const categories = ["NA", "a", "A", "1.1", "1.10", "unused"];
  const table = await read("unit,AA,BB / 1,A,a / 2,1.10,1.1 / 3,NA,", { categories });
  expect(table).toMatchObject({
    categories,
    rows: [
      [2, 1],
      [4, 3],
      [0, null],
    ],
  });
  expect(splitList("0; 0,5; 1")).toEqual(["0", "0,5", "1"]);
});

test("undeclared numbers run by size, and a dash beside a plus is a rating", async () => {
  expect((await read("unit,AA,BB / 1,10,9 / 2,-1,10 / 3,9,-1")).categories).toEqual(["-1", "9", "10"]);
  expect((await read("unit,AA,BB / 1,+,- / 2,-,+")).rows.flat()).not.toContain(null);
});

test("a word that several coders use beside numbers is a category, and that is said", async () => {
  const { categories, notes } = await read("unit,AA,BB / 1,1,1 / 2,0,0 / 3,X,X / 4,?,1");
  expect(categories).toEqual(["0", "1", "?", "X"]);
  expect(notes).toContain("Counted as categories beside the numbers: “X”.");
});

test("a table of many batches keeps each unit's ratings, and names a repeat from far above", async () => {
  const rows = range(10_000).map((unit) => `ü${unit},${unit % 3},${unit % 5}`);
  const text = ["unit,AA,BB", ...rows].join("\n");
  const { variables } = readRatings(await readLongTable(text));
  expect(variables[0].rows).toEqual(range(10_000).map((unit) => [unit % 3, unit % 5]));
  const twice = await readLongTable(`${text}\nÜ5000,1,0`);
  expect(() => readRatings(twice)).toThrow("“ü5000” twice: “2” on line 5002 and “1” on line 10002");
});

test("names of object properties are ordinary ratings", async () => {
  const { rows } = await read(
    "unit,constructor,__proto__ / __proto__,toString,toString / constructor,__proto__,toString",
  );
  expect(rows).toEqual([
    [1, 1],
    [0, 1],
  ]);
});

const TWICE = "unit,coder,rating / a,AA,yes / a,BB,yes / b,AA,no / b,BB,no / a,AA,no";

test("a coder who rated a unit twice in the same way is named and counted once", async () => {
  const { rows, notes } = await read("unit,AA,BB / u1,yes,yes / u2,no,no / U1,yes,yes");
  expect(rows).toHaveLength(2);
  expect(notes).toEqual(["Rated twice in the same way, and counted once: “u1”."]);
});

test.each([
  ["first", 1],
  ["last", 0],
  ["drop", null],
])("two different ratings are named and settled by the rule %s", async (repeats, kept) => {
  const { rows, notes } = await read(TWICE, { repeats });
  expect(rows).toEqual([
    [kept, 1],
    [0, 0],
  ]);
  expect(notes[0]).toContain("“a” by AA");
});

test("a long table with several columns of ratings has a variable for each, and its participants", async () => {
  const { variables, participants } = await read(
    "student,obs,coder,affect,behaviour / S1,1,AA,bored,on / s1,1,BB,bored,on / S2,1,AA,bored,off",
  );
  expect(variables.map(({ name }) => name)).toEqual(["affect", "behaviour"]);
  expect(participants()).toEqual(["s1", "s2"]);
});

const many = (count, row) => range(count).map(row).join(" / ");

test.each([
  "clip,coder,cue,value / a,AA,smile,1 / a,BB,Smile,0 / a,AA,shrug,0 / a,BB,shrug,0",
  "clip,cue,AA,BB / a,smile,1,0 / a,shrug,0,0",
])("a column that names the cue gives a variable for each", async (text) => {
  expect((await read(text)).variables).toMatchObject([
    { name: "smile", rows: [[1, 0]] },
    { name: "shrug", rows: [[0, 0]] },
  ]);
  expect((await read(text, { only: "Shrug" })).variables).toMatchObject([{ name: "shrug" }]);
});

test("a long table's column that holds no ratings is left out by name, and a likely typo is pointed out", async () => {
  const rows = many(240, (at) => `${at >> 1},${at % 2 ? "AA" : "BB"},${at === 7 ? "borde" : "bored"},${at}`);
  const { variables, notes } = await read(`clip,coder,affect,seconds spent / ${rows}`);
  expect(variables.map(({ name }) => name)).toEqual(["affect"]);
  expect(notes).toEqual([
    expect.stringContaining("spelling: “borde”"),
    expect.stringContaining("Left out “seconds spent”"),
  ]);
});

test.each([
  [TWICE, {}, "AA rated the unit “a” twice: “yes” on line 2 and “no” on line 6"],
  ["unit,AA,BB / 1,low,high / 2,high,low", { ordinal: true }, "not all numbers: high, low"],
  ["unit,AA,BB / 1,1,2 / 2,4,4 / 3,2,1", { ordinal: true }, "1, 2, 4 are not evenly spaced"],
  ["unit,AA,BB / 1,yes,yes / 2,yes,mabye", { categories: ["yes", "no"] }, "Line 3 has the rating “mabye”"],
  ["unit,AA,BB / 1,0,1", { categories: ["0", "0", "5", "1"] }, "list “0” twice"],
  ["unit,AA,BB / 1,yes,Y / 2,no,N / 3,no,N", {}, "“AA” has ratings that no other coder uses (“no”, “yes”)"],
  [
    `unit,age,AA,BB / ${many(30, (at) => `${at},${at},${at % 2},${at % 2}`)}`,
    {},
    "“age” has ratings that no other",
  ],
  ["u1,yes,yes / u2,yes,no / u3,no,no", {}, "The first row (u1, yes, yes) holds ratings"],
  ["unit,AA,aa / 1,yes,yes", {}, "Two columns are named “aa”"],
  ["unit,AA,BB / 1,1,#REF!", {}, "Line 2: The cell under “BB” holds the spreadsheet error #REF!"],
  [
    `unit,AA,BB / x,1,about 1 / ${many(20, (at) => `${at},${at % 2},1`)}`,
    {},
    "Line 2 has “about 1” under “BB”, among ratings that are numbers",
  ],
  ["unit,AA,BB / 1,1,inf / 2,0,0 / 3,1,1", {}, "Line 2 has “inf” under “BB”"],
  ["unit,AA,BB / 1,1,1 / 2,0,0 / 3,about 0,about 0", {}, "Line 4 has “about 0” under “AA”"],
  ["unit,AA,BB / 1,1,1 / 2,0,0 / 3,1,skip / 4,0,skip / 5,inf,1", { missing: ["inf"] }, "Line 4 has “skip”"],
  ["unit,AA,BB / 1,1,1", { only: "smile" }, "no ratings named “smile”"],
  ["unit,AA / 1,yes / 2,no", {}, "only AA"],
  ["unit,AA,BB / 1,yes,yes / ,yes,no", {}, "Line 3 does not name its unit"],
  ["unit,AA,BB", {}, "no ratings"],
  [`unit,AA,BB / ${many(201, (at) => `${at},${at},${at}`)}`, {}, "at most 200"],
])("a table that cannot be trusted is refused with the cause (%#)", async (text, options, cause) => {
  await expect(read(text, options)).rejects.toThrow(cause);
});
