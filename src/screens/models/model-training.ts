import { EXTRACTOR_VERSION } from "../../features/version";
import { runningBackend } from "../../learn/backend";
import { type EnsembleOptions, type Example, type Stage, trainEnsemble } from "../../learn/cue-ensemble";
import { evaluate } from "../../learn/evaluation";
import { isMeasured } from "../../learn/inputs";
import { FEWEST_PARTICIPANTS, mapSplit, splitByParticipant } from "../../stats/participant-split";
import { randomId } from "../../study/ids";
import type { Cue } from "../../study/records/codebook";
import type { Model } from "../../study/records/model";
import { counted } from "../../ui/wording";
import { readStudyFeatures } from "../common/feature-reader";
import { cueTarget, type LabelledTrials, readLabelledTrials } from "./labelled-trials";
import { storeWeights } from "./stored-model";

export interface TrainingSettings {
  cues: string[];
  epochs: number;
  seed: number;
}

/** Trains on the study's final labels and cached features. Call it in a worker, with a backend started. */
export async function trainModel(
  study: string,
  settings: TrainingSettings,
  onEpoch: EnsembleOptions["onEpoch"],
): Promise<Omit<Model, "name">> {
  const { codebook, rows } = await readLabelledTrials(study);
  const cues = codebook.cues.filter(({ id }) => settings.cues.includes(id));
  const examples = await readExamples(study, rows, cues);
  const split = splitByParticipant(examples, settings.seed);
  checkLearnable(split.training, cues);

  const startedMs = performance.now();
  const levels = codebook.label.levels.map(({ id, name }) => ({ id, name }));
  const { ensemble, curves, predictions } = trainEnsemble(split, {
    ...settings,
    levels: levels.length,
    onEpoch,
  });
  const stage = (name: Stage): Model["stages"][Stage] => ({
    ...curves[name],
    weights: storeWeights(ensemble.weights[name]),
  });
  return {
    id: randomId(),
    architecture: "cue-ensemble",
    extractor: EXTRACTOR_VERSION,
    codebookVersion: codebook.version,
    cues: cues.map(({ id, name }) => ({ id, name })),
    label: { name: codebook.label.name, levels },
    seed: settings.seed,
    size: ensemble.size,
    modalities: ensemble.modalities,
    stages: { cues: stage("cues"), label: stage("label") },
    sets: mapSplit(split, (members, set) => ({
      participants: [...new Set(members.map(({ participant }) => participant))],
      trials: members.map(({ trial }) => trial),
      ...evaluate(members, predictions[set], ensemble.size),
    })),
    trialsLeftOut: rows.length - examples.length,
    backend: runningBackend(),
    trainingMs: Math.round(performance.now() - startedMs),
  };
}

async function readExamples(
  study: string,
  rows: LabelledTrials["rows"],
  cues: Cue[],
): Promise<(Example & { participant: string; trial: string })[]> {
  const features = await readStudyFeatures(study, { final: rows });
  const examples = rows.flatMap((row) => {
    const { id, participant } = row.trial;
    const sequences = features.get(id)?.sequences ?? {};
    if (!Object.values(sequences).some(isMeasured)) return [];
    return [
      {
        trial: id,
        participant,
        sequences,
        cues: cues.map((cue) => cueTarget(row, cue.id)),
        level: row.levelIndex,
      },
    ];
  });
  const children = new Set(examples.map(({ participant }) => participant)).size;
  if (children < FEWEST_PARTICIPANTS) {
    throw new Error(
      `Labelled trials with a face or sound were found for ${counted(children, "child", "children")}, and training ` +
        `needs ${FEWEST_PARTICIPANTS}. The result for each clip, under Features, says what is missing.`,
    );
  }
  return examples;
}

function checkLearnable(training: readonly Example[], cues: readonly Cue[]): void {
  const unseen = cues.find((_, index) => !training.some((example) => example.cues[index] === 1));
  if (unseen) {
    throw new Error(
      `${unseen.name} is present in no trial of the training children, so it cannot be learnt. Leave it out, or code more trials.`,
    );
  }
  if (new Set(training.map(({ level }) => level)).size < 2) {
    throw new Error(
      "Every trial of the training children has the same label, so there is nothing to learn. Code more trials.",
    );
  }
}
