import { dequal } from "dequal/lite";
import { NO_RULING, type Ruling } from "../agreement/disputes";
import { type Item, trialItems } from "../agreement/items";
import { trialAdjudicationKind } from "../records/adjudication";
import type { Codebook } from "../records/codebook";
import { hearingKind } from "../records/hearing";
import { amendmentKind, type Label, labelKind } from "../records/label";
import { lookKind } from "../records/look";
import type { Revision } from "../revision";
import { codebookVersion } from "./codebook-edit";
import { markOf } from "./label-edits";
import { isFinished, PASS_NAMES } from "./two-pass";

/** Keyed by coder, then trial. */
export const CODER_KINDS = [labelKind, amendmentKind, hearingKind, lookKind];

export interface HistoryStep {
  at: number;
  author: string | null;
  stage: string;
  change: string;
}

/**
 * One trial's revisions in words, oldest first. Each is compared with its parent, not with the one before it in time,
 * so that a wrong clock or a second device cannot misstate a change.
 */
export function labelHistory(
  revisions: readonly Revision[],
  codebooks: readonly Codebook[],
  coderName: (id: string) => string,
): HistoryStep[] {
  const bodyOf = new Map<string | undefined, unknown>(revisions.map(({ id, body }) => [id, body]));
  const inOrder = revisions.toSorted((a, b) => a.at - b.at);
  const items = trialItems(codebooks);
  const describe = ({ kind, entity, body, parents }: Revision): [stage: string, changes: string[]] => {
    const before = bodyOf.get(parents[0]);
    if (parents.length > 1 && parents.some((parent) => !dequal(bodyOf.get(parent), before))) {
      return ["Conflict", ["Settled"]];
    }
    if (kind === lookKind.name) return ["Look", before ? [] : ["Looked at the trial before finishing it"]];
    if (kind === hearingKind.name) {
      return [PASS_NAMES.unmuted, before ? [] : ["Opened, which locked the muted pass"]];
    }
    if (kind === trialAdjudicationKind.name) {
      const [was, is] = [before ?? NO_RULING, body ?? NO_RULING] as [Ruling, Ruling];
      return ["Adjudication", rulingChanges(was, is, items, coderName)];
    }
    if (body === null) return [kind === amendmentKind.name ? "Amendment" : "Label", ["Taken back"]];
    const label = body as Label;
    const original = labelKind.entity(label.coder, label.trial, label.pass);
    const amended = entity === original ? null : inOrder.findLast((each) => each.entity === original)?.body;
    return [
      entity === original ? PASS_NAMES[label.pass] : AMENDMENT_STAGES[label.pass],
      differences(
        (before ?? amended ?? null) as Label | null,
        label,
        codebookVersion(codebooks, label.codebookVersion),
      ),
    ];
  };
  return inOrder.flatMap((revision) => {
    const [stage, changes] = describe(revision);
    const { at, author, body } = revision;
    // An import or a move writes a label in its coder's name.
    const { coder = author } = (body ?? {}) as Partial<Label>;
    const whose = coder === author || coder === null ? "" : ` of ${coderName(coder)}`;
    return changes.length > 0 ? [{ at, author, stage: stage + whose, change: changes.join("; ") }] : [];
  });
}

const AMENDMENT_STAGES = {
  muted: "Muted pass, amended after hearing the sound",
  unmuted: "Unmuted pass, amended after the trial opened",
};

function differences(before: Label | null, after: Label, codebook: Codebook): string[] {
  const finishes = isFinished(after) && !isFinished(before);
  const marks = codebook.cues.flatMap(({ id, name }) => {
    const [was, is] = [before ? markOf(before, id) : null, markOf(after, id)];
    if (was === is || (finishes && was === null && is === "absent")) return [];
    return `${name}: ${is?.replace("-", " ") ?? "not coded"}`;
  });
  const level = codebook.label.levels.find(({ id }) => id === after.level)?.name ?? after.level;
  return [
    ...marks,
    after.level !== (before?.level ?? null) && `${finishes ? "Finished as" : "Changed to"} ${level}`,
    !dequal(after.events, before?.events ?? []) && "Timing changed",
    !dequal(after.transcript, before?.transcript ?? []) && "Transcript changed",
    after.note !== (before?.note ?? "") && `Note: ${after.note || "removed"}`,
    after.flagged !== (before?.flagged ?? false) && (after.flagged ? "Flagged" : "Flag removed"),
    after.assisted && !before?.assisted && "Saw a model's suggestions",
    before !== null &&
      after.participant !== before.participant &&
      "Moved with its trial to another participant",
  ].filter((change) => change !== false);
}

function rulingChanges(
  before: Ruling,
  after: Ruling,
  items: ReadonlyMap<string, Item>,
  coderName: (id: string) => string,
): string[] {
  const [was, is] = [before, after].map(
    ({ decisions }) => new Map(decisions.map(({ item, value }) => [item, value])),
  );
  const decisions = [...items].flatMap(([item, { name, values }]) => {
    const value = is?.get(item);
    if (value === was?.get(item)) return [];
    if (value === undefined) return `${name}: reopened`;
    return `${name}: ${value === null ? "left without a final value" : (values.get(value) ?? value)}`;
  });
  const source = after.detailsFrom === null ? "the primary coder" : coderName(after.detailsFrom);
  return [
    ...decisions,
    after.detailsFrom !== before.detailsFrom && `Timed events and transcript from ${source}`,
    after.note !== before.note && `Note: ${after.note || "removed"}`,
  ].filter((change) => change !== false);
}
