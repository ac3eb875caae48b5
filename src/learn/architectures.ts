import { range, rollup } from "d3-array";
import { seededRandom } from "../stats/random";
import { contrastiveLoss } from "./contrastive";
import { codedCases, fitLabel, planMembers, trainEnsemble } from "./cue-ensemble";
import { type CueTree, growTree, treeProbabilities } from "./cue-tree";
import type { Example, Material, Prediction } from "./examples";
import { describeModalities, padAll, type Padded } from "./inputs";
import type { Weights } from "./layers";
import { mlp } from "./mlp";
import { mult } from "./mult";
import { meanRow, pooledRow } from "./pooling";
import { featureNetwork, type Layout, POOLED_DROPOUT, predict, type Predictor } from "./predictor";
import { CONTRASTIVE_EPOCHS, type Preset, POOLED_RECIPE } from "./recipes";
import { linearSvm } from "./svm";
import { type Case, type Course, fit, type Journal, oneHot, probabilities } from "./training";

export type Architecture = Layout["architecture"] | "majority" | "tree" | "cue-mlp";

export interface Choices extends Preset {
  levels: number;
  /** Those that an ensemble learns, as positions in an example's cues. */
  cues: readonly number[];
  /** How the contrastive model makes up for rare levels. */
  balance: "sampling" | "loss";
  seed: number;
}

export interface Trained {
  judge: (examples: readonly Example[]) => Prediction[];
  /** Null where it needs the coders' cues, or nothing at all, and so cannot be run on a clip. */
  predictor: Predictor | null;
  tree: CueTree | null;
}

export async function train(
  architecture: Architecture,
  material: Material,
  choices: Choices,
  journal: Journal,
): Promise<Trained> {
  const { levels, seed } = choices;
  const fromCues = (
    judge: (examples: readonly Example[]) => number[][],
    tree: CueTree | null = null,
  ): Trained => ({
    judge: (examples) => judge(examples).map((row) => ({ cues: [], levels: row })),
    predictor: null,
    tree,
  });
  if (architecture === "majority" || architecture === "tree") {
    const grown = growTree(material.training, levels);
    const tree = architecture === "tree" ? grown : { ...grown, question: null };
    return fromCues(
      (examples) => examples.map(({ cues }) => treeProbabilities(tree, cues)),
      architecture === "tree" ? tree : null,
    );
  }
  if (architecture === "cue-mlp") {
    const weights = await fitLabel(codedCases(material.training, levels), levels, seed, journal);
    return fromCues((examples) =>
      probabilities(
        mlp(levels),
        weights,
        codedCases(examples, levels).map(({ input }) => input),
      ),
    );
  }
  const layout = layoutOf(architecture, material.training, choices);
  const predictor =
    architecture === "ensemble"
      ? await trainEnsemble(layout, material, choices, journal)
      : { ...layout, members: [], label: await trainEndToEnd(layout, material, choices, journal) };
  const judge: Trained["judge"] = (examples) =>
    predict(
      predictor,
      examples.map(({ sequences }) => sequences),
    );
  return { judge, predictor, tree: null };
}

/** Leaves one member of the ensemble in the journal, where `train` finds it. Workers share an ensemble out this way. */
export async function trainMember(
  member: number,
  material: Material,
  choices: Choices,
  journal: Journal,
): Promise<void> {
  const planned = planMembers(layoutOf("ensemble", material.training, choices), material, choices)[member];
  if (planned) await fit(planned.course, journal);
}

function layoutOf(
  architecture: Layout["architecture"],
  training: readonly Example[],
  choices: Choices,
): Layout {
  const { size, steps, levels, cues } = choices;
  const features = training.map(({ sequences }) => sequences);
  const modalities = describeModalities(features, architecture === "adult" ? 1 : steps);
  if (modalities.length === 0) throw new Error("No training trial has the features that this model reads.");
  return { architecture, modalities, size, levels, cues: architecture === "ensemble" ? cues.length : 0 };
}

async function trainEndToEnd(
  layout: Layout,
  material: Material,
  choices: Choices,
  journal: Journal,
): Promise<Weights> {
  const { recipe, seed, levels } = choices;
  const padded = ({ sequences }: Example): Padded[] => padAll(layout.modalities, sequences);
  if (layout.architecture === "adult") {
    return svmWeights(
      material.training.map((example) => meanRow(padded(example))),
      material.training,
      choices,
    );
  }
  if (layout.architecture === "pooled") {
    const cases = labelCases(material, levels, (example) => pooledRow(padded(example)));
    return fit(
      { name: "label", network: mlp(levels, POOLED_DROPOUT), ...cases, recipe: POOLED_RECIPE, seed },
      journal,
    );
  }
  const course = {
    name: "label",
    network: featureNetwork(layout),
    ...labelCases(material, levels, padded),
    recipe,
    seed,
  };
  return layout.architecture === "contrastive"
    ? trainContrastive(layout, course, choices, journal)
    : fit(course, journal);
}

async function trainContrastive(
  layout: Layout,
  course: Course<Padded[]>,
  { balance }: Choices,
  journal: Journal,
): Promise<Weights> {
  const levelOf = ({ targets }: Case<Padded[]>): number => targets.indexOf(1);
  const counts = rollup(course.training, (same) => same.length, levelOf);
  const rarity = (each: Case<Padded[]>): number => 1 / Math.sqrt(counts.get(levelOf(each)) ?? 1);
  const weighted = (each: Case<Padded[]>): Case<Padded[]> => ({ ...each, weight: rarity(each) });
  const balanced = {
    ...course,
    ...(balance === "sampling" ? { chance: rarity } : { training: course.training.map(weighted) }),
    // The epoch is chosen at the balance that was trained for.
    validation: course.validation.map(weighted),
  };
  const { represent } = mult(layout.modalities, layout.size, layout.levels);
  const start = await fit(
    {
      ...balanced,
      name: "contrastive",
      validation: [],
      recipe: { ...course.recipe, epochs: CONTRASTIVE_EPOCHS },
      objective: (layers, { items, count }) =>
        contrastiveLoss(
          represent(
            layers,
            items.map(({ input }) => input),
          ),
          items.slice(0, count).map(levelOf),
        ),
    },
    journal,
  );
  return fit({ ...balanced, start }, journal);
}

/** One level against the rest, laid out as a linear layer. The cost falls with the width, as a row's length grows. */
function svmWeights(rows: number[][], examples: readonly Example[], { levels, seed }: Choices): Weights {
  const width = rows[0]!.length;
  const random = seededRandom(seed);
  const planes = range(levels).map((level) =>
    linearSvm(
      rows,
      examples.map((each) => each.level === level),
      1 / width,
      random,
    ),
  );
  const values = new Float32Array(width * levels).map(
    (_, at) => planes[at % levels]!.weights[Math.floor(at / levels)]!,
  );
  return new Map([
    ["svm/weight", { shape: [1, width, levels], values }],
    ["svm/bias", { shape: [1, 1, levels], values: Float32Array.from(planes, ({ bias }) => bias) }],
  ]);
}

function labelCases<Input>(
  material: Material,
  levels: number,
  inputOf: (example: Example) => Input,
): Record<keyof Material, Case<Input>[]> {
  const asCase = (example: Example): Case<Input> => ({
    input: inputOf(example),
    targets: oneHot(example.level, levels),
  });
  return { training: material.training.map(asCase), validation: material.validation.map(asCase) };
}
