import { bodies, type Current, type KeyPart, type RecordKind } from "../study/record-kind";
import type { Study } from "../study/records/study";
import type { Revision, RevisionFields } from "../study/revision";
import { database, keysUnder, type RecordRow, tableFor } from "./database";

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
  const rows = await database.revisions
    .where(":id")
    .between(...keysUnder(study, prefix))
    .toArray();
  return rows.map(({ id, line }) => ({ ...(JSON.parse(line) as RevisionFields), id, line }));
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
