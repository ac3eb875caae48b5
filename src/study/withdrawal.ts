import { headsOf, STAND_IN_DEVICE } from "./heads";
import { type Withdrawal, withdrawalKind } from "./records/withdrawal";
import { makeRevision, type Revision } from "./revision";

export type RevisionTest = (revision: Pick<Revision, "id" | "participant">) => boolean;

export function isWithdrawn(
  { participant }: Pick<Revision, "participant">,
  withdrawn: ReadonlySet<string>,
): boolean {
  return participant !== null && withdrawn.has(participant);
}

/** Every version of every marker among these revisions. Two leads may each have made one for the same participant. */
export function markersIn(revisions: readonly Revision[]): Withdrawal[] {
  return revisions.flatMap(({ kind, body }) =>
    kind === withdrawalKind.name && body ? (body as Withdrawal) : [],
  );
}

/** Only what a marker names is erased. Only a lead can send one, so no other member can have history destroyed. */
export function erasedBy(markers: readonly Withdrawal[]): RevisionTest {
  const participants = new Set(markers.map(({ participant }) => participant));
  const listed = new Set(markers.flatMap(({ revisions = [] }) => revisions));
  return (revision) => isWithdrawn(revision, participants) || listed.has(revision.id);
}

/**
 * One entity's heads as if nothing were hidden. The stand-in for a revision that is already erased is no head, but it
 * still replaces what that revision replaced.
 */
export function realHeads(history: readonly Revision[]): Revision[] {
  const held = new Set<string | undefined>(history.map(({ id }) => id));
  const isReal = ({ device }: Revision): boolean => device !== STAND_IN_DEVICE;
  return headsOf(history.filter((each) => isReal(each) || !held.has(each.parents[0]))).filter(isReal);
}

/** Where one entity is now this participant's alone, its earlier revisions under other children. */
export function misfiledIn(history: readonly Revision[], participant: string): Revision[] {
  const real = history.filter(({ device }) => device !== STAND_IN_DEVICE);
  const owners = new Set(
    headsOf(history)
      .filter((head) => real.includes(head))
      .map((head) => head.participant),
  );
  if (owners.size !== 1 || !owners.has(participant)) return [];
  return real.filter((revision) => revision.participant !== null && revision.participant !== participant);
}

/**
 * One entity's history without what is erased. Where a record has moved between two children ("right code,
 * wrong student"), simply dropping one child's revisions would bring back the mistake that they corrected. So there
 * each leaves an empty stand-in, which is the same on every device.
 */
export function withoutWithdrawn(history: readonly Revision[], isErased: RevisionTest): Revision[] {
  const kept = history.filter((revision) => !isErased(revision));
  if (kept.length === 0 || kept.length === history.length) return kept;
  const standIns = history.filter(isErased).map(standInFor);
  return [...new Map([...kept, ...standIns].map((revision) => [revision.id, revision])).values()];
}

function standInFor({ id, study, entity, kind, version, parents }: Revision): Revision {
  const blank = { participant: null, author: null, device: STAND_IN_DEVICE, at: 0, body: null };
  return makeRevision({ study, entity, kind, version, parents: [id, ...parents], ...blank });
}
