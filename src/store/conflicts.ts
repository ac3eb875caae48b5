import { headsOf, resolve } from "../study/heads";
import type { Revision } from "../study/revision";
import { type Authorship, revise } from "./commit";
import { currentRow, revisionRow } from "./current-row";
import { database } from "./database";
import { addToOutbox, isSynced } from "./outbox";
import { readRevisions } from "./reads";
import { write } from "./transaction";

/** The competing heads of each entity that is in conflict. */
export async function readConflicts(study: string): Promise<Revision[][]> {
  const keys = await database.current.where("conflictIn").equals(study).primaryKeys();
  return Promise.all(keys.map(async ([, entity]) => headsOf(await readRevisions(study, entity))));
}

/** Keeps one head's value, in a revision whose parents are all the heads that the user chose among. */
export function settle(authorship: Authorship, heads: readonly Revision[], kept: Revision): Promise<void> {
  return write(async () => {
    const revisions = await revise(authorship, [{ change: kept, parents: heads.map((head) => head.id) }]);
    await database.revisions.bulkPut(revisions.map(revisionRow));
    if (await isSynced(authorship.study)) await addToOutbox(authorship.study, revisions);
    await database.current.put(currentRow(resolve(await readRevisions(authorship.study, kept.entity))));
  });
}
