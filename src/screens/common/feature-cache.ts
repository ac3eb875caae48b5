import { EXTRACTOR_VERSION } from "../../features/version";
import { readRecords } from "../../store/reads";
import { naturalOrder } from "../../study/natural-order";
import { type CodableTrial, codableTrials } from "../../study/queue";
import { bodies, type Change } from "../../study/record-kind";
import {
  extractionKind,
  type ExtractionSummary,
  featureKey,
  featuresKind,
  type FeatureSource,
  footageBeforeFeedback,
} from "../../study/records/features";
import { participantKind } from "../../study/records/participant";
import { trialKind } from "../../study/records/trial";

export interface MeasurableTrial {
  trial: CodableTrial;
  /** The participant's study code. */
  code: string;
  source: FeatureSource;
  /** Null until its features are in this device's cache. */
  summary: ExtractionSummary | null;
}

export const MEASURABLE_KINDS = [trialKind, participantKind, extractionKind];

/** In order of participant, then trial. */
export async function readMeasurableTrials(study: string): Promise<MeasurableTrial[]> {
  const [trials, participants, extractions] = await Promise.all([
    readRecords(study, trialKind).then(bodies),
    readRecords(study, participantKind).then(bodies),
    readRecords(study, extractionKind, EXTRACTOR_VERSION).then(bodies),
  ]);
  const codes = new Map(participants.map(({ id, code }) => [id, code]));

  const summaries = new Map(extractions.map((extraction) => [identify(extraction), extraction.summary]));
  return codableTrials(trials, participants)
    .map((trial) => {
      const { participant } = trial;
      const source = {
        extractor: EXTRACTOR_VERSION,
        footage: footageBeforeFeedback(trial.footage, trial.feedbackMs),
        participant,
      };
      return {
        trial,
        code: codes.get(participant)!,
        source,
        summary: summaries.get(identify(source)) ?? null,
      };
    })
    .sort((a, b) => naturalOrder(a.code, b.code) || naturalOrder(a.trial.name, b.trial.name));
}

/** Removes the cached features that no trial needs now: of another version or stretch, or of a child who has left. */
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
    ]);
}

/** A clip moved to another child is extracted again, so that its features are filed under whom they show. */
function identify(source: FeatureSource): string {
  return [source.participant, ...featureKey(source)].join("/");
}
