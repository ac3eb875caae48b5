import type { Resolution } from "../study/heads";
import { studyKind } from "../study/records/study";
import type { Revision } from "../study/revision";
import type { RecordRow, RevisionRow } from "./database";

export function currentRow({ shown, agreeing, conflict }: Resolution): RecordRow {
  const { study, entity, version, participant, body, author, at } = shown;
  const row: RecordRow = { study, entity, version, participant, body, author, at, heads: agreeing };
  if (entity === studyKind.entity()) row.isStudy = 1;
  if (conflict) row.conflictIn = study;
  return row;
}

export function revisionRow({ study, entity, id, line }: Revision): RevisionRow {
  return { study, entity, id, line };
}
