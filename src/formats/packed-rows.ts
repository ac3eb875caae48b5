import { range } from "d3-array";
import type { Row } from "./delimited-rows";

/** A table's rows, in order: an array, or `PackedRows`. */
export interface Rows extends Iterable<Row> {
  readonly length: number;
  at(index: number): Row | undefined;
}

interface Batch {
  lines: Int32Array;
  columns: {
    /** Each distinct cell once, with `BETWEEN` between them. */
    texts: string;
    /** Each row's place among them. */
    places: Uint8Array | Uint16Array;
  }[];
}

/** The readers take this character out of every cell. */
const BETWEEN = "\0";
/** Few enough that unpacked rows are thrown away while that is still cheap. */
const BATCH_ROWS = 2048;

/**
 * Rows in about the memory of their file or less, where arrays of strings take ten times that. Each pass over them
 * unpacks them again, a batch at a time.
 */
export class PackedRows implements Rows {
  readonly #packed: Batch[] = [];
  #waiting: Row[] = [];
  #length = 0;
  #width = 0;

  get length(): number {
    return this.#length;
  }

  /** Narrower rows are filled out to the widest. */
  add(rows: readonly Row[]): void {
    this.#length += rows.length;
    for (const row of rows) {
      this.#width = Math.max(this.#width, row.cells.length);
      if (this.#waiting.push(row) === BATCH_ROWS) this.#packWaiting();
    }
  }

  *[Symbol.iterator](): Generator<Row> {
    for (const batch of this.#batches) for (const row of unpack(batch, this.#width)) yield row;
  }

  /** Slow: for a message, not for a loop. */
  at(index: number): Row | undefined {
    for (const batch of this.#batches) {
      if (index < batch.lines.length) return unpack(batch, this.#width)[index];
      index -= batch.lines.length;
    }
    return undefined;
  }

  /** Every text in a column at least once, which is far quicker than a pass over the rows. */
  *textsOf(column: number): Generator<string> {
    for (const { columns } of this.#batches) yield* (columns[column]?.texts ?? "").split(BETWEEN);
  }

  get #batches(): readonly Batch[] {
    if (this.#waiting.length > 0) this.#packWaiting();
    return this.#packed;
  }

  #packWaiting(): void {
    this.#packed.push(pack(this.#waiting, this.#width));
    this.#waiting = [];
  }
}

export function firstRows(rows: Rows, count: number): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (first.push(row) === count) break;
  return first;
}

/** The texts in these columns, for a question that does not depend on their order or number. It can be gone through again. */
export function columnTexts({ rows }: { rows: Rows }, ...columns: number[]): Iterable<string> {
  return {
    *[Symbol.iterator]() {
      for (const column of columns.filter((each) => each >= 0)) {
        if (rows instanceof PackedRows) yield* rows.textsOf(column);
        else for (const { cells } of rows) yield cells[column] ?? "";
      }
    },
  };
}

function pack(rows: readonly Row[], width: number): Batch {
  const lines = new Int32Array(rows.length);
  rows.forEach(({ line }, index) => (lines[index] = line));
  const columns = range(width).map((column) => {
    const known = new Map<string, number>();
    const places = new Uint16Array(rows.length);
    let [last, place]: [string | null, number] = [null, 0];
    for (let index = 0; index < rows.length; index++) {
      const text = rows[index]!.cells[column] ?? "";
      if (text !== last) {
        place = known.get(text) ?? known.size;
        if (place === known.size) known.set(text, place);
        last = text;
      }
      places[index] = place;
    }
    return {
      texts: [...known.keys()].join(BETWEEN),
      places: known.size <= 256 ? new Uint8Array(places) : places,
    };
  });
  return { lines, columns };
}

function unpack({ lines, columns }: Batch, width: number): Row[] {
  const blank = range(width).map(() => "");
  const rows: Row[] = [];
  for (const line of lines) rows.push({ line, cells: blank.slice() });
  columns.forEach(({ texts, places }, column) => {
    const distinct = texts.split(BETWEEN);
    for (let index = 0; index < rows.length; index++) rows[index]!.cells[column] = distinct[places[index]!]!;
  });
  return rows;
}
