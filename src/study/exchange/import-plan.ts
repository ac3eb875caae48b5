import type { Change } from "../record-kind";
import type { AnnotationFile, Remark } from "./annotation";

export interface NamedFile {
  /** Its name, after any folders that it came in. It never enters a shared record. */
  path: string;
  file: AnnotationFile;
}

/** What importing some files would do. Nothing in it overwrites what the study holds. */
export interface ImportPlan {
  changes: Iterable<Change>;
  changeCount: number;
  /** What would be added, such as 12 of "observation". */
  adds: { what: string; count: number }[];
  /** Observations or labels that the study holds already. */
  alreadyHere: number;
  problems: (Remark & { path: string })[];
}

/** The counts of what is added, without the zeros. */
export function additions(counts: Record<string, number>): ImportPlan["adds"] {
  return Object.entries(counts).flatMap(([what, count]) => (count > 0 ? { what, count } : []));
}
