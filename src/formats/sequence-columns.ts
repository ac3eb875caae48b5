import { range } from "d3-array";
import { naturalOrder } from "../study/natural-order";
import { isPrivateColumn } from "../study/private-columns";
import { columnKey, findColumn } from "./columns";
import { isSpreadsheetError } from "./error-cells";
import { isMissing } from "./numbers";

export type FeatureFormat = "openface-1" | "openface-2" | "covarep" | "table";

/** Where things are in a file of features. A column that it lacks is -1. */
export interface FeatureColumns extends Record<"participant" | "trial" | "time" | "set" | "face", number> {
  format: FeatureFormat;
  header: string[];
  measures: number[];
  /** The names of a plain table's columns that are not read. */
  leftOut: string[];
}

const numbered = (stem: string, from: number, to: number): string[] =>
  range(from, to + 1).map((n) => `${stem}_${n}`);

export const COVAREP_NAMES = [
  ..."F0 VUV NAQ QOQ H1H2 PSP MDQ peakSlope Rd Rd_conf creak".split(" "),
  ...numbered("MCEP", 0, 24),
  ...numbered("HMPDM", 0, 24),
  ...numbered("HMPDD", 0, 12),
];

const PARTICIPANT = ["participant", "subject", "child", "speaker"].flatMap((who) => [
  `${who} id`,
  `${who} code`,
  who,
]);
const NAMES = {
  participant: [...PARTICIPANT, "pid", "id"],
  trial: ["trial", "trial id", "trial number", "trial no", "trial name", "clip", "video", "segment"],
  time: [
    ...["time", "timestamp", "onset"].flatMap((it) =>
      ["ms", "s", "sec", "seconds", ""].map((unit) => it + unit),
    ),
    ..."ms seconds t step frame".split(" "),
  ],
  set: ["split", "set", "partition", "subset"],
  face: ["face id"],
};
/** A model that read one of these would be reading the answer, or a row's number. */
const NO_FEATURE =
  /^(|labels?|target|class|level|y|uncertain(ty)?|(is)?correct|accuracy|index|row|unnamed\d+)$/;
const OPENFACE_MEASURE = /^(AU\d+_[rc]|gaze_(angle|[01])_[xyz]|pose_[TR][xyz]|confidence)$/i;

export function isOpenFaceHeader(cells: readonly string[]): boolean {
  const has = (name: string): boolean => findColumn(cells, [name]) >= 0;
  return (
    has("confidence") && has("success") && cells.some((cell) => /^(AU\d+_[rc]|pose_Tx|gaze_0_x)$/i.test(cell))
  );
}

export function isFeatureHeader(cells: readonly string[]): boolean {
  const has = (names: string[]): boolean => findColumn(cells, names) >= 0;
  const isLong = cells.filter(Boolean).length > 2 && has(NAMES.time);
  return isLong || isOpenFaceHeader(cells) || (has(["F0"]) && has(["VUV"]));
}

/** `sample` is the first rows of data. `labelNames` are the study's cues and label, which are never features. */
export function featureColumns(
  header: string[],
  sample: readonly string[][],
  labelNames: readonly string[],
): FeatureColumns {
  const at = (role: keyof typeof NAMES): number => findColumn(header, NAMES[role]);
  const roles = {
    participant: at("participant"),
    trial: at("trial"),
    time: at("time"),
    set: at("set"),
    face: at("face"),
  };
  const all = range(header.length);
  if (isOpenFaceHeader(header)) {
    const measures = all.filter((column) => OPENFACE_MEASURE.test(header[column]!));
    return { ...roles, format: roles.face < 0 ? "openface-1" : "openface-2", header, measures, leftOut: [] };
  }
  const reserved = new Set([...Object.values(NAMES).flat(), ...labelNames].map(columnKey));
  const isMeasure = (column: number): boolean => {
    const name = header[column]!;
    const filled = sample.map((cells) => cells[column] ?? "").filter((cell) => !isMissing(cell));
    const numbers = filled.filter(
      (cell) => /^\P{L}*(\de?|inf(inity)?)\P{L}*$/iu.test(cell) || isSpreadsheetError(cell),
    );
    const isReserved = reserved.has(columnKey(name)) || NO_FEATURE.test(columnKey(name));
    return !isReserved && !isPrivateColumn(name, []) && numbers.length >= filled.length / 2;
  };
  // In order of name, so that the order of a table's columns does not make another version of its features.
  const measures = all.filter(isMeasure).sort((a, b) => naturalOrder(header[a]!, header[b]!));
  const unused = all.filter((column) => !measures.includes(column) && !Object.values(roles).includes(column));
  const isCovarep = ["F0", "VUV", "NAQ"].every((name) => findColumn(header, [name]) >= 0);
  const leftOut = unused.map((column) => header[column]!).filter(Boolean);
  return { ...roles, format: isCovarep ? "covarep" : "table", header, measures, leftOut };
}
