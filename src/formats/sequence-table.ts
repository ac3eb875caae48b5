import { median, pairs } from "d3-array";
import { naturalKey } from "../study/ids";
import { withoutPointZero } from "../study/point-zero";
import type { Sequence } from "../study/records/features";
import type { GivenSet } from "../study/records/imported-features";
import { unitInName } from "./annotation-columns";
import { columnKey, findColumn } from "./columns";
import { ErrorCells } from "./error-cells";
import { isMissing, numberReader, timeReader } from "./numbers";
import {
  COVAREP_NAMES,
  type FeatureColumns,
  featureColumns,
  type FeatureFormat,
  isFeatureHeader,
} from "./sequence-columns";
import { FeatureSteps } from "./sequence-steps";
import { findSubheader, statedTimeUnit } from "./subheader";
import { everyBatch, openTable, type Row } from "./table";
import { isPartOfTable, isTotalRow, TOP_ROWS } from "./table-shape";

/** The rows of one face in one trial. What the file does not say is empty. */
export interface FeatureSeries {
  participant: string;
  trial: string;
  face: string;
  set: GivenSet | null;
  sequence: Sequence;
}

export interface FeatureFile {
  format: FeatureFormat;
  names: string[];
  leftOut: string[];
  series: FeatureSeries[];
}

export interface FeatureFileOptions {
  labelNames?: readonly string[];
  /** Asked only where neither the header nor the values tell. Null leaves it open, and is refused. */
  chooseUnit?: () => "s" | "ms" | null;
  onProgress?: (share: number) => void;
}

type ColumnsWithUnits = FeatureColumns & { units: string[] };

const COVAREP_ROW_MS = 10;
/** For a time column that only counts. */
const COUNTED_STEP_MS = 100;
const LONGEST_MS = 4 * 3_600_000;
const LOWEST_CONFIDENCE = 0.75;
const SETS: [RegExp, GivenSet][] = [
  [/^train(ing)?$/, "training"],
  [/^(val|valid|validation|dev|development)$/, "validation"],
  [/^test(ing)?$/, "test"],
];

/** OpenFace 1 or 2, COVAREP, or a table of participant, trial, time and numbers. Text is streamed. */
export async function readFeatureFile(file: Blob, options: FeatureFileOptions = {}): Promise<FeatureFile> {
  if (file.size === 0) throw new Error("The file is empty.");
  let reader: SeriesReader | undefined;
  for await (const { rows, share } of everyBatch(await openTable(file, { anyLength: true }))) {
    if (!reader) {
      const header = takeHeader(rows);
      const { length, units } = findSubheader(header, rows.slice(0, TOP_ROWS));
      rows.splice(0, length);
      const sample = rows.map(({ cells }) => cells);
      reader = new SeriesReader(
        { ...featureColumns(header, sample, options.labelNames ?? []), units },
        sample,
        options,
      );
    }
    for (const row of rows) if (isPartOfTable(row)) reader.add(row);
    options.onProgress?.(share);
  }
  return reader!.finish();
}

/** Takes the header, and whatever is above it, off the rows. */
function takeHeader(rows: Row[]): string[] {
  const at = rows.slice(0, TOP_ROWS).findIndex(({ cells }) => isFeatureHeader(cells));
  if (at >= 0) return rows.splice(0, at + 1).at(-1)!.cells;
  const first = rows[0]?.cells ?? [];
  if (first.length === COVAREP_NAMES.length && /^[\d.,]+$/.test(first[0]!)) return COVAREP_NAMES;
  throw new Error(
    "It is not OpenFace's or COVAREP's output, and it has no column named time, time_ms or step. " +
      "A table of features needs participant, trial and time columns, then numbers.",
  );
}

class SeriesReader {
  readonly #columns: FeatureColumns;
  readonly #names: string[];
  readonly #errors: ErrorCells;
  readonly #readNumber: (text: string) => number;
  readonly #readTime: (cells: string[], row: number) => number | null;
  readonly #isTracked: (cells: string[]) => boolean;
  readonly #series = new Map<
    string,
    Omit<FeatureSeries, "sequence"> & { steps: FeatureSteps; rows: number }
  >();

