import { maxIndex } from "d3-array";
import { warningsAbout } from "../../learn/evaluation";
import { constantAnswer } from "../../stats/classification";
import type { PortableModel } from "../../study/records/model";
import {
  describeSet,
  followsPreset,
  formatSpread,
  MODEL_NAMES,
  scoresOver,
  WARNINGS,
} from "../common/video/training-runs";

/** What someone needs to know before trusting a model, under headings. */
export function modelCard({
  architecture,
  codebook,
  modalities,
  card,
}: PortableModel): Record<string, string> {
  const { sets, test } = card;
  const { name, levels } = codebook.label;
  const names = (codes: readonly { name: string }[]): string => codes.map((code) => code.name).join(", ");
  const values = levels.map(({ value }) => value);
  const ours = scoresOver([test], values);
  const baseline = scoresOver(
    [{ confusion: constantAnswer(test.confusion, maxIndex(sets.training.levels)), auc: null }],
    values,
  );
  const beside = (score: "macroF1" | "weightedF1"): string =>
    `${formatSpread(ours[score])} (majority baseline ${formatSpread(baseline[score])})`;
  return {
    Model: `${MODEL_NAMES[architecture]}, ${followsPreset(architecture) ? `${card.preset} preset, ` : ""}seed ${card.seed}.`,
    Predicts: `${name} (${names(levels)})${codebook.cues.length > 0 ? `, from the cues ${names(codebook.cues)}` : ""}.`,
    Reads: `${modalities.map((each) => `${each.name} (${each.measures.length} measures, version ${each.version})`).join(", ")}.`,
    "Trained on": `${describeSet(sets.training)}${card.simulated ? ", all simulated" : ""}.`,
    "Tested on": `${describeSet(sets.test)} it had never seen.`,
    Scores: `Macro F1 ${beside("macroF1")}, weighted F1 ${beside("weightedF1")}, AUC ${formatSpread(ours.auc)}.`,
    Limits: [
      ...warningsAbout(test.confusion, sets.training.levels).map((warning) => WARNINGS[warning]),
      "It was tested on one study's task, cameras and coders. " +
        "Test it again before using it elsewhere, and never use it to make a decision about a child.",
    ].join(" "),
  };
}
