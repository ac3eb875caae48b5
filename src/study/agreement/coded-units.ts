/** A cue, a label or a dimension, as every coder rated it. */
export interface CodedVariable {
  name: string;
  /** A cue's categories are present and absent, in that order. */
  scale: "cue" | "nominal" | "ordinal";
  categories: string[];
  /** Another reading of the variable before it, shown for comparison only. */
  isAlternative: boolean;
  /** A row for each unit and a column for each coder: a position in `categories`, or null for missing. */
  rows: (number | null)[][];
}

/** One code's events in one recording. `spans` has each coder's, or null where they did not code it. */
export interface CodedRecording {
  participant: string;
  lengthMs: number;
  spans: ({ onsetMs: number; offsetMs: number }[] | null)[];
}

export interface TimedCode {
  name: string;
  recordings: CodedRecording[];
}

/** Why a finished label or a coded observation stays out of reliability. */
export type Exclusion =
  | "no-consent"
  | "conflict"
  | "excluded"
  | "repeated"
  | "practice"
  | "qualification"
  | "assisted"
  | "unblinded";

/** The independent codes of a study, lined up for comparison. */
export interface CodedUnits<Unit> {
  /** Their ids, in the order of the columns. */
  coders: string[];
  /** Only those that two or more coders coded. */
  units: (Unit & { participant: string; atMs: number })[];
  variables: CodedVariable[];
  /** How many units have a single coder. */
  codedOnce: number;
  /** An entry for each label or observation that was left out. */
  leftOut: { reason: Exclusion; coder: string; participant: string; what: string }[];
}

/** Looks up a code's position on a scale. A code that is not on it, or none, is missing. */
export function positionIn(ids: readonly string[]): (id: string | null | undefined) => number | null {
  const positions = new Map<string | null | undefined, number>(ids.map((id, position) => [id, position]));
  return (id) => positions.get(id) ?? null;
}
