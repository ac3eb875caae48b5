import { studyQuery, type StoreQuery } from "../../store/queries";
import { readRecords } from "../../store/reads";
import { knownCodes } from "../../study/child-codes";
import { bodies } from "../../study/record-kind";
import { clipKind, clipNameKind } from "../../study/records/clip";
import { goldAnswerKind } from "../../study/records/gold";
import { identityKind } from "../../study/records/identity";
import { labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import { participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";
import type { NamedClip, TrialStock } from "../../study/trial-rows";

export async function readNamedClips(study: string): Promise<NamedClip[]> {
  const [clips, names] = await Promise.all([
    readRecords(study, clipKind).then(bodies),
    readRecords(study, clipNameKind).then(bodies),
  ]);
  const nameOf = new Map(names.map(({ fingerprint, fileName }) => [fingerprint, fileName]));
  return clips.map((clip) => ({ ...clip, fileName: nameOf.get(clip.fingerprint) ?? "" }));
}

export async function readStock(study: string): Promise<TrialStock> {
  const [clips, participants, identities, trials, looks, labels, answers] = await Promise.all([
    readRecords(study, clipKind).then(bodies),
    readRecords(study, participantKind).then(bodies),
    readRecords(study, identityKind).then(bodies),
    readRecords(study, trialKind).then(bodies),
    readRecords(study, lookKind).then(bodies),
    readRecords(study, labelKind).then(bodies),
    readRecords(study, goldAnswerKind).then(bodies),
  ]);
  const begun = new Set([...labels, ...answers].map(({ trial }) => trial));
  return { clips, participants, identities, trials, looks, begun };
}

/** From each code or known name, as a natural key, to the participant's code. */
export function codesQuery(study: string): StoreQuery<Map<string, string>> {
  return studyQuery(study, ["known-codes"], [participantKind, identityKind], async () =>
    knownCodes(
      bodies(await readRecords(study, participantKind)),
      bodies(await readRecords(study, identityKind)),
    ),
  );
}
