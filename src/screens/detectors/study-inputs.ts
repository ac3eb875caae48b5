import { group } from "d3-array";
import { Interaction } from "../../features/interaction-features";
import { readBodies, readRecord } from "../../store/reads";
import {
  type TimedObservation,
  type TimedObservations,
  timedObservations,
} from "../../study/classroom/observation-windows";
import {
  DEFAULT_DETECTOR_SETTINGS,
  type DetectorSettings,
  detectorSettingsKind,
} from "../../study/records/detector";
import { lessonEventKind } from "../../study/records/lesson-event";
import { type Participant, participantKind } from "../../study/records/participant";
import { type PostureRecording, postureRecordingKind } from "../../study/records/posture";
import { type Dimension, schemeKind } from "../../study/records/scheme";
import {
  type LogEvents,
  logEventsKind,
  type LogSource,
  logSourceKind,
} from "../../study/records/software-log";
import { everyDimension } from "../../study/versions";
import { readFinalObservations } from "../common/reliability/final-labels";

/** All that a study has to join. Nothing in it concerns a student without consent. */
export interface StudyInputs extends TimedObservations {
  study: string;
  settings: DetectorSettings;
  dimensions: Dimension[];
  dimension: Dimension;
  participants: Map<string, Participant>;
  byStudent: Map<string, TimedObservation[]>;
  sources: LogSource[];
  logs: LogEvents[];
  interaction: Interaction;
  recordings: PostureRecording[];
}

/** Reads the whole study, so call it in a worker. */
export async function readInputs(study: string): Promise<StudyInputs> {
  const [final, events, schemes, saved, everyone, sources, allLogs, recordings] = await Promise.all([
    readFinalObservations(study),
    readBodies(study, lessonEventKind),
    readBodies(study, schemeKind),
    readRecord(study, detectorSettingsKind),
    readBodies(study, participantKind),
    readBodies(study, logSourceKind),
    readBodies(study, logEventsKind),
    readBodies(study, postureRecordingKind),
  ]);
  const settings = saved?.body ?? DEFAULT_DETECTOR_SETTINGS;
  const dimensions = everyDimension(schemes);
  const dimension =
    dimensions.find(({ id }) => id === settings.dimension) ??
    dimensions.find(({ name }) => /affect/i.test(name)) ??
    dimensions[0]!;
  const participants = new Map(
    everyone.filter(({ consent }) => consent !== "none").map((each) => [each.id, each]),
  );
  const hasConsent = ({ participant }: { participant: string }): boolean => participants.has(participant);
  const timed = timedObservations(final.rows, events, dimension);
  const logs = allLogs.filter(hasConsent);
  return {
    ...timed,
    study,
    settings,
    dimensions,
    dimension,
    participants,
    byStudent: group(timed.observations, ({ participant }) => participant),
    sources: sources.sort((a, b) => a.firstMs - b.firstMs),
    logs,
    interaction: new Interaction(sources, logs),
    recordings: recordings.filter(hasConsent),
  };
}
