import { dequal } from "dequal/lite";
import { derivedId } from "../ids";
import type { Change } from "../record-kind";
import type { Codebook, Cue, Pass } from "../records/codebook";
import { amendmentKind, type Label, labelKind } from "../records/label";
import { codebookVersion } from "./codebook-edit";

export const PASS_NAMES: Record<Pass, string> = { muted: "Muted pass", unmuted: "Unmuted pass" };

/** Whose pass over which trial. */
export type Place = Pick<Label, "coder" | "trial" | "participant" | "pass">;

/** What one coder has on record for one trial. */
export interface TrialWork {
  labels: Record<Pass, Label | null>;
  /** The amendment to the pass in hand. */
  amendment: Label | null;
  heard: boolean;
  looked: boolean;
}

export function isFinished(label: Label | null | undefined): boolean {
  return label?.stage === "finished";
}

export function mayOpen(pass: Pass, work: TrialWork): boolean {
  return pass === "muted" || isFinished(work.labels.muted);
}

/**
 * A finished label locks once its coder could have been swayed: by the sound, or by the labels and metadata
 * that other screens would now show them. `justFinished` says that they have not left the coding screen since.
 */
export function isLocked(pass: Pass, work: TrialWork, justFinished: boolean): boolean {
  if (!isFinished(work.labels[pass])) return false;
  if (pass === "unmuted") return !justFinished;
  return work.heard || work.labels.unmuted !== null || (work.looked && !justFinished);
}

/** Changes with anything in a label that reliability reads. */
export function codesDigest({ marks, level, events }: Label): string {
  return derivedId(
    JSON.stringify([
      level,
      Object.entries(marks).sort(([a], [b]) => (a < b ? -1 : 1)),
      events.map(({ cue, onsetMs, offsetMs }) => [cue, onsetMs, offsetMs]),
    ]),
  );
}

export function cuesOf(codebook: Codebook, pass: Pass): Cue[] {
  return codebook.cues.filter((cue) => cue.pass === pass);
}

/** A finished label keeps the codebook that it was made with. Anything else follows the one in use. */
export function codebookFor(label: Label | null, codebooks: readonly Codebook[]): Codebook {
  return codebookVersion(codebooks, isFinished(label) ? label?.codebookVersion : undefined);
}

/** The label to show and go on from. */
export function workingLabel(place: Place, work: TrialWork, codebook: Codebook): Label {
  const stored = work.labels[place.pass];
  if (stored && isFinished(stored)) return work.amendment ?? stored;
  const cues = new Set(cuesOf(codebook, place.pass).map(({ id }) => id));
  return {
    ...place,
    codebookVersion: codebook.version,
    stage: "draft",
    marks: Object.fromEntries(Object.entries(stored?.marks ?? {}).filter(([cue]) => cues.has(cue))),
    level: null,
    events: stored?.events.filter(({ cue }) => cues.has(cue)) ?? [],
    transcript: stored?.transcript ?? [],
    note: stored?.note ?? "",
    flagged: stored?.flagged ?? false,
    assisted: stored?.assisted ?? false,
  };
}

/** Giving the overall label says that the coder has looked for every cue, so those left unmarked are absent. */
export function finish(label: Label, level: string, codebook: Codebook): Label {
  const absent = Object.fromEntries(cuesOf(codebook, label.pass).map(({ id }) => [id, "absent" as const]));
  return {
    ...label,
    stage: "finished",
    level,
    marks: { ...absent, ...label.marks },
    transcript: label.transcript.filter(({ text }) => text.trim() !== ""),
  };
}

/** An amendment that says the same as its label is no amendment. */
export function amend(amended: Label, work: TrialWork): Change {
  return dequal(amended, work.labels[amended.pass])
    ? amendmentKind.remove(amended)
    : amendmentKind.put(amended);
}

/** Throws where the rules forbid it. `work` must be read in the same transaction, as another tab may have moved on. */
export function relabel(label: Label, work: TrialWork, justFinished: boolean): Change {
  if (!mayOpen(label.pass, work)) throw new Error("The muted pass of this trial is not finished.");
  if (
    isLocked(label.pass, work, justFinished) ||
    (isFinished(work.labels[label.pass]) && !isFinished(label))
  ) {
    throw new Error("This pass was finished or locked in another tab.");
  }
  // Another tab may have shown them suggestions.
  return labelKind.put({ ...label, assisted: label.assisted || Boolean(work.labels[label.pass]?.assisted) });
}
