import { median, pairs, range } from "d3-array";
import { type Frames, type Joint, JOINTS } from "../study/records/posture";
import { columnCells, columnKey, findColumn } from "./columns";
import { checkErrorCells } from "./error-cells";
import { instantReader } from "./instants";
import { clockMs, holdsNumbers, type NumberReader, numberReader } from "./numbers";
import { readCell, tableBatches, type TableBatch, tableTop } from "./streamed-table";

/** A joint that the file has: its x, y and z columns, and that of its tracking state or -1. */
export interface JointColumns {
  name: string;
  axes: number[];
  state: number;
}

export interface PostureLayout {
  time: number;
  /** What one unit of the time column lasts. Null where it holds dates or clock times. */
  tickMs: number | null;
  metresPerUnit: number;
  /** A joint that the sensor lacks is left out. */
  joints: Partial<Record<Joint, JointColumns>>;
}

export interface PosturePreview {
  columns: string[];
  available: JointColumns[];
  layout: PostureLayout;
  /** The first frame's time, where the file gives real times. */
  anchorMs: number | null;
}

const TICKS_MS = [1000, 1, 1e-3, 1e-4, 1e-6];
const KINECT_JOINTS = `SpineBase SpineMid Neck Head ShoulderLeft ElbowLeft WristLeft HandLeft ShoulderRight
  ElbowRight WristRight HandRight HipLeft KneeLeft AnkleLeft FootLeft HipRight KneeRight
  AnkleRight FootRight SpineShoulder HandTipLeft ThumbLeft HandTipRight ThumbRight`.split(/\s+/);
const USUAL_NAMES: Record<Joint, string[]> = {
  skull: ["top skull", "top of skull", "skull", "head top"],
  head: ["head"],
  shoulders: ["spine shoulder", "shoulder center", "shoulder centre", "center shoulder", "shoulders", "neck"],
};
const X_COLUMN = /^(.+?)[ _.-]*x$|^x[ _.-]+(.+)$/i;

const isHeader = (cells: string[]): boolean =>
  cells.some((cell) => X_COLUMN.test(cell)) && cells.filter(Boolean).length > 3;

/** Guesses the layout from the top of the file: named x, y and z columns, or Kinect v2's 101 columns without a header. */
export async function previewPosture(file: Blob, timeZone: string): Promise<PosturePreview> {
  const top = await tableTop(file, isHeader);
  const available = top.header.some(Boolean) ? namedJoints(top.header) : kinectJoints(top);
  if (available.length === 0) {
    throw new Error(
      "The file is not a joint table. It needs columns such as head_x, head_y and head_z, or Kinect v2's time and 25 joints.",
    );
  }
  const names = available.map(({ name }) => name);
  const joints = Object.fromEntries(
    JOINTS.flatMap((joint) => {
      const found = available[findColumn(names, USUAL_NAMES[joint])];
      return found ? [[joint, found]] : [];
    }),
  );
  const time = Math.max(
    0,
    top.header.findIndex((name) => /time|tick|^(t|ms|s|sec|seconds)$/.test(columnKey(name))),
  );
  const depth =
    median(numbersIn(top, (joints.head ?? available[0]!).axes[2]!), (z) => Math.abs(z) || null) ?? 1;
  const layout = {
    time,
    tickMs: guessTick(top, time),
    metresPerUnit: depth > 400 ? 0.001 : depth > 15 ? 0.01 : 1,
    joints,
  };
  const first = top.rows[0]!.cells[time]!;
  const isReal = /^1\d{9}(\d{3})?(\.\d+)?$|^\d{4}-.*:/.test(first);
  return {
    columns: top.header.map((name, at) => name || `Column ${at + 1}`),
    available,
    layout,
    anchorMs: isReal ? instantReader([first])(first, timeZone) : null,
  };
}

