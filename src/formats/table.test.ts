import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { writeCsv } from "./csv";
import { dateReader } from "./dates";
import { MOST_HELD } from "./limits";
import { numberReader, timeReader } from "./numbers";
import { readTable } from "./table";
import { writeWorkbook } from "./table-files";

const CLEAN = 'id,code,time\n007,"bored, very",1.5\n012,confused,2\n031,confused,3\n';
const EXPECTED = [
  ["id", "code", "time"],
  ["007", "bored, very", "1.5"],
  ["012", "confused", "2"],
  ["031", "confused", "3"],
];

async function cellsOf(source: Blob | string) {
  const { header, rows } = await readTable(source);
  return [header, ...rows.map(({ cells }) => cells)];
}

describe("a table as people save it reads as the clean one does", () => {
  const joined = (separator: string) => EXPECTED.map((row) => row.join(separator)).join("\n");
  test.each([
    ["clean", CLEAN],
    ["semicolons", joined(";")],
    ["tabs", joined("\t")],
    ["a byte-order mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["mixed line ends", CLEAN.replace("\n", "\r").replace("\n", "\r\n")],
    ["UTF-16", new Blob([Buffer.from(`\uFEFF${joined("\t")}`, "utf16le")])],
    ["a title", `Autumn study\n\n${CLEAN}`],
    ["a title that holds another separator", `Autumn, 2024\n${joined(";")}`],
    ["export details", `Exported,2024-03-14\nBy,AA\n\n${CLEAN}`],
    ["group names above the header", `who,what,\n${CLEAN}`],
    ["a separator line", `sep=;\n${joined(";")}`],
    ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\``],
    ["empty rows and a total", `${CLEAN.replace("012", "\n,,\n  \n012")}Total,,6.5\n`],
    ["the header repeated", CLEAN.replace("012", "id,code,time\n012")],
    [
      "a space after each separator",
      'id, code, time\n007, "bored, very", 1.5\n012, confused, 2\n031, confused, 3',
    ],
    ["a trailing separator", CLEAN.replaceAll("\n", ",\n")],
  ])("%s", async (_, source) => {
    expect(await cellsOf(source)).toEqual(EXPECTED);
  });

  test("a workbook", async () => {
    const columns = EXPECTED[0]!.map((name) => ({ name, description: "" }));
    const rows = EXPECTED.slice(1).map(([id, code, time]) => [id!, code!, Number(time)]);
    expect(await cellsOf(await writeWorkbook([{ name: "a", description: "", columns, rows }]))).toEqual(
      EXPECTED,
    );
  });
});

test("a workbook's number is read with the zeros and letters that its format shows", async () => {
  const { default: writeExcelFile } = await import("write-excel-file/universal");
  const formats = ["000", '"P"00', "\\S0", "0.00", '00" s"', "#,##0"];
  const rows = [7, 1234, 2.5].map((value) => formats.map((format) => ({ value, format })));
  const workbook = await writeExcelFile([
    "a b c d e f".split(" "),
    ...rows,
    [{ value: "x", format: "@" }],
  ]).toBlob();
  expect((await cellsOf(workbook)).slice(1)).toEqual([
    ["007", "P07", "S7", "7", "7", "7"],
    ["1234", "P1234", "S1234", "1234", "1234", "1234"],
    ["2.5", "2.5", "2.5", "2.5", "2.5", "2.5"],
    ["x", "", "", "", "", ""],
  ]);
});

test("a workbook's duration keeps its whole days", async () => {
  const { default: writeExcelFile } = await import("write-excel-file/universal");
  const rows = [0.5, 1.25, 2.5].map((value) => [{ value, format: "hh:mm:ss" }]);
  const cells = await cellsOf(await writeExcelFile([["time"], ...rows]).toBlob());
  expect(cells.flat()).toEqual(["time", "12:00:00.000", "30:00:00.000", "60:00:00.000"]);
});

test("a first sheet that holds only a few lines of notes gives way to a table", async () => {
  const { default: writeExcelFile } = await import("write-excel-file/universal");
  const sheetsOf = async (lines: number, sheet?: string) => {
    const notes = { sheet: "Read me", data: Array.from({ length: lines }, (_, line) => [`Line ${line}`]) };
    const workbook = await writeExcelFile([notes, { sheet: "Data", data: EXPECTED }]).toBlob();
    return (await readTable(workbook, { sheet })).sheets;
  };
  expect(await sheetsOf(2)).toEqual(["Data", "Read me"]);
  expect(await sheetsOf(2, "Read me")).toEqual(["Read me", "Data"]);
  expect(await sheetsOf(12)).toEqual(["Read me", "Data"]);
});

