import { basename } from "node:path";
import { type Command, Option } from "commander";
import { type ColumnRole, guessRoles, type TimeUnit } from "../formats/annotation-columns";
import { readAnnotationTable } from "../formats/annotation-table";
import { findColumn } from "../formats/columns";
import { writeCsv } from "../formats/csv";
import { recognise } from "../formats/recognise";
import { type AnnotationFile, describeRemark } from "../study/annotation";
import { inputFile } from "./input-file";
import { printable } from "./text-table";

interface Options {
  json?: boolean;
  timeUnit?: TimeUnit;
  codes?: string;
  splitCodes?: boolean;
  sheet?: string;
  skipUnusable?: boolean;
}

const HEADER = ["source", "participant", "coder", "dimension", "code", "onset_ms", "offset_ms", "note"];

export function addConvert(program: Command): void {
  program
    .command("convert")
    .description("print an annotation file of any supported tool as CSV, a row per event")
    .argument(
      "<file>",
      "a HART, ELAN, BORIS, Datavyu, TextGrid, WebVTT or SRT file, or a CSV, TSV or XLSX table",
    )
    .addOption(new Option("--time-unit <unit>", "the unit of a table's times").choices(["s", "ms"]))
    .option("--codes <a,b>", "the columns of a table that hold codes")
    .option("--split-codes", "read “a; b” in a table's cell as two codes")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--skip-unusable", "leave out rows that cannot be used, and list them on standard error")
    .option("--json", "print JSON")
    .action(async (path: string, options: Options) => {
      const { annotations, problems, warnings } = await readAnnotations(path, options);
      const [problem] = problems;
      if (problem && !options.skipUnusable) {
        const count = problems.length === 1 ? "this row" : `the ${problems.length} rows that cannot be used`;
        throw new Error(`${describeRemark(problem)} Add --skip-unusable to leave out ${count}.`);
      }
      for (const remark of [...problems, ...warnings])
        console.error(`Note: ${printable(describeRemark(remark))}`);
      const rows = annotations.map((each) => {
        return [
          each.source,
          each.participant,
          each.coder,
          each.dimension,
          each.code,
          each.onsetMs,
          each.offsetMs,
          each.note,
        ];
      });
      const asObject = (row: unknown[]): object =>
        Object.fromEntries(HEADER.map((key, index) => [key, row[index]]));
      process.stdout.write(options.json ? `${JSON.stringify(rows.map(asObject))}\n` : writeCsv(HEADER, rows));
    });
}

async function readAnnotations(path: string, options: Options): Promise<AnnotationFile> {
  const read = await recognise(await inputFile(path), basename(path), options);
  if (read.kind === "annotations") return read.file;
  if (read.kind === "schemes") throw new Error("The file is a HART scheme, which holds codes but no events.");
  if (read.kind === "bundle")
    throw new Error("The file is a bundle. Import it in the app, and export from its Data tab.");

  const { table, source } = read;
  const roles = withCodeColumns(guessRoles(table), table.header, options.codes);
  const file = readAnnotationTable(
    table,
    { roles, unit: options.timeUnit ?? null, splitCodes: options.splitCodes ?? false },
    source,
  );
  const [sheet, ...otherSheets] = table.sheets;
  if (otherSheets.length > 0)
    file.warnings.push({ line: 0, text: `Read the sheet “${sheet}”, not ${otherSheets.join(", ")}.` });
  // An empty cell of a wide table is no event.
  const isWide = roles.indexOf("code") !== roles.lastIndexOf("code");
  return isWide ? { ...file, annotations: file.annotations.filter(({ code }) => code !== "") } : file;
}

function withCodeColumns(roles: ColumnRole[], header: string[], names: string | undefined): ColumnRole[] {
  if (!names) return roles;
  const columns = names.split(",").map((name) => {
    const column = findColumn(header, [name]);
    if (column < 0) throw new Error(`--codes names “${name}”, but the table has no such column.`);
    return column;
  });
  return roles.map((role, column) => (columns.includes(column) ? "code" : role === "code" ? "ignore" : role));
}
