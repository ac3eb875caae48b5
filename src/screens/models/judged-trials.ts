import { maxIndex, sort } from "d3-array";
import { writeCsv } from "../../formats/csv";
import type { Prediction } from "../../learn/examples";
import type { Model } from "../../study/records/model";
import type { TrialPredictions } from "./predictions";
import type { ListedTrial } from "./study-trials";

/** `isSeen` is null for a model that came in a file, which does not say whom it learnt from. */
export type Judged = Prediction & { trial: ListedTrial; isSeen: boolean | null };

/** The likeliest to be at the highest level come first. */
export function judgedTrials(
  { origin }: Model,
  rows: TrialPredictions["rows"],
  trials: readonly ListedTrial[],
): Judged[] {
  const listed = new Map(trials.map((trial) => [trial.id, trial]));
  const seen = new Set(origin?.participants);
  const judged = rows.map((row) => ({
    ...row,
    trial: listed.get(row.trial.id)!,
    isSeen: origin && seen.has(row.trial.participant),
  }));
  return sort(judged, ({ levels }) => -levels.at(-1)!);
}

export function predictionsCsv({ codebook }: Model, rows: readonly Judged[], isSimulated: boolean): string {
  const { cues, label } = codebook;
  const yesNo = (value: boolean): string => (value ? "yes" : "no");
  const outputs = [
    ...label.levels.map(({ name }) => `p_level ${name}`),
    ...cues.map(({ name }) => `p_cue ${name}`),
  ];
  return writeCsv(
    [
      "participant",
      "trial",
      "predicted",
      ...outputs.map((name) => name.toLowerCase().replaceAll(/\s+/g, "_")),
      "trained_on_child",
      "simulated",
    ],
    rows.map((row) => [
      row.trial.code,
      row.trial.name,
      label.levels[maxIndex(row.levels)]!.name,
      ...[...row.levels, ...row.cues].map((probability) => Number(probability.toPrecision(6))),
      row.isSeen === null ? "" : yesNo(row.isSeen),
      yesNo(isSimulated),
    ]),
  );
}
