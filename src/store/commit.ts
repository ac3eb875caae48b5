import { dequal } from "dequal/lite";
import { resolve } from "../study/heads";
import { randomId } from "../study/ids";
import type { Change } from "../study/record-kind";
import { makeRevision, type Revision } from "../study/revision";
import { isWithdrawn } from "../study/withdrawal";
import { lookUpCurrent } from "./current-lookup";
import { currentRow, revisionRow } from "./current-row";
import { database, type RecordRow } from "./database";
import { addToOutbox, isSynced } from "./outbox";
import { readRevisions, readWithdrawn } from "./reads";
import { write } from "./transaction";

const CHANGES_PER_BATCH = 2000;

export interface Authorship {
  study: string;
  /** The coder's id. */
  author: string | null;
}

/** A list, or a function that makes one from reads inside the transaction. It may await nothing but reads. */
export type Changes = readonly Change[] | (() => Promise<readonly Change[]>);

/**
 * Stores all of the changes or none, and resolves once they are on disk. A change that alters nothing adds no
 * revision, so repeating a commit is safe. Of several changes to one entity, the last counts. A change that concerns
 * a withdrawn participant is dropped.
 */
export function commit(authorship: Authorship, changes: Changes): Promise<void> {
  return write(async () => apply(authorship, typeof changes === "function" ? await changes() : changes));
}

/** Like `commit`, for more changes than fit in memory at once. `plan` runs inside the transaction. */
export function commitMany(
  authorship: Authorship,
  plan: () => Promise<{ changes: Iterable<Change>; changeCount: number }>,
  onProgress: (share: number) => void,
): Promise<void> {
  return write(async () => {
    const { changes, changeCount } = await plan();
    let batch: Change[] = [];
    let done = 0;
    for (const change of changes) {
      if (batch.push(change) < CHANGES_PER_BATCH) continue;
      await apply(authorship, batch);
      onProgress((done += batch.length) / changeCount);
      batch = [];
    }
    await apply(authorship, batch);
  });
}

async function apply(authorship: Authorship, changes: readonly Change[]): Promise<void> {
  const last = [...new Map(changes.map((change) => [change.entity, change])).values()];
  const shared = last.filter((change) => change.reach === "shared");
  const [withdrawn, current, sends] = await Promise.all([
    readWithdrawn(authorship.study),
    lookUpCurrent(
      authorship.study,
      shared.map((change) => change.entity),
    ),
    isSynced(authorship.study),
  ]);
  const isAllowed = (change: Change): boolean => !isWithdrawn(change, withdrawn);
  const reaching = (reach: Change["reach"]): Change[] =>
    last.filter((change) => change.reach === reach && isAllowed(change));
  const edits = shared
    .map((change) => {
      const row = current.get(change.entity);
      return { change, row, parents: row?.heads ?? [] };
    })
    .filter(({ change, row }) => isAllowed(change) && alters(change, row));
  await Promise.all([
    addRevisions(authorship, edits, sends),
    overwrite(authorship, "private", reaching("private")),
    overwrite(authorship, "local", reaching("local")),
  ]);
}

function alters({ body, version }: Change, row: RecordRow | undefined): boolean {
  return !dequal(body, row?.body ?? null) || (body !== null && version > (row?.version ?? 0));
}

/** Inside a transaction, a revision made here and now. */
export async function revise(
  authorship: Authorship,
  edits: readonly { change: Omit<Change, "reach">; parents: string[] }[],
): Promise<Revision[]> {
  const device = await deviceId();
  const at = Date.now();
  return edits.map(({ change, parents }) => makeRevision({ ...change, ...authorship, parents, device, at }));
}

async function addRevisions(
  authorship: Authorship,
  edits: { change: Change; row: RecordRow | undefined; parents: string[] }[],
  sends: boolean,
): Promise<void> {
  if (edits.length === 0) return;
  const { study } = authorship;
  const revisions = await revise(authorship, edits);
  const rows = [];
  for (const [index, revision] of revisions.entries()) {
    // Only an entity in conflict has heads that the new revision leaves standing.
    const history = edits[index]?.row?.conflictIn ? await readRevisions(study, revision.entity) : [];
    rows.push(currentRow(resolve([...history, revision])));
  }
  await Promise.all([
    database.revisions.bulkPut(revisions.map(revisionRow)),
    database.current.bulkPut(rows),
    sends ? addToOutbox(study, revisions) : undefined,
  ]);
}

async function overwrite(
  { study, author }: Authorship,
  table: "private" | "local",
  changes: Change[],
): Promise<void> {
  if (changes.length === 0) return;
  const at = Date.now();
  await database[table].bulkPut(
    changes.map(({ entity, version, participant, body }) => {
      return { study, entity, version, participant, body, author, at, heads: [] };
    }),
  );
}

let knownDevice: string | undefined;

async function deviceId(): Promise<string> {
  // Remembered only once it is read back, because the transaction that adds it may yet fail.
  knownDevice ??= (await database.device.toCollection().first())?.id;
  return knownDevice ?? database.device.add({ id: randomId() });
}
