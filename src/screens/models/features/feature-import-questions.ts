import { groups, sum } from "d3-array";
import type { FeatureFile, FeatureSeries } from "../../../formats/sequence-table";
import type { ChoiceGroup, ImportChoices } from "../../../study/exchange/import-choices";
import type { FeatureModality } from "../../../study/records/imported-features";

// What a feature file does not say, and the user has to.

const options = (labels: Record<string, string>): ChoiceGroup["answers"] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
const MODALITY = {
  id: "modality",
  title: "What the numbers describe",
  answers: options({ video: "Video", audio: "Audio", words: "Words" }),
};
const BASELINE = {
  id: "baseline",
  title: "Baseline",
  hint: "Subtracting each participant's median suits measures of the face, given several trials each.",
  answers: options({ keep: "Use the numbers as they are", subtract: "Subtract each participant's median" }),
};
const UNIT = { id: "unit", title: "Unit of time", answers: options({ s: "Seconds", ms: "Milliseconds" }) };

export function timeUnit(choices: ImportChoices): "s" | "ms" | null {
  return choices.choose(UNIT, "Times are in", () => null) as "s" | "ms" | null;
}

export function meaningOf(
  { format, names }: FeatureFile,
  path: string,
  choices: ImportChoices,
): { modality: FeatureModality; relative: string[] } {
  if (format === "covarep") return { modality: "audio", relative: [] };
  if (format !== "table")
    return { modality: "video", relative: names.filter((name) => !/_c$|^confidence$/i.test(name)) };
  const guess = /audio|voice|sound|acoustic|covarep/i.test(path)
    ? "audio"
    : /word|text|glove|language/i.test(path)
      ? "words"
      : "video";
  const modality = choices.choose(MODALITY, path, () => guess) as FeatureModality;
  const subtracts =
    modality === "video" && choices.choose(BASELINE, "Video measures", () => "keep") === "subtract";
  return { modality, relative: subtracts ? names : [] };
}

/** OpenFace numbers the faces but cannot say whose they are, so the user has to. */
export function oneFaceEach(series: FeatureSeries[], path: string, choices: ImportChoices): FeatureSeries[] {
  const faces = groups(series, ({ face }) => face);
  if (faces.length === 1) return series;
  const seconds = (own: FeatureSeries[]): number =>
    sum(own, ({ sequence }) => sum(sequence.present) * sequence.stepMs) / 1000;
  const answers = faces.map(([face, own]) => ({
    value: face,
    label: `face_id ${face}, tracked for ${seconds(own)} s`,
  }));
  const chosen = choices.choose(
    { id: `face ${path}`, title: "The participant's face", answers },
    path,
    () => null,
  );
  if (chosen === null) throw new Error(`It holds ${faces.length} faces. Choose the participant's.`);
  return series.filter(({ face }) => face === chosen);
}
