import { median, range } from "d3-array";
import { seededRandom } from "../stats/random";
import { describeModalities, padAll, type Sequences } from "./inputs";
import { gradientSpace, initialWeights, type Layers, lossAndGradients } from "./layers";
import { mult } from "./mult";
import { createOptimiser } from "./optimiser";
import type { Preset } from "./recipes";

const TIMING_MS = 400;

/** How long one training step of a MulT takes on the running backend, on trials like these. */
export function stepMs(sample: readonly Sequences[], { size, steps, recipe }: Preset): number {
  const modalities = describeModalities(sample, steps);
  const batch = range(recipe.batchSize).map((index) => padAll(modalities, sample[index % sample.length]!));
  const network = mult(modalities, size, 1);
  const loss = (layers: Layers) => network.logits(layers, batch).square().mean();
  const random = seededRandom(0);
  const weights = initialWeights(loss, random);
  const optimiser = createOptimiser(weights, recipe.optimiser);
  const space = gradientSpace(weights);
  const step = (): number => {
    const startedMs = performance.now();
    optimiser.update(lossAndGradients(weights, random, loss, space).gradients, recipe.learningRate);
    return performance.now() - startedMs;
  };
  // The first step compiles.
  step();
  const times: number[] = [];
  for (const endMs = performance.now() + TIMING_MS; performance.now() < endMs;) times.push(step());
  return median(times)!;
}
