/** One thing that someone coded, in the words of the file that holds it. What the file does not say is empty. */
export interface Annotation {
  /** The recording, trial or lesson. */
  source: string;
  participant: string;
  coder: string;
  /** The tier, column or cue. */
  dimension: string;
  code: string;
  /** Null where the code has no time. A point in time has an equal onset and offset. */
  onsetMs: number | null;
  offsetMs: number | null;
  note: string;
  /** Where it stands in the file, or 0 in a format without lines. Annotations of one line were made together. */
  line: number;
}

/** What a file says about one of its sources. */
export interface SourceFacts {
  /** When a lesson began, and the offset of the clock that it was timed by. */
  start?: { wallMs: number; utcOffsetMinutes: number };
  className?: string;
  /** The name of the video file. */
  media?: string;
  durationMs?: number;
}

export interface Remark {
  /** The line, or 0 in a format without lines. */
  line: number;
  text: string;
}

export interface AnnotationFile {
  /** For people, such as "ELAN". */
  format: string;
  annotations: Annotation[];
  sources: Map<string, SourceFacts>;
  /** Each row that could not be used, and why. */
  problems: Remark[];
  /** Each thing that was read in a way that its owner should know about. */
  warnings: Remark[];
}

/** The dimension under which a row that holds no codes says why, such as "skipped". */
export const OUTCOME = "outcome";
export const TRANSCRIPT = "transcript";

export function newAnnotationFile(format: string): AnnotationFile {
  return { format, annotations: [], sources: new Map(), problems: [], warnings: [] };
}

export function annotation(known: Partial<Annotation>): Annotation {
  const { source = "", participant = "", coder = "", dimension = "", code = "", note = "", line = 0 } = known;
  const { onsetMs = null, offsetMs = onsetMs } = known;
  return { source, participant, coder, dimension, code, onsetMs, offsetMs, note, line };
}

export function describeRemark({ line, text }: Remark): string {
  return line > 0 ? `Line ${line}: ${text}` : text;
}
