import { type StoreQuery, studyQuery } from "../../store/queries";
import { readRecord } from "../../store/reads";
import { hearingKind } from "../../study/records/hearing";
import { amendmentKind, labelKind } from "../../study/records/label";
import { lookKind } from "../../study/records/look";
import type { Place, TrialWork } from "../../study/video/two-pass";

export async function readTrialWork(study: string, { coder, trial, pass }: Place): Promise<TrialWork> {
  const [muted, unmuted, amendment, hearing, look] = await Promise.all([
    readRecord(study, labelKind, coder, trial, "muted"),
    readRecord(study, labelKind, coder, trial, "unmuted"),
    readRecord(study, amendmentKind, coder, trial, pass),
    readRecord(study, hearingKind, coder, trial),
    readRecord(study, lookKind, coder, trial),
  ]);
  return {
    labels: { muted: muted?.body ?? null, unmuted: unmuted?.body ?? null },
    amendment: amendment?.body ?? null,
    heard: hearing !== null,
    looked: look !== null,
  };
}

/** It watches this trial alone, so its cost does not depend on the size of the study. */
export function trialWorkQuery(study: string, place: Place): StoreQuery<TrialWork> {
  const { coder, trial, pass } = place;
  const watched = [labelKind, amendmentKind, hearingKind, lookKind].map((kind) => ({
    reach: kind.reach,
    entity: () => kind.entity(coder, trial),
  }));
  return studyQuery(study, ["work", coder, trial, pass], watched, () => readTrialWork(study, place));
}
