import { heldKeyKind, studyKeyKind } from "../study/records/study-key";
import { type Keyring, newKey } from "../study/study-key";
import { commit } from "./commit";
import { readBodies, readRecord } from "./reads";

/** A device with no key at all is first given one of its own, so that a preview's codes are the ones that get stored. */
export async function openKeyring(study: string): Promise<Keyring> {
  const [first, ...rest] = await readBodies(study, heldKeyKind);
  if (first)
    return { study, check: (await readRecord(study, studyKeyKind))?.body.check, held: [first, ...rest] };
  await commit({ study, author: null }, async () =>
    (await readBodies(study, heldKeyKind)).length > 0 ? [] : [heldKeyKind.put(newKey())],
  );
  return await openKeyring(study);
}
