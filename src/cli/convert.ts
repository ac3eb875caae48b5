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
      // An empty cell of a wide table is no event.
      const events = annotations.filter(({ code }) => !isWide || code !== "");
      await pipeline(options.json ? jsonParts(events) : csvParts(events), process.stdout).catch(unlessClosed);
    });
}

function* csvParts(events: readonly Annotation[]): Generator<string> {
  yield csvLines([HEADER]);
  for (let at = 0; at < events.length; at += ROWS_A_PART)
    yield csvLines(events.slice(at, at + ROWS_A_PART).map(cellsOf));
}

function* jsonParts(events: readonly Annotation[]): Generator<string> {
  const asObject = (event: Annotation): object =>
    Object.fromEntries(cellsOf(event).map((cell, column) => [HEADER[column], cell]));
  yield "[";
  for (let at = 0; at < events.length; at += ROWS_A_PART)
    yield (at > 0 ? "," : "") + JSON.stringify(events.slice(at, at + ROWS_A_PART).map(asObject)).slice(1, -1);
  yield "]\n";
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
