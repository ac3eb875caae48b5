import type { Collection } from "dexie";
import { bodies, type Current, type KeyPart, type RecordKind } from "../study/record-kind";
import { clipNameKind } from "../study/records/clip";
import type { Study } from "../study/records/study";
import { type Withdrawal, withdrawalKind } from "../study/records/withdrawal";
import type { Revision, RevisionFields } from "../study/revision";
import { erasedBy, isWithdrawn, markersIn } from "../study/withdrawal";
import { database, keysUnder, type RecordRow, type RevisionRow, tableFor } from "./database";

const FEW_PREFIXES = 400;

/** The records of a kind whose key starts with `prefix`, in key order. */
export async function readRecords<Body>(
  study: string,
  kind: RecordKind<Body>,
  ...prefix: KeyPart[]
): Promise<Current<Body>[]> {
  const rows = await tableFor(kind.reach)
    .where(":id")
    .between(...keysUnder(study, kind.entity(...prefix)))
    .toArray();
  return toCurrent(rows);
}

export async function readBodies<Body>(
  study: string,
  kind: RecordKind<Body>,
  ...prefix: KeyPart[]
): Promise<Body[]> {
  return bodies(await readRecords(study, kind, ...prefix));
}

export async function readRecord<Body>(
  study: string,
  kind: RecordKind<Body>,
  ...key: KeyPart[]
): Promise<Current<Body> | null> {
  const row = await tableFor(kind.reach).get([study, kind.entity(...key)]);
  return toCurrent<Body>(row ? [row] : [])[0] ?? null;
}

export async function readStudies(): Promise<Study[]> {
  return bodies(toCurrent(await database.current.where("isStudy").equals(1).toArray()));
}

/** Every revision of the entities that start with `prefix`, grouped by entity. An empty prefix reads the study. */
export async function readRevisions(study: string, prefix = ""): Promise<Revision[]> {
  return (await revisionsUnder(study, prefix).toArray()).map(toRevision);
}

/** Every revision that these markers erase. It reads the whole study. */
export async function readErased(study: string, markers: readonly Withdrawal[]): Promise<Revision[]> {
  return markers.length === 0 ? [] : (await readRevisions(study)).filter(erasedBy(markers));
}

export async function readMarkers(study: string): Promise<Withdrawal[]> {
  return markersIn(await readRevisions(study, withdrawalKind.entity()));
}

/** The rows that may leave this device. A withdrawn participant's are here until its user agrees to erase them. */
export async function withoutErased(study: string, rows: RevisionRow[]): Promise<RevisionRow[]> {
  const markers = await readMarkers(study);
  const isErased = erasedBy(markers);
  return markers.length === 0 ? rows : rows.filter((row) => !isErased(toRevision(row)));
}

/** The private table as changed since a time, without what concerns withdrawn participants. */
export async function readPrivateChanges(
  study: string,
  sinceMs = 0,
): Promise<{ kind: string; version: number; body: unknown }[]> {
  const withdrawals = await readMarkers(study);
  const withdrawn = new Set(withdrawals.map(({ participant }) => participant));
  const theirClips = new Set(
    withdrawals.flatMap(({ clips }) => clips.map((clip) => clipNameKind.entity(clip))),
  );
  const rows = await database.private
    .where(":id")
    .between(...keysUnder(study, ""))
    .toArray();
  return rows
    .filter(
      (row) =>
        row.body !== null && row.at >= sinceMs && !isWithdrawn(row, withdrawn) && !theirClips.has(row.entity),
    )
    .map(({ entity, version, body }) => ({ kind: entity.slice(0, entity.indexOf("/")), version, body }));
}

/** The ids of the participants who have withdrawn. */
export async function readWithdrawn(study: string): Promise<Set<string>> {
  return new Set((await readBodies(study, withdrawalKind)).map(({ participant }) => participant));
}

/**
 * The serialised revisions of a study: all of them, or the whole histories of the entities under some prefixes. Those
 * of withdrawn participants are never among them.
 */
export async function readLines(study: string, prefixes?: readonly string[]): Promise<string[]> {
  // Every bundle carries the withdrawals, so that they reach whoever it does.
  const wanted = new Set(prefixes ? [...prefixes, withdrawalKind.entity()] : [""]);
  const kinds = new Set([...wanted].map((prefix) => prefix.slice(0, prefix.indexOf("/") + 1)));
  // A few prefixes, such as one lesson's, are each looked up. For many, one read of their kinds is quicker.
  const ranges =
    wanted.size <= FEW_PREFIXES ? [...wanted].filter((each) => !isUnderAnother(each, wanted)) : [...kinds];
  const rows = await database.transaction("r", database.revisions, () =>
    Promise.all(ranges.map((prefix) => revisionsUnder(study, prefix).toArray())),
  );
  const isWanted = (entity: string): boolean =>
    [...entity.matchAll(/\//g)].some((slash) => wanted.has(entity.slice(0, slash.index + 1)));
  const chosen = rows.flat().filter((row) => !prefixes || isWanted(row.entity));
  return (await withoutErased(study, chosen)).map(({ line }) => line);
}

function isUnderAnother(prefix: string, all: ReadonlySet<string>): boolean {
  return [...all].some((other) => other !== prefix && prefix.startsWith(other));
}

export function countRevisions(study: string): Promise<number> {
  return revisionsUnder(study, "").count();
}

export function revisionsUnder(
  study: string,
  prefix: string,
): Collection<RevisionRow, [string, string, string]> {
  return database.revisions.where(":id").between(...keysUnder(study, prefix));
}

function toRevision({ id, line }: RevisionRow): Revision {
  return { ...(JSON.parse(line) as RevisionFields), id, line };
}

function toCurrent<Body>(rows: RecordRow[]): Current<Body>[] {
  return rows
    .filter((row) => row.body !== null)
    .map(({ body, author, at, conflictIn }) => ({
      body: body as Body,
      author,
      at,
      conflict: Boolean(conflictIn),
    }));
}
