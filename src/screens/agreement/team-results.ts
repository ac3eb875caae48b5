import { group } from "d3-array";
import { readBodies, readRecords } from "../../store/reads";
import { type Dispute, observationDisputes, trialDisputes } from "../../study/agreement/disputes";
import { finalObservationsReport, type FinalReport, finalTrials } from "../../study/agreement/final-labels";
import { type GoldCandidate, goldCodes } from "../../study/agreement/gold-set";
import { observationCases } from "../../study/agreement/observation-cases";
import { roundsOf } from "../../study/agreement/rounds";
import { trialCases, withOnlyTrials } from "../../study/agreement/trial-cases";
import { codebookKind } from "../../study/records/codebook";
import { coderKind } from "../../study/records/coder";
import { DEFAULT_FINAL_RULE } from "../../study/records/final-rule";
import { lessonKind } from "../../study/records/lesson";
import { observationKind } from "../../study/records/observation";
import { participantKind } from "../../study/records/participant";
import { schemeKind } from "../../study/records/scheme";
import type { Study } from "../../study/records/study";
import type { Viewer, WithheldTrial } from "../../study/video/withheld";
import {
  readAgreementSettings,
  readClassroomRecords,
  readFinalRule,
  readFinalTrials,
  readVideoRecords,
  readVideoRecordsFor,
} from "../common/reliability/final-labels";
import { judgeRounds, type RoundResult } from "./round-result";

/** The trials that could be gold, by whose labels would be the answers: a coder's id, or null for the settled ones. */
export type GoldSources = Map<string | null, GoldCandidate[]>;

/** These read the whole study, so they run in the report worker. */
export const teamResults = {
  async rounds(study: string, viewer: string): Promise<RoundResult[]> {
    const rounds = roundsOf(await readBodies(study, lessonKind));
    const lessons = rounds.flatMap((round) => round.lessons);
    const [coders, participants, schemes, settings, ofLessons] = await Promise.all([
      readBodies(study, coderKind),
      readRecords(study, participantKind),
      readBodies(study, schemeKind),
      readAgreementSettings(study),
      Promise.all(lessons.map(({ id }) => readRecords(study, observationKind, id))),
    ]);
    const nameOf = (coder: string): string => coders.find(({ id }) => id === coder)?.name ?? "";
    for (const round of rounds) round.coders.sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
    return judgeRounds(rounds, { participants, schemes, settings, observations: ofLessons.flat() }, viewer);
  },

  async disputes(
    { id, kind }: Study,
    viewer: Viewer,
  ): Promise<{ disputes: Dispute[]; withheld: WithheldTrial[] }> {
    if (kind === "classroom") {
      const { cases } = observationCases(await readClassroomRecords(id));
      return { disputes: observationDisputes(cases, viewer.id), withheld: [] };
    }
    // That a trial is in dispute already tells its second coder what the first gave.
    const { records, withheld } = await readVideoRecordsFor(id, viewer);
    return { disputes: trialDisputes(trialCases(records).cases), withheld };
  },

  async finalReport(
    { id, kind }: Study,
    viewer: Viewer,
  ): Promise<{ report: FinalReport; withheld: WithheldTrial[] }> {
    if (kind === "video") {
      const { records, withheld } = await readVideoRecordsFor(id, viewer);
      return { report: (await readFinalTrials(id, records)).report, withheld };
    }
    return {
      report: finalObservationsReport(await readClassroomRecords(id), await readFinalRule(id)),
      withheld: [],
    };
  },

  async goldSources(study: string): Promise<GoldSources> {
    const all = await readVideoRecords(study);
    // The codebook shows every coder its examples, and names a cue in each.
    const cues = (await readBodies(study, codebookKind)).flatMap((codebook) => codebook.cues);
    const examples = new Set(cues.flatMap((cue) => cue.examples));
    const records = withOnlyTrials(all, ({ id, footage }) => footage !== null && !examples.has(id));
    const ofCoders = trialCases(records).cases.flatMap(({ trial, labels }) =>
      Array.from(group(labels, (label) => label.coder)).flatMap(([coder, passes]) => {
        const codes = goldCodes(passes);
        return codes
          ? [{ coder, candidate: { trial: trial.id, participant: trial.participant, ...codes } }]
          : [];
      }),
    );
    const finishers = group(ofCoders, ({ candidate }) => candidate.trial);
    const settled = finalTrials(records, DEFAULT_FINAL_RULE, new Map())
      .rows.filter(({ trial }) => (finishers.get(trial.id)?.length ?? 0) > 1)
      .filter(({ verdicts }) =>
        [...verdicts.values()].every(
          (verdict) => verdict.kind === "kept" || verdict.reason === "undecidable",
        ),
      )
      .map(({ trial, marks, level }) => ({ trial: trial.id, participant: trial.participant, marks, level }));
    const sources: GoldSources = new Map(settled.length > 0 ? [[null, settled]] : []);
    for (const [coder, own] of group(ofCoders, (each) => each.coder)) {
      sources.set(
        coder,
        own.map(({ candidate }) => candidate),
      );
    }
    return sources;
  },
};
