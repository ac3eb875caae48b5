import { difference, group } from "d3-array";
import { dequal } from "dequal/lite";
import { resolve } from "../study/heads";
import { studyKind } from "../study/records/study";
import type { Revision } from "../study/revision";
import { erasedBy, markersIn, withoutWithdrawn } from "../study/withdrawal";
import { lookUpCurrent } from "./current-lookup";
import { currentRow, revisionRow } from "./current-row";
import { database, type RecordRow } from "./database";
import { addToOutbox, isSynced } from "./outbox";
import { readErased, readMarkers, readRevisions } from "./reads";
import { write } from "./transaction";

export interface MergeResult {
  study: string;
  /** Revisions that this device did not have. */
  added: number;
  /** Entities of the study that are in conflict now. */
  conflicts: number;
}

/** What a merge changes. */
export interface MergeEffect {
  /** By kind, how many entities are new and how many get another value. */
  kinds: Map<string, { added: number; changed: number }>;
  added: number;
  newConflicts: number;
  /** Participants whose withdrawal is news here. */
  withdrawals: string[];
  /** Revisions that are turned away because their participant has withdrawn. */
  blocked: number;
}

const ENTITIES_PER_BATCH = 1000;

/** Adds checked revisions of one study by set union, all or none. Order and repeats make no difference. */
export function merge(
  study: string,
  revisions: readonly Revision[],
  onProgress?: (share: number) => void,
  source: "server" | "elsewhere" = "elsewhere",
): Promise<MergeResult> {
  return write(async () => {
    const stored: Revision[][] = [];
    const store: typeof storeBatch = (batch, rows) => {
      stored.push(batch);
      return storeBatch(batch, rows);
    };
    const { added } = await unite(study, revisions, store, onProgress);
    if (await isSynced(study)) {
      // Even a merge from the server can make revisions that it lacks: the stand-ins of a withdrawal.
      const onServer = new Set(source === "server" ? revisions.map(({ id }) => id) : []);
      await addToOutbox(
        study,
        stored.flat().filter(({ id }) => !onServer.has(id)),
      );
    }
    return { study, added, conflicts: await database.current.where("conflictIn").equals(study).count() };
  });
}

/** What `merge` would change. Nothing is stored. */
export function previewMerge(
  study: string,
  revisions: readonly Revision[],
  onProgress?: (share: number) => void,
): Promise<MergeEffect> {
  return database.transaction(
    "r",
    database.tables,
    async () => await unite(study, revisions, null, onProgress),
  );
}

async function storeBatch(added: Revision[], rows: RecordRow[]): Promise<void> {
  await Promise.all([database.revisions.bulkPut(added.map(revisionRow)), database.current.bulkPut(rows)]);
}

async function unite(
  study: string,
  revisions: readonly Revision[],
  store: typeof storeBatch | null,
  onProgress?: (share: number) => void,
): Promise<MergeEffect> {
  const incoming: Map<string, Revision[]> = group(revisions, (revision) => revision.entity);
  if (!incoming.has(studyKind.entity()) && !(await database.current.get([study, studyKind.entity()]))) {
    throw new Error("It belongs to a study that is not on this device. Import the study first.");
  }
  const before = await readMarkers(study);
  const fresh = markersIn(revisions).filter((marker) => !before.some((known) => dequal(known, marker)));
  const isErased = erasedBy([...before, ...fresh]);
  const withdrawals = [
    ...difference(
      fresh.map(({ participant }) => participant),
      before.map(({ participant }) => participant),
    ),
  ];
  // What this device holds of them is hidden by working out its value again.
  const toHide = new Set((await readErased(study, fresh)).map(({ entity }) => entity));
  for (const entity of toHide) if (!incoming.has(entity)) incoming.set(entity, []);

  const blocked = revisions.filter(isErased).length;
  const effect: MergeEffect = { kinds: new Map(), added: 0, newConflicts: 0, withdrawals, blocked };
  const entities = [...incoming];
  for (let start = 0; start < entities.length; start += ENTITIES_PER_BATCH) {
    const batch = entities.slice(start, start + ENTITIES_PER_BATCH);
    const current = await lookUpCurrent(
      study,
      batch.map(([entity]) => entity),
    );
    const outcomes = await Promise.all(
      batch.map(async ([entity, arriving]) => {
        const old = current.get(entity);
        if (old && !toHide.has(entity) && arriving.every(({ id }) => old.heads.includes(id))) return [];
        const stored = old ? await readRevisions(study, entity) : [];
        const known = new Set(stored.map(({ id }) => id));
        const history = withoutWithdrawn(
          [...new Map([...stored, ...arriving].map((each) => [each.id, each])).values()],
          isErased,
        );
        const added = history.filter(({ id }) => !known.has(id));
        if (history.length === 0) return old && toHide.has(entity) ? { added, row: hidden(old) } : [];
        if (added.length === 0 && !toHide.has(entity)) return [];
        const row = currentRow(resolve(history));
        count(effect, added, old, row);
        return { added, row };
      }),
    );
    await store?.(
      outcomes.flat().flatMap(({ added }) => added),
      outcomes.flat().map(({ row }) => row),
    );
    onProgress?.((start + batch.length) / entities.length);
  }
  return effect;
}

function hidden({ conflictIn: _conflict, ...row }: RecordRow): RecordRow {
  return { ...row, body: null, heads: [] };
}

function count(effect: MergeEffect, added: Revision[], old: RecordRow | undefined, row: RecordRow): void {
  effect.added += added.length;
  if (row.conflictIn && !old?.conflictIn) effect.newConflicts += 1;
  const kind = added[0]?.kind;
  if (!kind || dequal(row.body, old?.body ?? null)) return;
  const counts = effect.kinds.get(kind) ?? { added: 0, changed: 0 };
  counts[old ? "changed" : "added"] += 1;
  effect.kinds.set(kind, counts);
}
