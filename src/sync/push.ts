import { sum } from "d3-array";
import type { RevisionRow } from "../store/database";
import { listOutbox, type Parcel, readParcels, removeParcels } from "../store/outbox";
import { withoutErased } from "../store/reads";
import { write } from "../store/transaction";
import { raiseCounter, saveCheckpoint } from "./checkpoint";
import { type Couch, hasStatus } from "./couch";

const REVISIONS_PER_ROUND = 1000;
/** Under the 1 MB that a proxy commonly allows, once it is escaped. */
const CHARACTERS_PER_REQUEST = 600_000;
const SECOND_VERSION = `2-${"0".repeat(32)}`;

/** Why the server would not take a revision. */
export interface Refusal {
  id: string;
  reason: string;
}

/** By name, the parcels that hold a refused revision. They stay in the outbox, and are passed over. */
export type HeldBack = Map<string, Refusal[]>;

/** Sends the outbox. A parcel leaves it only when the server holds all of it. True if anything was offered. */
export async function push(
  couch: Couch,
  study: string,
  heldBack: HeldBack,
  onProgress: (done: number, total: number) => void,
): Promise<boolean> {
  const waiting = (await listOutbox(study)).filter(({ name }) => !heldBack.has(name));
  const total = sum(waiting, ({ size }) => size);
  let done = 0;
  for (const parcels of inGroups(waiting, ({ size }) => size, REVISIONS_PER_ROUND)) {
    onProgress(done, total);
    // Only revisions ever leave. Names, logins, file names and video are not revisions.
    const refusals = await send(couch, await withoutErased(study, await readParcels(study, parcels)));
    const sent: Parcel[] = [];
    for (const parcel of parcels) {
      const ids = new Set(
        refusals.length > 0 ? (await readParcels(study, [parcel])).map(({ id }) => id) : [],
      );
      const own = refusals.filter(({ id }) => ids.has(id));
      if (own.length > 0) heldBack.set(parcel.name, own);
      else sent.push(parcel);
    }
    const checkpoint = await raiseCounter(couch, study);
    await write(async () => {
      await removeParcels(study, sent);
      await saveCheckpoint(study, checkpoint);
    });
    done += sum(parcels, ({ size }) => size);
  }
  return waiting.length > 0;
}

async function send(couch: Couch, revisions: readonly RevisionRow[]): Promise<Refusal[]> {
  // Asked about a second version, which no revision has, CouchDB names the first if it holds it. That is several times
  // as quick as `_all_docs`, and a revision that is sent again for want of an answer does no harm.
  const answers = await couch.request<Record<string, { possible_ancestors?: string[] }>>(
    "POST",
    "_revs_diff",
    Object.fromEntries(revisions.map(({ id }) => [id, [SECOND_VERSION]])),
  );
  const missing = revisions.filter(({ id }) => !answers[id]?.possible_ancestors?.length);
  const refusals: Refusal[] = [];
  for (const batch of inGroups(missing, ({ line }) => line.length, CHARACTERS_PER_REQUEST)) {
    refusals.push(...(await upload(couch, batch)));
  }
  return refusals;
}

async function upload(couch: Couch, revisions: readonly RevisionRow[]): Promise<Refusal[]> {
  let results: { id: string; error?: string; reason?: string }[];
  try {
    results = await couch.request("POST", "_bulk_docs", {
      docs: revisions.map(({ id, line }) => ({ _id: id, line })),
    });
  } catch (error) {
    if (!hasStatus(error, 413)) throw error;
    if (revisions.length === 1) {
      return revisions.map(({ id }) => ({ id, reason: "A record is larger than the server accepts." }));
    }
    const half = revisions.length >> 1;
    return [
      ...(await upload(couch, revisions.slice(0, half))),
      ...(await upload(couch, revisions.slice(half))),
    ];
  }
  // A conflict means that another device has just sent the same revision.
  const failed = results.filter(({ error }) => error && error !== "conflict");
  const fault = failed.find(({ error }) => error !== "forbidden");
  if (fault) throw new Error(`The server could not store a record (${fault.reason ?? fault.error}).`);
  return failed.map(({ id, reason = "" }) => ({ id, reason }));
}

/** Runs of items whose sizes add up to `limit` at most. An item that is larger goes alone. */
function* inGroups<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  limit: number,
): Generator<Item[]> {
  let group: Item[] = [];
  let size = 0;
  for (const item of items) {
    if (group.length > 0 && size + sizeOf(item) > limit) {
      yield group;
      [group, size] = [[], 0];
    }
    group.push(item);
    size += sizeOf(item);
  }
  if (group.length > 0) yield group;
}