test("a table too long to hold is refused before it is read, and empty rows do not count", async () => {
  const onProgress = vi.fn();
  const long = "a,b\n".repeat(MOST_HELD.rows + 100);
  await expect(readTable(long, { onProgress })).rejects.toThrow("2 columns can have at most 3,000,000 rows");
  const empty = `,,,${" ".repeat(3000)}\n`.repeat(10_100);
  const wide = `${"a,".repeat(2999)}a\n`.repeat(10_100);
  await expect(readTable(wide, { onProgress })).rejects.toThrow("3000 columns can have at most 10,000 rows");
  expect(onProgress).not.toHaveBeenCalled();
  expect((await readTable(`${"a,".repeat(2999)}a\n1,2\n${empty}`)).rows).toHaveLength(1);
});

test("a code that is named like a statistic is data, in the last row too", async () => {
  expect((await readTable("code,onset\nmean,1\nkind,2\nmean,3")).rows).toHaveLength(3);
});

test("a header with an unnamed column is still the header", async () => {
  expect((await readTable(",a,b\n1,x,y\n2,x,x")).header).toEqual(["", "a", "b"]);
  expect((await readTable("unit,a,\n1,x,y\n2,x,x")).header).toEqual(["unit", "a", ""]);
});

test.each([
  ["", "empty"],
  ['a,b\n1,"open\n2,x', "Line 2 has a quotation mark"],
  ["a,b\n1,2\n3,4,5\n6,7", "Line 3 has 3 cells"],
  [new Blob([Buffer.from("a,b\n1,café", "latin1")]), "not UTF-8"],
])("a broken table names its cause: %#", async (source, cause) => {
  await expect(readTable(source)).rejects.toThrow(cause);
});

test("rows and line numbers hold across the chunks of a large file", async () => {
  const count = 120_000;
  const lines = Array.from({ length: count }, (_, index) => `${index},"é\r\nü"`);
  const { rows } = await readTable(["n,text", ...lines].join("\r\n"));
  expect(rows).toHaveLength(count);
  expect(
    rows.filter(({ line, cells }, index) => line !== 2 + 2 * index || cells.join() !== `${index},é\nü`),
  ).toEqual([]);
});

test("any text comes back from our CSV, and none of it starts a formula", async () => {
  const text = fc
    .string({ unit: fc.constantFrom(...`=+-@'",;\t\n a1é`.split("")) })
    .map((each) => each.trim());
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(text, text), { minLength: 1 }), async (pairs) => {
      const rows = pairs.map((pair, index) => [String(index), ...pair]);
      const csv = writeCsv(["id", "x", "y"], rows);
      expect((await cellsOf(csv)).slice(1)).toEqual(rows);
      const cells = csv.match(/"(?:[^"]|"")*"|[^,\n]+/g) ?? [];
      expect(cells.filter((cell) => /^"?[-=+@]/.test(cell) && !/^-\d+$/.test(cell))).toEqual([]);
    }),
  );
});

test("a negative number stays a number", () => {
  expect(writeCsv(["a", "b", "c"], [[-1.5, "-2", "-2+A1"]])).toBe("a,b,c\n-1.5,-2,'-2+A1\n");
});

test("the whole column decides what a comma or a point means", () => {
  const read = (...column: string[]) => column.map(numberReader(column));
  expect(read("1,234", "2,5", "1.234,5", "NA")).toEqual([1.234, 2.5, 1234.5, null]);
  expect(read("1,234", "2.5", "1e3", "１２", "1\u00A0234")).toEqual([1234, 2.5, 1000, 12, 1234]);
  expect(() => read("1,234", "5")).toThrow("could be 1234 or 1.234");
  expect(() => timeReader(["1.200"], "ms")("1.200")).toThrow("could be 1.2 or 1200");
  expect(["2 s", "30ms"].map(timeReader([], "ms"))).toEqual([2000, 30]);
  expect(["12:00:01 AM", "1:05 pm"].map(timeReader([], "s"))).toEqual([1000, 47_100_000]);
  expect(() => read("about 5")).toThrow("not a number");
  expect(["1.001", "1:02.5", "01:00:02:003"].map(timeReader([], "s"))).toEqual([1001, 62_500, 3_602_003]);
});

test("a date is read in any usual spelling, unless it could be two dates", () => {
  const days = (...column: string[]) => column.map((cell) => dateReader(column)(cell).day);
  const spellings = [
    "2024-03-14",
    "2024/3/14",
    "14.03.2024",
    "14 Mar 2024",
    "March 14, 2024",
    "45365",
    "14/03/24",
  ];
  expect(new Set(days(...spellings))).toEqual(new Set(["2024-03-14"]));
  expect(days("3/4/2024", "3/14/2024")).toEqual(["2024-03-04", "2024-03-14"]);
  expect(() => days("3/4/2024")).toThrow("either the day or the month");
  expect(() => days("2024-02-30")).toThrow("not a date");
  expect(dateReader([])("2024-03-14 2:05:01.5 pm -04:00").wallMs).toBe(Date.UTC(2024, 2, 14, 18, 5, 1, 500));
});
