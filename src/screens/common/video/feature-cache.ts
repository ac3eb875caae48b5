import { EXTRACTOR_VERSION } from "../../../features/version";
import { readBodies, readRecords } from "../../../store/reads";
import { naturalOrder } from "../../../study/natural-order";
import { bodies, type Change } from "../../../study/record-kind";
import { faceChoiceKind } from "../../../study/records/face-choice";
import {
  drawingsKind,
  extractionKind,
  extractionNewsKind,
  type ExtractionSummary,
  featureKey,
  featuresKind,
  type FeatureSource,
  footageBeforeFeedback,
} from "../../../study/records/features";
import { participantKind } from "../../../study/records/participant";
import { trialKind } from "../../../study/records/trial";
import { type CodableTrial, codableTrials } from "../../../study/video/queue";

export interface MeasurableTrial {
  trial: CodableTrial;
  /** The participant's study code. */
  code: string;
  source: FeatureSource;
  /** Null until its features are in this device's cache. */
  summary: ExtractionSummary | null;
  /** Why the last try gave none. */
  failure: string | null;
}

export const MEASURABLE_KINDS = [trialKind, participantKind, faceChoiceKind, extractionNewsKind];

/** In order of participant, then trial. */
export async function readMeasurableTrials(study: string): Promise<MeasurableTrial[]> {
  const [trials, participants, choices, extractions] = await Promise.all([
    readBodies(study, trialKind),
    readBodies(study, participantKind),
    readBodies(study, faceChoiceKind),
    readBodies(study, extractionKind, EXTRACTOR_VERSION),
  ]);
  const codes = new Map(participants.map(({ id, code }) => [id, code]));
  const faces = new Map(choices.map(({ trial, choice }) => [trial, choice]));
  const results = new Map(extractions.map((extraction) => [identify(extraction), extraction]));
  return codableTrials(trials, participants)
    .map((trial) => {
      const { participant } = trial;
      const source = {
        extractor: EXTRACTOR_VERSION,
        footage: footageBeforeFeedback(trial.footage, trial.feedbackMs),
        participant,
        face: faces.get(trial.id) ?? null,
      };
      const { summary = null, failure = null } = results.get(identify(source)) ?? {};
      return {
        trial,
        code: codes.get(participant)!,
        source,
        summary,
        failure,
      };
    })
    .sort((a, b) => naturalOrder(a.code, b.code) || naturalOrder(a.trial.name, b.trial.name));
}

/** Removes the cached features that no trial needs now: of another version, stretch or face, or of a child who has left. */
export async function staleFeatures(study: string): Promise<Change[]> {
  const [trials, cached] = await Promise.all([
    readMeasurableTrials(study),
    readRecords(study, extractionKind),
  ]);
  const needed = new Set(trials.map(({ source }) => identify(source)));
  return bodies(cached)
    .filter((extraction) => !needed.has(identify(extraction)))
    .flatMap((extraction) => [
      extractionKind.remove(extraction),
      featuresKind.remove({ ...extraction, sequences: {} }),
      drawingsKind.remove({ ...extraction, drawings: [] }),
    ]);
}

function identify(source: FeatureSource): string {
  return featureKey(source).join("/");
}