  constructor(columns: ColumnsWithUnits, sample: string[][], options: FeatureFileOptions) {
    const { header, measures, format } = columns;
    this.#columns = columns;
    const { participant, trial, face, time, set } = columns;
    this.#errors = new ErrorCells(header, {
      facts: [participant, trial, face, time, set],
      values: [...measures, findColumn(header, ["success"])],
    });
    this.#names = measures.map((column) => header[column]!);
    if (measures.length === 0) throw new Error("It has no columns of numbers to use as features.");
    const repeated = this.#names.find((name, at) => this.#names.indexOf(name) !== at);
    if (repeated) throw new Error(`Two columns are named “${repeated}”. Give each its own name.`);

    const cells = sample.flatMap((row) => measures.map((column) => row[column] ?? ""));
    const hasCommas = cells.some((cell) => cell.includes(","));
    const readAny = numberReader(
      hasCommas ? cells : [],
      cells.some((cell) => cell.includes(".")) ? "." : ",",
    );
    this.#readNumber = (text) => {
      const plain = hasCommas || text === "" ? NaN : Number(text);
      if (!Number.isNaN(plain)) return plain;
      return /^[-+]?inf(inity)?$/i.test(text) ? NaN : (readAny(text) ?? NaN);
    };
    this.#readTime = clockOf(columns, sample, options);
    const [success, confidence] = ["success", "confidence"].map((name) => findColumn(header, [name]));
    this.#isTracked = (row) =>
      !format.startsWith("openface") ||
      (this.#readNumber(row[success!]!) === 1 && this.#readNumber(row[confidence!]!) >= LOWEST_CONFIDENCE);
  }

  add(row: Row): void {
    const { line, cells } = row;
    if (!isTotalRow(cells)) this.#errors.check(row);
    try {
      this.#add(cells);
    } catch (error) {
      throw new Error(`Line ${line}: ${(error as Error).message}`, { cause: error });
    }
  }

  finish(): FeatureFile {
    if (this.#series.size === 0) throw new Error("It has a header but no rows.");
    const series = [...this.#series.values()].map(({ participant, trial, face, set, steps }) => ({
      participant,
      trial,
      face,
      set,
      sequence: steps.sequence(),
    }));
    return { format: this.#columns.format, names: this.#names, leftOut: this.#columns.leftOut, series };
  }

  #add(cells: string[]): void {
    const columns = this.#columns;
    const { header, measures } = columns;
    if (isTotalRow(cells) || measures.every((column) => cells[column] === header[column])) return;
    if (measures.some((column) => column >= cells.length) || cells.slice(header.length).some(Boolean))
      throw new Error(`It has ${cells.length} cells, but there are ${header.length} columns.`);
    const [participant = "", trial = "", face = ""] = (["participant", "trial", "face"] as const).map(
      (role) => {
        if (columns[role] >= 0 && !cells[columns[role]]) throw new Error(`Its ${role} is empty.`);
        return withoutPointZero(cells[columns[role]] ?? "");
      },
    );
    const set = givenSet(cells[columns.set] ?? "");
    const key = [participant, trial, face].map(naturalKey).join("\n");
    let series = this.#series.get(key);
    if (!series)
      this.#series.set(
        key,
        (series = { participant, trial, face, set, steps: new FeatureSteps(this.#names), rows: 0 }),
      );
    if (set && series.set && set !== series.set)
      throw new Error(`Its trial is in both the ${series.set} set and the ${set} set.`);
    series.set ??= set;

    const timeMs = this.#readTime(cells, series.rows++);
    if (timeMs === null) throw new Error("Its time is empty.");
    if (timeMs < 0 || timeMs > LONGEST_MS)
      throw new Error(`Its time is ${timeMs / 1000} s. Times count from the trial's start, up to 4 hours.`);
    series.steps.add(
      timeMs,
      this.#isTracked(cells) ? measures.map((at) => this.#readNumber(cells[at]!)) : [],
    );
  }
}

/** Reads a row's time in ms, given its place among its trial's rows. */
function clockOf(
  { header, units, time, format }: ColumnsWithUnits,
  sample: string[][],
  { chooseUnit }: FeatureFileOptions,
): (cells: string[], row: number) => number | null {
  if (time < 0) return (_, row) => row * COVAREP_ROW_MS;
  const name = columnKey(header[time]!);
  const texts = sample.map((cells) => cells[time] ?? "");
  if (name === "frame" && format !== "table") throw new Error("It counts frames but has no column of times.");
  const isCounted = name === "step" || name === "frame";
  // Rows that are ten or more apart could be in either unit. Closer ones are in seconds.
  const usualGap = median(pairs(texts.map(Number), (a, b) => Math.abs(b - a)).filter(Boolean)) ?? 0;
  const isOpen = !isCounted && /^(t|time|timestamp|onset)$/.test(name) && usualGap >= 10;
  const stated = isCounted ? null : statedTimeUnit({ header, units }, time, unitInName(header[time]!));
  const unit = stated ?? (isOpen ? chooseUnit?.() : isCounted ? "ms" : "s");
  if (!unit)
    throw new Error(`Its times could be seconds or milliseconds. Name the column time_s or time_ms.`);
  const read = timeReader(texts, unit, unit === "s" ? ".," : "");
  return (cells) => {
    const value = read(cells[time] ?? "");
    return value && isCounted ? value * COUNTED_STEP_MS : value;
  };
}

function givenSet(text: string): GivenSet | null {
  if (isMissing(text)) return null;
  const set = SETS.find(([pattern]) => pattern.test(text.toLowerCase()))?.[1];
  if (!set) throw new Error(`“${text}” is not a set. Write train, validation or test.`);
  return set;
}
