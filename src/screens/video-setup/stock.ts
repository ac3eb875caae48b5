import { studyQuery, type StoreQuery } from "../../store/queries";
import { readBodies } from "../../store/reads";
import { knownCodes } from "../../study/child-codes";
import { clipKind, clipNameKind } from "../../study/records/clip";
import { goldAnswerKind } from "../../study/records/gold";
import { hearingKind } from "../../study/records/hearing";
import { identityKind } from "../../study/records/identity";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import { PASSES } from "../../study/video/blinding";
import type { NamedClip, TrialStock } from "../../study/video/trial-rows";

export async function readNamedClips(study: string): Promise<NamedClip[]> {
  const [clips, names] = await Promise.all([readBodies(study, clipKind), readBodies(study, clipNameKind)]);
  const nameOf = new Map(names.map(({ fingerprint, fileName }) => [fingerprint, fileName]));
  return clips.map((clip) => ({ ...clip, fileName: nameOf.get(clip.fingerprint) ?? "" }));
}

export async function readStock(study: string): Promise<TrialStock> {
  const [clips, participants, identities, trials, looks, hearings, labels, answers] = await Promise.all([
    readBodies(study, clipKind),
    readBodies(study, participantKind),
    readBodies(study, identityKind),
    readBodies(study, trialKind),
    readBodies(study, lookKind),
    readBodies(study, hearingKind),
    readBodies(study, labelKind),
    readBodies(study, goldAnswerKind),
  ]);
  const begun = new Set([...labels, ...answers].map(({ trial }) => trial));
  // Whoever has heard a trial in its unmuted pass is not blind to a new cut of it either.
  const heard = hearings.map((hearing) => ({ ...hearing, unblinded: [...PASSES] }));
  return { clips, participants, identities, trials, looks: [...looks, ...heard], begun };
}

/** From each code or known name, as a natural key, to the participant's code. */
export function codesQuery(study: string): StoreQuery<Map<string, string>> {
  return studyQuery(study, ["known-codes"], [participantKind, identityKind], async () =>
    knownCodes(await readBodies(study, participantKind), await readBodies(study, identityKind)),
  );
}
