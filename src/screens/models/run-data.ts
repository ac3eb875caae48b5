import { groups, range, sort, sum } from "d3-array";
import { cuesByImportance, growTree } from "../../learn/cue-tree";
import { FEWEST_PARTICIPANTS, mapSplit, type Split, splitByParticipant } from "../../stats/participant-split";
import { hashText } from "../../study/ids";
import type { LearntCodebook } from "../../study/records/model";
import type { RunSettings, TrainingRun } from "../../study/records/training-run";
import { counted } from "../../ui/wording";
import { commonestVersions, hasFeatures, type LabelledTrial, type LabelledTrials } from "./labelled-trials";

/** What is known of a run before any model is trained. */
export type RunHeader = Pick<
  TrainingRun,
  "codebook" | "cues" | "modalities" | "split" | "sets" | "ageGroups" | "leftOut"
>;

export interface RunData {
  header: RunHeader;
  split: Split<LabelledTrial>;
  versions: Map<string, string>;
  /** The test trials of each age group, as positions in the test set. */
  ages: number[][];
  /** Changes with any label, feature or set. */
  digest: string;
}

const CUES_FROM_TREE = 5;

/** The one split that every model of a run is trained and tested on. Throws where nothing could be learnt. */
export function runData(
  { codebook, trials, withheld }: Omit<LabelledTrials, "features">,
  settings: RunSettings,
): RunData {
  const isWordsEnough = !trials.some((trial) => hasFeatures(trial, false));
  const measured = trials.filter((trial) => hasFeatures(trial, isWordsEnough));
  const versions = commonestVersions(measured);
  const usable = measured.filter((trial) =>
    Object.entries(trial.versions).every(([name, version]) => versions.get(name) === version),
  );
  const isGiven = usable.length > 0 && usable.every(({ set }) => set);
  const whole = isGiven ? givenSplit(usable) : drawnSplit(usable, settings.seed);
  // A label that a model helped to make would flatter the next model.
  const split = mapSplit(whole, (members, set) =>
    members.filter(({ assisted }) => set === "training" || !assisted),
  );
  if (split.test.length === 0) {
    throw new Error(
      "The test set has no trial that was coded without a model's suggestions. Code more, or try another seed.",
    );
  }
  if (new Set(split.training.map(({ level }) => level)).size < 2) {
    throw new Error(
      "Every trial of the training children has the same label, so there is nothing to learn. Code more trials.",
    );
  }

  const aged = split.test.flatMap(({ ageGroup }, at) => (ageGroup ? [{ ...ageGroup, at }] : []));
  const ages = groups(
    sort(aged, ({ rank }) => rank),
    ({ name }) => name,
  );
  const header: RunHeader = {
    codebook,
    cues: settings.architectures.includes("ensemble")
      ? chooseCues(codebook, split.training, settings.cues)
      : [],
    modalities: ["video", "audio", "words"].filter((name) =>
      split.training.some(({ sequences }) => sequences[name]),
    ),
    split: isGiven ? "given" : "by-child",
    sets: mapSplit(split, (members) => ({
      children: childrenOf(members).length,
      levels: codebook.label.levels.map((_, level) => sum(members, (each) => Number(each.level === level))),
    })),
    ageGroups: ages.map(([name]) => name),
    leftOut: {
      noFeatures: trials.length - measured.length,
      otherVersion: measured.length - usable.length,
      assisted: usable.length - Object.values(split).flat().length,
      withheld: withheld.length,
    },
  };
  const digest = hashText(JSON.stringify([header, mapSplit(split, (members) => members.map(digestOf))]));
  return { header, split, versions, ages: ages.map(([, members]) => members.map(({ at }) => at)), digest };
}

export function childrenOf(trials: readonly { participant: string }[]): string[] {
  return [...new Set(trials.map(({ participant }) => participant))];
}

/** Another study's trials, less every child with a clip in `test`. A filmed trial has the same id in any study. */
export function withoutTested(
  others: readonly LabelledTrial[],
  test: readonly LabelledTrial[],
): LabelledTrial[] {
  const tested = new Set(test.map(({ trial }) => trial));
  const known = new Set(childrenOf(others.filter(({ trial }) => tested.has(trial))));
  return others.filter(({ participant }) => !known.has(participant));
}

function digestOf({ trial, cues, level, sequences }: LabelledTrial): unknown {
  const sums = Object.values(sequences).map(({ values }) =>
    values.reduce((total, value, at) => total + value * (1 + (at % 7)), 0),
  );
  return [trial, cues, level, sums];
}

function drawnSplit(trials: readonly LabelledTrial[], seed: number): Split<LabelledTrial> {
  const children = childrenOf(trials).length;
  if (children >= FEWEST_PARTICIPANTS) return splitByParticipant(trials, seed);
  throw new Error(
    `Labelled trials with a face or sound were found for ${counted(children, "child", "children")}, and training ` +
      `needs ${FEWEST_PARTICIPANTS}. The result for each clip, under Features, says what is missing.`,
  );
}

function givenSplit(trials: readonly LabelledTrial[]): Split<LabelledTrial> {
  const split = mapSplit({ training: [], validation: [], test: [] }, (_, set) =>
    trials.filter((trial) => trial.set === set),
  );
  const straddling =
    sum(Object.values(split), (members) => childrenOf(members).length) - childrenOf(trials).length;
  if (straddling > 0) {
    throw new Error(
      "The imported split puts one child in two sets, so its test would not be of new children. " +
        "Import the features again without that column.",
    );
  }
  return split;
}

function chooseCues(
  codebook: LearntCodebook,
  training: readonly LabelledTrial[],
  wanted: RunSettings["cues"],
): number[] {
  const chosen =
    wanted === "tree"
      ? cuesByImportance(growTree(training, codebook.label.levels.length)).slice(0, CUES_FROM_TREE)
      : range(codebook.cues.length).filter((cue) => wanted.includes(codebook.cues[cue]!.id));
  if (chosen.length === 0) {
    throw new Error(
      wanted === "tree"
        ? "The decision tree found no cue that tells the levels apart. Choose the cues yourself."
        : "Choose at least one cue for the model to learn.",
    );
  }
  const unseen = chosen.find((cue) => !training.some(({ cues }) => cues[cue] === 1));
  if (unseen === undefined) return chosen.sort((a, b) => a - b);
  throw new Error(
    `${codebook.cues[unseen]!.name} is present in no trial of the training children, so it cannot be learnt. ` +
      `Leave it out, or code more trials.`,
  );
}
