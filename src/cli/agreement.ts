import { type Command, InvalidArgumentError, Option } from "commander";
import { range } from "d3-array";
import type { TimeUnit } from "../formats/annotation-columns";
import { splitList } from "../formats/rating-scale";
import { type RatingsOptions, readRatings, REPEAT_RULES } from "../formats/ratings-table";
import { type LongTable, type Table, unpacked } from "../formats/table";
import { timedCodes } from "../formats/timed-codes";
import { holdsTimedEvents, readTimedEvents } from "../formats/timed-events";
import { agreement, plainAgreement } from "../stats/agreement";
import { valueOrNull } from "../stats/estimate";
import { patternsOf } from "../stats/ratings";
import { DEFAULT_TIMING, eventAgreement } from "../stats/timed-agreement";
import { timedReport } from "../stats/variable-report";
import { ratingsText, type TimedRow, timedText } from "./agreement-text";
import { inputTable, printNotes } from "./input-file";

interface Flags extends RatingsOptions {
  json?: boolean;
  sheet?: string;
  timeUnit?: TimeUnit;
  unitMs: number;
  toleranceMs: number;
  lengthS?: number;
}

export function addAgreement(program: Command): void {
  program
    .command("agreement")
    .description("kappa, alpha and AC1 for a table of ratings or of timed events")
    .argument("<file>", "CSV, TSV or XLSX: a unit's id, then a column for each coder; blank is missing")
    .option("--ordinal", "the categories have an order: adds weighted kappa and ordinal alpha")
    .option("--categories <a,b,c>", "the whole scale in order, unused categories included", splitList)
    .option("--missing <a,b>", "further values that mean no rating, such as 99", splitList)
    .addOption(
      new Option("--repeats <rule>", "what stands where a coder rated a unit in two ways").choices(
        REPEAT_RULES,
      ),
    )
    .option("--only <name>", "which cue or dimension to use, in a table with several")
    .addOption(
      new Option("--time-unit <unit>", "timed events: the unit of the file's times").choices(["s", "ms"]),
    )
    .option("--unit-ms <ms>", "timed events: the length of a time unit", atLeast(1), DEFAULT_TIMING.unitMs)
    .option(
      "--tolerance-ms <ms>",
      "timed events: how far apart onsets may match",
      atLeast(0),
      DEFAULT_TIMING.toleranceMs,
    )
    .option("--length-s <s>", "timed events: the length of each recording", atLeast(0.001))
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--json", "print JSON")
    .action(async (file: string, flags: Flags) => {
      const table = await inputTable(file, { ...flags, anyLength: true });
      const { json, text, notes } = holdsTimedEvents(table.header)
        ? ofEvents(unpacked(table), flags)
        : ofRatings(table, flags);
      printNotes(notes);
      console.log(flags.json ? JSON.stringify(json) : text());
    });
}

interface Output {
  json: unknown;
  text: () => string;
  notes: string[];
}

function ofRatings(table: LongTable, flags: Flags): Output {
  const { coders, variables, notes } = readRatings(table, flags);
  const [variable] = variables;
  if (!variable || variables.length > 1) {
    throw new Error(
      `The table has several kinds of rating. Choose one with --only: ${variables.map(({ name }) => name).join(", ")}.`,
    );
  }
  const { counts, ...patterns } = patternsOf({
    categories: variable.categories.length,
    coders: coders.length,
    rows: variable.rows,
  });
  const ratings = { ...patterns, weights: [...counts] };
  const statistics = agreement(ratings, flags.ordinal ? "ordinal" : "nominal");
  const text = (): string => ratingsText(statistics, ratings, { coders, categories: variable.categories });
  return { json: plainAgreement(statistics), text, notes };
}

function ofEvents(table: Table, flags: Flags): Output {
  const events = readTimedEvents(table, flags.timeUnit);
  const { coders, codes, clusterName, notes } = timedCodes(events, flags.lengthS && flags.lengthS * 1000);
  const rows = codes.flatMap((code) =>
    timedReport(code, flags, { coders: range(coders.length), clusterName, draws: 0 }).pairs.map(
      ({ first, second, n, kappa, events: matches }): TimedRow => ({
        code: code.name,
        first: coders[first]!,
        second: coders[second]!,
        time_units: n,
        time_unit_kappa: valueOrNull(kappa),
        matched: matches.matched,
        unmatched: matches.unmatched,
        event_agreement: eventAgreement(matches),
      }),
    ),
  );
  return { json: rows, text: () => timedText(rows, flags), notes };
}

function atLeast(least: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (!Number.isFinite(value) || value < least)
      throw new InvalidArgumentError(`Give a number of ${least} or more.`);
    return value;
  };
}
