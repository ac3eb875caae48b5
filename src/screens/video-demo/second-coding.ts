import type { Random } from "../../stats/random";
import { codesIn } from "../../study/agreement/trial-cases";
import { isDisputed, questionsOf } from "../../study/agreement/verdict";
import type { Change } from "../../study/record-kind";
import { trialAdjudicationKind } from "../../study/records/adjudication";
import type { Coder } from "../../study/records/coder";
import { type Label, labelKind } from "../../study/records/label";
import type { Trial } from "../../study/records/trial";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { simulatedLabel, slippedLevel } from "./demo-study";

const MISSED_CUES = 0.15;
const IMAGINED_CUES = 0.008;

/** Another coder's labels, with slips. Each disagreement is settled for the first coder, so the final labels stay as dealt. */
export function secondCoding(
  coder: Coder,
  trial: Trial,
  truth: { level: number; cues: readonly string[] },
  first: readonly Label[],
  random: Random,
): Change[] {
  const level = slippedLevel(truth.level, random);
  const cues = UNCERTAINTY_CODEBOOK.cues
    .map(({ id }) => id)
    .filter((id) => random() < (truth.cues.includes(id) ? 1 - MISSED_CUES : IMAGINED_CUES));
  const second = first.map(({ pass, events }) => simulatedLabel(coder, trial, pass, level, cues, events));
  const decisions = questionsOf([...first, ...second].flatMap(codesIn), [])
    .filter(isDisputed)
    .map(({ item, votes }) => ({ item, value: votes[0]!.value, seen: votes }));
  const ruling = {
    trial: trial.id,
    participant: trial.participant,
    decisions,
    note: "",
    detailsFrom: first[0]!.coder,
  };
  return [
    ...second.map((label) => labelKind.put(label)),
    ...(decisions.length > 0 ? [trialAdjudicationKind.put(ruling)] : []),
  ];
}
