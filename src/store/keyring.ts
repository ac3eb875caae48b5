import { heldKeyKind, studyKeyKind } from "../study/records/study-key";
import { type Keyring, newKey } from "../study/study-key";
import { commit } from "./commit";
import { readBodies } from "./reads";

export async function readKeyring(study: string): Promise<Keyring> {
  return { study, keys: await readBodies(study, studyKeyKind), held: await readBodies(study, heldKeyKind) };
}

/** A roster can go on without the study's key, so a device that holds none is first given one that is its alone. */
export async function readRosterKeyring(study: string): Promise<Keyring> {
  await commit({ study, author: null }, async () =>
    (await readBodies(study, heldKeyKind)).length > 0 ? [] : [heldKeyKind.put(newKey())],
  );
  return await readKeyring(study);
}
