import { readBodies } from "../../store/reads";
import type { Change, KeyPart, RecordKind } from "../../study/record-kind";
import { detectorKind } from "../../study/records/detector";
import { featureRowsKind, featureTableKind } from "../../study/records/feature-table";
import { postureRecordingKind, postureStreamKind } from "../../study/records/posture";
import { logEventsKind, logSourceKind } from "../../study/records/software-log";

/** The kinds of record that make up each thing that a user can remove. */
const REMOVABLE = {
  log: [removing(logSourceKind), removing(logEventsKind)],
  posture: [removing(postureRecordingKind), removing(postureStreamKind)],
  table: [removing(featureTableKind), removing(featureRowsKind)],
  detector: [removing(detectorKind)],
};

export type Removable = keyof typeof REMOVABLE;

export async function removals(study: string, what: Removable, key: KeyPart[] = []): Promise<Change[]> {
  return (await Promise.all(REMOVABLE[what].map((read) => read(study, key)))).flat();
}

function removing<Body>(kind: RecordKind<Body>): (study: string, key: KeyPart[]) => Promise<Change[]> {
  return async (study, key) => (await readBodies(study, kind, ...key)).map((body) => kind.remove(body));
}
