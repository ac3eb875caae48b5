import { resolve } from "../study/heads";
import { studyKind } from "../study/records/study";
import type { Revision } from "../study/revision";
import { currentRow, revisionRow } from "./current-row";
import { database, type RecordRow } from "./database";
import { readRevisions, revisionsUnder } from "./reads";
import { write } from "./transaction";

export interface MergeResult {
  study: string;
  /** Revisions that this device did not have. */
  added: number;
  /** Entities of the study that are in conflict now. */
  conflicts: number;
}

const ENTITIES_PER_BATCH = 1000;

/** Adds checked revisions of one study by set union, all or none. Order and repeats make no difference. */
export function merge(
  study: string,
  revisions: readonly Revision[],
  onProgress?: (share: number) => void,
): Promise<MergeResult> {
  return write(async () => {
    const stored = await revisionsUnder(study, "").primaryKeys();
    const knownEntities = new Set(stored.map(([, entity]) => entity));
    const additions = groupAdditions(revisions, new Set(stored.map(([, , id]) => id)));
    if (!knownEntities.has(studyKind.entity()) && !additions.has(studyKind.entity())) {
      throw new Error("It belongs to a study that is not on this device. Import the study first.");
    }

    const groups = [...additions];
    for (let start = 0; start < groups.length; start += ENTITIES_PER_BATCH) {
      const batch = groups.slice(start, start + ENTITIES_PER_BATCH);
      const rows: RecordRow[] = await Promise.all(
        batch.map(async ([entity, added]) => {
          const history = knownEntities.has(entity) ? await readRevisions(study, entity) : [];
          return currentRow(resolve([...history, ...added]));
        }),
      );
      await Promise.all([
        database.revisions.bulkAdd(batch.flatMap(([, added]) => added.map(revisionRow))),
        database.current.bulkPut(rows),
      ]);
      onProgress?.((start + batch.length) / groups.length);
    }
    const added = groups.reduce((count, [, group]) => count + group.length, 0);
    return { study, added, conflicts: await database.current.where("conflictIn").equals(study).count() };
  });
}

function groupAdditions(revisions: readonly Revision[], known: Set<string>): Map<string, Revision[]> {
  const byEntity = new Map<string, Revision[]>();
  for (const revision of revisions) {
    if (known.has(revision.id)) continue;
    known.add(revision.id);
    const group = byEntity.get(revision.entity);
    if (group) group.push(revision);
    else byEntity.set(revision.entity, [revision]);
  }
  return byEntity;
}
