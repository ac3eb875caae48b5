import { STAND_IN_DEVICE } from "./heads";
import { makeRevision, type Revision } from "./revision";

export function isWithdrawn(
  { participant }: Pick<Revision, "participant">,
  withdrawn: ReadonlySet<string>,
): boolean {
  return participant !== null && withdrawn.has(participant);
}

/**
 * One entity's history without its withdrawn participants. Where a record has moved between two children ("right code,
 * wrong student"), simply dropping one child's revisions would bring back the mistake that they corrected. So there
 * each leaves an empty stand-in, which is the same on every device.
 */
export function withoutWithdrawn(history: readonly Revision[], withdrawn: ReadonlySet<string>): Revision[] {
  const kept = history.filter((revision) => !isWithdrawn(revision, withdrawn));
  if (kept.length === 0 || kept.length === history.length) return kept;
  const standIns = history.filter((revision) => isWithdrawn(revision, withdrawn)).map(standInFor);
  return [...new Map([...kept, ...standIns].map((revision) => [revision.id, revision])).values()];
}

function standInFor({ id, study, entity, kind, version, parents }: Revision): Revision {
  const blank = { participant: null, author: null, device: STAND_IN_DEVICE, at: 0, body: null };
  return makeRevision({ study, entity, kind, version, parents: [id, ...parents], ...blank });
}
