import { basename } from "node:path";
import { type Command, Option } from "commander";
import { type ColumnRole, guessRoles, type TimeUnit } from "../formats/annotation-columns";
import { streamAnnotationTable, type TableLayout } from "../formats/annotation-table";
import { findColumn } from "../formats/columns";
import { recognise } from "../formats/recognise";
import type { AnnotationStream } from "../study/annotation-stream";
import { describeRemark, type Remark } from "../study/exchange/annotation";
import { inputFile, printNotes, sheetNotes } from "./input-file";

export interface ReadingOptions {
  timeUnit?: TimeUnit;
  codes?: string;
  splitCodes?: boolean;
  sheet?: string;
  skipUnusable?: boolean;
}

export function withReadingOptions(command: Command): Command {
  return command
    .addOption(new Option("--time-unit <unit>", "the unit of a table's times").choices(["s", "ms"]))
    .option("--codes <a,b>", "the columns of a table that hold codes")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--skip-unusable", "leave out rows that cannot be used, and list them on standard error");
}

/** Stops at a row that cannot be used, unless told to skip those. Every other remark goes to standard error. */
export function checkRemarks(
  problems: readonly Remark[],
  warnings: readonly Remark[],
  options: ReadingOptions,
): void {
  const [problem] = problems;
  if (problem && !options.skipUnusable) {
    const count = problems.length === 1 ? "this row" : `the ${problems.length} rows that cannot be used`;
    throw new Error(`${describeRemark(problem)} Add --skip-unusable to leave out ${count}.`);
  }
  printNotes([...problems, ...warnings].map(describeRemark));
}

/** `isWide`: it is a table with several columns of codes. */
export async function readAnnotations(
  path: string,
  options: ReadingOptions & Pick<TableLayout, "areLessons">,
): Promise<AnnotationStream & { isWide?: boolean }> {
  const read = await recognise(await inputFile(path), basename(path), { ...options, anyLength: true });
  if (read.kind === "annotations") return read.file;
  if (read.kind === "schemes") throw new Error("The file is a HART scheme, which holds codes but no events.");
  if (read.kind === "bundle")
    throw new Error("The file is a bundle. Import it in the app, and export from its Data tab.");

  const { table, source } = read;
  const notes = sheetNotes(table.sheets, options.sheet);
  const roles = withCodeColumns(guessRoles(table), table.header, options.codes);
  const file = streamAnnotationTable(
    table,
    {
      roles,
      unit: options.timeUnit ?? null,
      splitCodes: options.splitCodes ?? false,
      areLessons: options.areLessons,
    },
    source,
  );
  for (const text of notes) file.warnings.push({ line: 0, text });
  return { ...file, isWide: roles.indexOf("code") !== roles.lastIndexOf("code") };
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