/** Streams the file, keeping only the mapped joints. Times count from the earliest frame. */
export async function readPosture(
  file: Blob,
  layout: PostureLayout,
  onProgress?: (share: number) => void,
): Promise<Frames> {
  const mapped = JOINTS.flatMap((joint) =>
    layout.joints[joint] ? { joint, ...layout.joints[joint], values: [] as number[] } : [],
  );
  if (mapped.length === 0) throw new Error("Choose the columns of at least one joint.");
  const times: number[] = [];
  for await (const batch of tableBatches(file, isHeader)) {
    const { header, rows } = batch;
    checkErrorCells(batch, { facts: mapped.map(({ state }) => state) });
    const readTime = frameTimeReader(columnCells(batch, layout.time), layout.tickMs);
    for (const row of rows) times.push(readCell(header, row, layout.time, readTime));
    for (const { axes, state, values } of mapped) {
      const readers = axes.map((column) => numberReader(columnCells(batch, column), ".,"));
      for (const row of rows) {
        const point = axes.map((column, axis) => readCell(header, row, column, readers[axis]!) ?? NaN);
        const isRetired =
          /^(0|not ?tracked)$/i.test(row.cells[state] ?? "") || point.every((value) => value === 0);
        for (const value of point) values.push(isRetired ? NaN : value * layout.metresPerUnit);
      }
    }
    onProgress?.(batch.share);
  }
  const order = range(times.length).sort((a, b) => times[a]! - times[b]!);
  if (times.length < 2 || times[order[0]!] === times[order.at(-1)!])
    throw new Error("The file has fewer than two frames.");
  if (pairs(order).filter(([a, b]) => times[a] === times[b]).length * 4 > order.length)
    throw new Error("Many frames share a time. A file must hold one student, with a time for each frame.");
  if (
    !mapped.some(({ values }) =>
      values.some((x, at) => at % 3 === 0 && !Number.isNaN(x + values[at + 1]! + values[at + 2]!)),
    )
  )
    throw new Error("No frame has a position for any of the chosen joints.");
  const inOrder = (values: number[]): Float32Array<ArrayBuffer> =>
    new Float32Array(values.length).map((_, at) => values[order[Math.floor(at / 3)]! * 3 + (at % 3)]!);
  return {
    timesMs: Float64Array.from(order, (at) => (times[at]! - times[order[0]!]!) * (layout.tickMs ?? 1)),
    joints: Object.fromEntries(mapped.map(({ joint, values }) => [joint, inOrder(values)])),
  };
}

function frameTimeReader(column: readonly string[], tickMs: number | null): (text: string) => number {
  const readInstant = instantReader(tickMs === null ? column : []);
  const read: NumberReader =
    tickMs === null ? (text) => clockMs(text) ?? readInstant(text, "UTC") : numberReader(column, ".,");
  return (text) => {
    const time = read(text);
    if (time === null) throw new Error("The frame has no time.");
    return time;
  };
}

/** The unit that puts the frame rate nearest to a depth camera's 30 a second. */
function guessTick(top: TableBatch, time: number): number | null {
  if (!holdsNumbers(columnCells(top, time))) return null;
  const gap = median(pairs(numbersIn(top, time)), ([a, b]) => Math.abs(b - a) || null) ?? 1;
  const misfit = (tickMs: number): number => Math.abs(Math.log((gap * tickMs) / 60));
  return TICKS_MS.toSorted((a, b) => misfit(a) - misfit(b))[0]!;
}

function numbersIn(top: TableBatch, column: number): number[] {
  const read = numberReader(columnCells(top, column), ".,");
  return top.rows.flatMap((row) => readCell(top.header, row, column, read) ?? []);
}

function namedJoints(header: readonly string[]): JointColumns[] {
  return header.flatMap((cell, x) => {
    const [, before, after] = X_COLUMN.exec(cell) ?? [];
    const name = before ?? after;
    if (!name) return [];
    const find = (part: string): number => findColumn(header, [`${name} ${part}`, `${part} ${name}`]);
    const axes = [x, find("y"), find("z")];
    return axes.includes(-1) ? [] : { name, axes, state: Math.max(find("state"), find("tracking state")) };
  });
}

function kinectJoints({ header }: TableBatch): JointColumns[] {
  if (header.length !== 1 + 4 * KINECT_JOINTS.length) return [];
  return KINECT_JOINTS.map((name, at) => ({ name, axes: range(1 + 4 * at, 4 + 4 * at), state: 4 + 4 * at }));
}
