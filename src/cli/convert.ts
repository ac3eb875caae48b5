import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { type Cell, csvLines } from "../formats/csv";
import type { Annotation } from "../study/exchange/annotation";
import { checkRemarks, readAnnotations, type ReadingOptions, withReadingOptions } from "./annotation-input";

type Options = ReadingOptions & { json?: boolean };

const HEADER = ["source", "participant", "coder", "dimension", "code", "onset_ms", "offset_ms", "note"];
/** Few enough that a part's text is thrown away while that is still cheap. */
const ROWS_A_PART = 500;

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
      const parts = eventParts(annotations, isWide);
      await pipeline(options.json ? jsonParts(parts) : csvParts(parts), process.stdout).catch(unlessClosed);
    });
}

function* eventParts(annotations: Iterable<Annotation>, isWide = false): Generator<Cell[][]> {
  let part: Cell[][] = [];
  for (const each of annotations) {
    // An empty cell of a wide table is no event.
    if ((isWide && each.code === "") || part.push(cellsOf(each)) < ROWS_A_PART) continue;
    yield part;
    part = [];
  }
  if (part.length > 0) yield part;
}

function* csvParts(parts: Iterable<Cell[][]>): Generator<string> {
  yield csvLines([HEADER]);
  for (const part of parts) yield csvLines(part);
}

function* jsonParts(parts: Iterable<Cell[][]>): Generator<string> {
  const asObject = (cells: Cell[]): object => {
    const event: Record<string, Cell> = {};
    HEADER.forEach((key, column) => (event[key] = cells[column]!));
    return event;
  };
  let before = "[";
  for (const part of parts) {
    yield before + JSON.stringify(part.map(asObject)).slice(1, -1);
    before = ",";
  }
  yield before === "[" ? "[]\n" : "]\n";
}

function cellsOf({
  source,
  participant,
  coder,
  dimension,
  code,
  onsetMs,
  offsetMs,
  note,
}: Annotation): Cell[] {
  return [source, participant, coder, dimension, code, onsetMs, offsetMs, note];
}

/** A reader that has seen enough, as `head` has, is no failure. */
function unlessClosed(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}
