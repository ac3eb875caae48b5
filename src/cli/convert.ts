import type { Command } from "commander";
import { writeCsv } from "../formats/csv";
import { checkRemarks, readAnnotations, type ReadingOptions, withReadingOptions } from "./annotation-input";

type Options = ReadingOptions & { json?: boolean };

const HEADER = ["source", "participant", "coder", "dimension", "code", "onset_ms", "offset_ms", "note"];

export function addConvert(program: Command): void {
  withReadingOptions(program.command("convert"))
    .description("print an annotation file of any supported tool as CSV, a row per event")
    .argument(
      "<file>",
      "a HART, ELAN, BORIS, Datavyu, TextGrid, WebVTT or SRT file, or a CSV, TSV or XLSX table",
    )
    .option("--split-codes", "read “a; b” in a table's cell as two codes")
    .option("--json", "print JSON")
    .action(async (path: string, options: Options) => {
      const { annotations, problems, warnings, isWide } = await readAnnotations(path, options);
      checkRemarks(problems, warnings, options);
      // An empty cell of a wide table is no event.
      const events = annotations.filter(({ code }) => !isWide || code !== "");
      const rows = events.map((each) => {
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
