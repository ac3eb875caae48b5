import { train, trainMember } from "../../learn/architectures";
import { runningBackend } from "../../learn/backend";
import { evaluate } from "../../learn/evaluation";
import type { Example, Material } from "../../learn/examples";
import { type EpochLoss, PRESETS } from "../../learn/recipes";
import { readRecord } from "../../store/reads";
import { derivedId, naturalKey } from "../../study/ids";
import type { Model } from "../../study/records/model";
import { studyKind } from "../../study/records/study";
import type { Outcome, PendingRun } from "../../study/records/training-run";
import { MODEL_NAMES } from "../common/video/training-runs";
import { type FitProgress, storedJournal } from "./checkpoints";
import { type LabelledTrial, readLabelledTrials } from "./labelled-trials";
import { childrenOf, type RunData, withoutTested } from "./run-data";
import type { Piece } from "./run-jobs";
import { storedPredictor } from "./stored-model";

export type JobResult = { learntFrom: string | null } & (
  | { kind: "obstacle"; reason: string }
  /** `model` is null unless it is the run's first seed and can be run on a clip. */
  | { kind: "trained"; outcome: Outcome; model: Model | null }
);

/** Trains and tests one model. A `member` of one is only trained, and gives null. Call it in a worker, with a backend started. */
export async function trainJob(
  study: string,
  run: PendingRun,
  data: RunData,
  { job, member }: Piece,
  report: (progress: FitProgress) => void,
): Promise<JobResult | null> {
  const { settings } = run;
  const { architecture, modality, seed } = job;
  const { header, split } = data;
  const isAdult = architecture === "adult";
  const names = isAdult ? ["lbp"] : modality ? [modality] : header.modalities;
  const only = (trials: readonly LabelledTrial[]): LabelledTrial[] =>
    trials.map((trial) => ({
      ...trial,
      sequences: Object.fromEntries(Object.entries(trial.sequences).filter(([name]) => names.includes(name))),
    }));

  const other = isAdult && settings.adultStudy ? await readOtherStudy(settings.adultStudy, data) : null;
  const learntFrom = other?.title ?? null;
  const training = only(other?.trials ?? split.training).filter(({ sequences }) => !isAdult || sequences.lbp);
  const test = only(split.test);
  const reason = isAdult && adultObstacle(training, test);
  if (reason) return { kind: "obstacle", reason, learntFrom };

  const curves = new Map<string, EpochLoss[]>();
  const place = [run.id, data.digest, architecture, modality ?? "all", String(seed)];
  const journal = storedJournal(study, place, (progress) => {
    curves.set(progress.name, progress.losses);
    report(progress);
  });
  const preset = PRESETS[settings.preset];
  const levels = header.codebook.label.levels.length;
  const material: Material = { training, validation: only(split.validation) };
  const choices = {
    ...preset,
    recipe: { ...preset.recipe, epochs: settings.epochs },
    cues: header.cues,
    balance: settings.balance,
    levels,
    seed,
  };
  if (member !== null) return trainMember(member, material, choices, journal).then(() => null);
  const { judge, predictor, tree } = await train(architecture, material, choices, journal);

  const size = { levels, cues: architecture === "ensemble" ? header.cues : [] };
  const answers = judge(test);
  const confusionOf = (members: number[]): number[][] =>
    evaluate(
      members.map((at) => test[at]!),
      members.map((at) => answers[at]!),
      size,
    ).confusion;
  const isFirst = seed === settings.seed;
  const outcome = {
    seed,
    training: isFirst ? evaluate(training, judge(training), size) : null,
    test: evaluate(test, answers, size),
    byAge: data.ages.map(confusionOf),
    curves: isFirst ? [...curves].map(([name, losses]) => ({ name, losses })) : [],
    tree,
  };
  // A model of another study's children could not be flagged here if one of them withdrew.
  if (!predictor || !isFirst || modality || other)
    return { kind: "trained", outcome, model: null, learntFrom };

  const simulated = (await readRecord(study, studyKind))?.body.simulated ?? false;
  const model: Model = {
    ...storedPredictor(predictor, data.versions),
    id: derivedId(run.id, architecture),
    name: MODEL_NAMES[architecture],
    codebook: { ...header.codebook, cues: size.cues.map((cue) => header.codebook.cues[cue]!) },
    card: {
      simulated,
      preset: settings.preset,
      seed,
      backend: runningBackend(),
      sets: header.sets,
      test: outcome.test,
    },
    origin: {
      participants: childrenOf([...split.training, ...split.validation]),
      trials: Object.values(split).flatMap((members) => members.map(({ trial }) => trial)),
    },
  };
  return { kind: "trained", outcome, model, learntFrom };
}

/** Its labelled trials, at the levels of ours that have the same names, but for any child who is in our test set. */
async function readOtherStudy(
  study: string,
  { header, versions, split }: RunData,
): Promise<{ title: string; trials: LabelledTrial[] }> {
  const title = (await readRecord(study, studyKind))?.body.title;
  if (!title) return { title: "a study that is no longer on this device", trials: [] };
  const { codebook, trials } = await readLabelledTrials(study, true);
  const ours = header.codebook.label.levels.map(({ name }) => naturalKey(name));
  const translated = withoutTested(trials, split.test).map((trial) => ({
    ...trial,
    level: ours.indexOf(naturalKey(codebook.label.levels[trial.level]!.name)),
  }));
  return {
    title,
    trials: translated.filter((trial) => trial.level >= 0 && trial.versions.lbp === versions.get("lbp")),
  };
}

function adultObstacle(training: readonly Example[], test: readonly Example[]): string | null {
  if (test.filter(({ sequences }) => sequences.lbp).length < test.length / 2)
    return "It reads face textures from video, and most test trials have none.";
  if (new Set(training.map(({ level }) => level)).size > 1) return null;
  return "The study that it learns from needs extracted features, and trials at two levels named as in this study.";
}
