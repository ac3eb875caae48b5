import { dequal } from "dequal/lite";
import { markOf } from "./label-edits";
import type { Codebook } from "./records/codebook";
import { hearingKind } from "./records/hearing";
import { amendmentKind, type Label, labelKind } from "./records/label";
import { lookKind } from "./records/look";
import type { Revision } from "./revision";
import { isFinished, PASS_NAMES } from "./two-pass";

export const HISTORY_KINDS = [labelKind, amendmentKind, hearingKind, lookKind];

export interface HistoryStep {
  at: number;
  stage: string;
  change: string;
}

/** One coder's revisions of one trial in words, oldest first. */
export function labelHistory(revisions: readonly Revision[], codebooks: readonly Codebook[]): HistoryStep[] {
  const latest = new Map<string, Label>();
  const steps: HistoryStep[] = [];
  for (const { kind, entity, body, at } of revisions.toSorted((a, b) => a.at - b.at)) {
    if (kind === hearingKind.name) {
      steps.push({ at, stage: PASS_NAMES.unmuted, change: "Opened, which locked the muted pass" });
    } else if (kind === lookKind.name) {
      steps.push({ at, stage: "Look", change: "Looked at the trial before finishing it" });
    } else if (body === null) {
      steps.push({ at, stage: kind === amendmentKind.name ? "Amendment" : "Label", change: "Taken back" });
      latest.delete(entity);
    } else {
      const label = body as Label;
      const before = latest.get(entity) ?? latest.get(labelKind.entity(label.coder, label.trial, label.pass));
      const codebook = codebooks.find(({ version }) => version === label.codebookVersion);
      const stage = kind === labelKind.name ? PASS_NAMES[label.pass] : AMENDMENT_STAGES[label.pass];
      steps.push({ at, stage, change: differences(before, label, codebook).join("; ") });
      latest.set(entity, label);
    }
  }
  return steps;
}

const AMENDMENT_STAGES = {
  muted: "Muted pass, amended after hearing the sound",
  unmuted: "Unmuted pass, amended after the trial opened",
};

function differences(before: Label | undefined, after: Label, codebook: Codebook | undefined): string[] {
  const finishes = isFinished(after) && !isFinished(before);
  const marks = (codebook?.cues ?? []).flatMap(({ id, name }) => {
    const [was, is] = [before ? markOf(before, id) : null, markOf(after, id)];
    if (was === is || (finishes && was === null && is === "absent")) return [];
    return `${name}: ${is?.replace("-", " ") ?? "not coded"}`;
  });
  const level = codebook?.label.levels.find(({ id }) => id === after.level)?.name ?? after.level;
  return [
    ...marks,
    after.level !== (before?.level ?? null) && `${finishes ? "Finished as" : "Changed to"} ${level}`,
    !dequal(after.events, before?.events ?? []) && "Timing changed",
    !dequal(after.transcript, before?.transcript ?? []) && "Transcript changed",
    after.note !== (before?.note ?? "") && `Note: ${after.note || "removed"}`,
    after.flagged !== (before?.flagged ?? false) && (after.flagged ? "Flagged" : "Flag removed"),
  ].filter((change) => change !== false);
}
