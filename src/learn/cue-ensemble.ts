import { range } from "d3-array";
import { seededRandom, shuffled } from "../stats/random";
import type { Example, Material } from "./examples";
import { padAll, type Padded } from "./inputs";
import type { Weights } from "./layers";
import { mlp } from "./mlp";
import { cueProbabilities, featureNetwork, type Layout, type Predictor } from "./predictor";
import { CUE_RECIPE, FOLDS, type Recipe } from "./recipes";
import { type Case, type Course, fit, type Journal, oneHot } from "./training";

interface EnsembleChoices {
  /** As positions in an example's cues. */
  cues: readonly number[];
  recipe: Recipe;
  seed: number;
}

type CueCase = Example & Case<Padded[]>;

/**
 * One or two children may show a cue once or never. Their loss is then lowest for a member that has learnt only that
 * cues are rare, so they have no say in the early epochs.
 */
const FEW_VALIDATING = { children: 2, uncheckedEpochs: 14 };

/** One MulT of the first stage, and the training trials that it never sees. */
interface Member {
  course: Omit<Course<Padded[]>, "training"> & { training: CueCase[] };
  heldOut: CueCase[];
}

/**
 * MulTs learn the cues, each without one fold of the children. An MLP then learns the label from the cue
 * probabilities that each child got from the MulT that never saw them, which are as fallible as a new child's.
 */
export async function trainEnsemble(
  layout: Layout,
  material: Material,
  choices: EnsembleChoices,
  journal: Journal,
): Promise<Predictor> {
  const members: Weights[] = [];
  const outOfSample: Case<number[]>[] = [];
  const planned = planMembers(layout, material, choices);
  for (const { course, heldOut } of planned) {
    const weights = await fit(course, journal);
    members.push(weights);
    const inputs = heldOut.map(({ input }) => input);
    for (const [index, input] of cueProbabilities(layout, [weights], inputs).entries())
      outOfSample.push({ input, targets: oneHot(heldOut[index]!.level, layout.levels) });
  }
  const coded = planned[0]!.course.training.map((each) => ({ ...each, cues: [...each.targets] }));
  const cases = outOfSample.length > 0 ? outOfSample : codedCases(coded, layout.levels);
  return { ...layout, members, label: await fitLabel(cases, layout.levels, choices.seed, journal) };
}

/** With fewer children than folds there is one member: it would teach the MLP noise, so the coders' own cues teach it. */
export function planMembers(
  layout: Layout,
  material: Material,
  { cues, recipe, seed }: EnsembleChoices,
): Member[] {
  const prepare = (example: Example): CueCase => ({
    ...example,
    input: padAll(layout.modalities, example.sequences),
    targets: cues.map((cue) => example.cues[cue] ?? null),
  });
  const training = material.training.map(prepare);
  const validation = material.validation.map(prepare);
  const areFew = new Set(validation.map(({ participant }) => participant)).size <= FEW_VALIDATING.children;
  const everyone = [...new Set(training.map(({ participant }) => participant))].sort();
  const folded = everyone.length < FOLDS ? [] : shuffled(everyone, seededRandom(seed));
  const foldOf = new Map(folded.map((child, index) => [child, index % FOLDS]));
  return range(folded.length > 0 ? FOLDS : 1).map((fold) => {
    const isHeldOut = ({ participant }: Example): boolean => foldOf.get(participant) === fold;
    return {
      course: {
        name: `cues/${fold}`,
        network: featureNetwork(layout),
        training: training.filter((each) => !isHeldOut(each)),
        validation,
        uncheckedEpochs: areFew ? FEW_VALIDATING.uncheckedEpochs : 0,
        recipe,
        seed: FOLDS * seed + fold,
      },
      heldOut: training.filter(isHeldOut),
    };
  });
}

export function fitLabel(
  training: readonly Case<number[]>[],
  levels: number,
  seed: number,
  journal: Journal,
): Promise<Weights> {
  return fit(
    { name: "label", network: mlp(levels), training, validation: [], recipe: CUE_RECIPE, seed },
    journal,
  );
}

/** A cue that was not coded, or could not be seen, reads as absent. */
export function codedCases(examples: readonly Example[], levels: number): Case<number[]>[] {
  return examples.map(({ cues, level }) => ({
    input: cues.map((cue) => cue ?? 0),
    targets: oneHot(level, levels),
  }));
}
