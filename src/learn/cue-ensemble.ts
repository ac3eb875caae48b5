import { range } from "d3-array";
import { seededRandom, shuffled } from "../stats/random";
import type { Example, Material } from "./examples";
import { padAll } from "./inputs";
import type { Weights } from "./layers";
import { mlp } from "./mlp";
import { cueProbabilities, featureNetwork, type Layout, type Predictor } from "./predictor";
import { CUE_RECIPE, FOLDS, type Recipe } from "./recipes";
import { type Case, fit, type Journal, oneHot } from "./training";

/**
 * MulTs learn the cues, each without one fold of the children. An MLP then learns the label from the cue
 * probabilities that each child got from the MulT that never saw them, which are as fallible as a new child's.
 */
export async function trainEnsemble(
  layout: Layout,
  material: Material,
  { cues, recipe, seed }: { cues: readonly number[]; recipe: Recipe; seed: number },
  journal: Journal,
): Promise<Predictor> {
  const prepare = (example: Example) => ({
    ...example,
    input: padAll(layout.modalities, example.sequences),
    targets: cues.map((cue) => example.cues[cue] ?? null),
  });
  const training = material.training.map(prepare);
  const validation = material.validation.map(prepare);
  const labelCases = (by: Weights[], cases: typeof training): Case<number[]>[] => {
    const inputs = cases.map(({ input }) => input);
    return cueProbabilities(layout, by, inputs).map((row, index) => ({
      input: row,
      targets: oneHot(cases[index]!.level, layout.levels),
    }));
  };

  const fitCues = (index: number, cases: typeof training): Promise<Weights> => {
    const course = {
      name: `cues/${index}`,
      network: featureNetwork(layout),
      recipe,
      seed: FOLDS * seed + index,
    };
    return fit({ ...course, training: cases, validation }, journal);
  };

  const everyone = [...new Set(training.map(({ participant }) => participant))].sort();
  if (everyone.length < FOLDS) {
    // A MulT that had seen one or two children would teach the MLP noise, so the coders' own cues teach it.
    const members = [await fitCues(0, training)];
    const coded = codedCases(
      training.map((each) => ({ ...each, cues: each.targets })),
      layout.levels,
    );
    return { ...layout, members, label: await fitLabel(coded, layout.levels, seed, journal) };
  }
  const foldOf = new Map(
    shuffled(everyone, seededRandom(seed)).map((child, index) => [child, index % FOLDS]),
  );
  const members: Weights[] = [];
  const outOfSample: Case<number[]>[][] = [];
  for (const fold of range(FOLDS)) {
    const isHeldOut = ({ participant }: Example): boolean => foldOf.get(participant) === fold;
    members.push(
      await fitCues(
        fold,
        training.filter((each) => !isHeldOut(each)),
      ),
    );
    outOfSample.push(labelCases(members.slice(-1), training.filter(isHeldOut)));
  }
  return { ...layout, members, label: await fitLabel(outOfSample.flat(), layout.levels, seed, journal) };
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
