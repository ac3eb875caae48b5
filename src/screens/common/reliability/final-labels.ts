import { readBodies, readRecord, readRecords } from "../../../store/reads";
import {
  type FinalLabels,
  type FinalObservation,
  finalObservations,
  type FinalTrial,
  finalTrials,
} from "../../../study/agreement/final-labels";
import type { ClassroomRecords } from "../../../study/agreement/observation-cases";
import { type VideoRecords, withOnlyTrials } from "../../../study/agreement/trial-cases";
import { bodies } from "../../../study/record-kind";
import { observationAdjudicationKind, trialAdjudicationKind } from "../../../study/records/adjudication";
import {
  type AgreementSettings,
  agreementSettingsKind,
  DEFAULT_AGREEMENT_SETTINGS,
} from "../../../study/records/agreement-settings";
import { assignmentKind } from "../../../study/records/assignment";
import { DEFAULT_FINAL_RULE, type FinalRule, finalRuleKind } from "../../../study/records/final-rule";
import { goldTaskKind } from "../../../study/records/gold";
import { amendmentKind, labelKind } from "../../../study/records/label";
import { lessonKind } from "../../../study/records/lesson";
import { lookKind } from "../../../study/records/look";
import { observationKind } from "../../../study/records/observation";
import { participantKind } from "../../../study/records/participant";
import { trialKind } from "../../../study/records/trial";
import { codersByTrial } from "../../../study/video/queue";
import { type Viewer, withheldFrom, type WithheldTrial } from "../../../study/video/withheld";

// These read the whole study, so call them in a worker. They do not blind: showing the result needs a LookGate.

/** `known` spares a second read where the caller has the records already. */
export async function readFinalTrials(study: string, known?: VideoRecords): Promise<FinalLabels<FinalTrial>> {
  const [records, rule, assignments, looks] = await Promise.all([
    known ?? readVideoRecords(study),
    readFinalRule(study),
    readRecords(study, assignmentKind),
    readRecords(study, lookKind),
  ]);
  // An assignment in conflict names no primary coder that can be trusted.
  const settled = bodies(assignments.filter(({ conflict }) => !conflict));
  return finalTrials(records, rule, codersByTrial(settled), looks);
}

/** The records without the trials that `withheldFrom` keeps out of this viewer's figures, and those trials. */
export async function readVideoRecordsFor(
  study: string,
  viewer: Viewer,
): Promise<{ records: VideoRecords; withheld: WithheldTrial[] }> {
  const [records, looks, assignments] = await Promise.all([
    readVideoRecords(study),
    readBodies(study, lookKind, viewer.id),
    readBodies(study, assignmentKind),
  ]);
  const [trials, labels, gold] = [bodies(records.trials), bodies(records.labels), bodies(records.goldTasks)];
  const hidden = withheldFrom(viewer, { trials, labels, looks, assignments, gold });
  return {
    records: withOnlyTrials(records, ({ id }) => !hidden.has(id)),
    withheld: trials.flatMap(({ id, participant }) => (hidden.has(id) ? { id, participant } : [])),
  };
}

export async function readFinalObservations(study: string): Promise<FinalLabels<FinalObservation>> {
  return finalObservations(...(await Promise.all([readClassroomRecords(study), readFinalRule(study)])));
}

/** While two leads' rules are in conflict, the default holds, as it picks no side. */
export async function readFinalRule(study: string): Promise<FinalRule> {
  const rule = await readRecord(study, finalRuleKind);
  return rule && !rule.conflict ? rule.body : DEFAULT_FINAL_RULE;
}

export async function readAgreementSettings(study: string): Promise<AgreementSettings> {
  return (await readRecord(study, agreementSettingsKind))?.body ?? DEFAULT_AGREEMENT_SETTINGS;
}

export async function readVideoRecords(study: string): Promise<VideoRecords> {
  const [participants, trials, labels, amendments, goldTasks, adjudications] = await Promise.all([
    readRecords(study, participantKind),
    readRecords(study, trialKind),
    readRecords(study, labelKind),
    readRecords(study, amendmentKind),
    readRecords(study, goldTaskKind),
    readRecords(study, trialAdjudicationKind),
  ]);
  return { participants, trials, labels, amendments, goldTasks, adjudications };
}

export async function readClassroomRecords(study: string): Promise<ClassroomRecords> {
  const [participants, lessons, observations, adjudications, { matchWithinMs }] = await Promise.all([
    readRecords(study, participantKind),
    readRecords(study, lessonKind),
    readRecords(study, observationKind),
    readRecords(study, observationAdjudicationKind),
    readAgreementSettings(study),
  ]);
  return { participants, lessons, observations, adjudications, matchWithinMs };
}
