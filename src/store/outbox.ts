import { ascending, sum } from "d3-array";
import { Dexie, RangeSet, rangesOverlap } from "dexie";
import { randomId } from "../study/ids";
import { syncServerKind } from "../study/records/sync-server";
import { database, keysUnder, type RecordRow, type RevisionRow } from "./database";

// What a synced study has still to send. It lives among the local records, a row for each parcel, and is written in
// the same transaction as the revisions. A study that is not synced has none.

type RevisionKey = [entity: string, id: string];

/** Revisions that are sent together. Names sort by age. */
export interface Parcel {
  name: string;
  size: number;
}

const PREFIX = "outbox/";
const REVISIONS_PER_PARCEL = 500;
/** What other records refer to goes first, so that a device which has received only a part can make sense of it. */
const SENT_FIRST = "withdrawal study coder codebook scheme class participant seat clip trial lesson".split(
  " ",
);

export async function isSynced(study: string): Promise<boolean> {
  return Boolean((await database.local.get([study, syncServerKind.entity()]))?.body);
}

/** Inside a transaction, notes revisions as unsent. */
export async function addToOutbox(
  study: string,
  revisions: readonly Pick<RevisionRow, "entity" | "id">[],
): Promise<void> {
  const byRank: RevisionKey[][] = [...SENT_FIRST.map(() => []), []];
  for (const { entity, id } of revisions) {
    byRank.at(SENT_FIRST.indexOf(entity.slice(0, entity.indexOf("/"))))?.push([entity, id]);
  }
  // The order of a commit can be that of a class list, and the server keeps the order that it is sent.
  const keys = byRank.flatMap((ofRank) => ofRank.sort(([a], [b]) => ascending(a, b)));
  const stem = `${PREFIX}${Date.now()}-${randomId()}`;
  const rows: RecordRow[] = [];
  for (let start = 0; start < keys.length; start += REVISIONS_PER_PARCEL) {
    const body = keys.slice(start, start + REVISIONS_PER_PARCEL);
    // The size is in the name, so that counting what is unsent reads only keys.
    const entity = `${stem}-${String(start).padStart(9, "0")}/${body.length}`;
    rows.push({ study, entity, version: 1, participant: null, body, author: null, at: 0, heads: [] });
  }
  if (rows.length > 0) await database.local.bulkPut(rows);
}

export async function listOutbox(study: string): Promise<Parcel[]> {
  const keys = await database.local
    .where(":id")
    .between(...keysUnder(study, PREFIX))
    .primaryKeys();
  return keys.map(([, name]) => ({ name, size: Number(name.split("/").at(-1)) }));
}

/** For a query to watch. */
export const OUTBOX = { reach: "local", entity: () => PREFIX } as const;

/** How many revisions the server may lack. Null for a study that is not synced. */
export async function countUnsent(study: string): Promise<number | null> {
  return (await isSynced(study)) ? sum(await listOutbox(study), ({ size }) => size) : null;
}

/** The revisions in these parcels, less any that have been erased since. */
export async function readParcels(study: string, parcels: readonly Parcel[]): Promise<RevisionRow[]> {
  const rows = await database.local.bulkGet(parcels.map(({ name }) => [study, name]));
  const keys = rows.flatMap((row) => (row?.body ?? []) as RevisionKey[]);
  const revisions = await database.revisions.bulkGet(keys.map((key) => [study, ...key]));
  return revisions.filter((revision) => revision !== undefined);
}

export function removeParcels(study: string, parcels: readonly Parcel[]): Promise<void> {
  return database.local.bulkDelete(parcels.map(({ name }) => [study, name]));
}

/** Calls back when any page or worker changes the study's outbox. */
export function watchOutbox(study: string, onChange: () => void): void {
  const outbox = new RangeSet(...keysUnder(study, PREFIX));
  Dexie.on("storagemutated", (changed) => {
    const written = changed[`idb://${database.name}/${database.local.name}/`];
    if (changed.all || (written && rangesOverlap(written, outbox))) onChange();
  });
}
