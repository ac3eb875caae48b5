import { cross, median, range, shuffler, sum } from "d3-array";
import { seededRandom } from "../../stats/random";
import { logistic } from "./forest";
import { BATCH, crossEntropy, Net, taskWeight } from "./network";
import { layoutOf, type NetworkShape } from "./network-layout";
import { type Learner, nextWidth, type Sample, type Trial, widthOf } from "./sample";

export interface Network {
  kind: "network";
  shape: NetworkShape;
  weights: number[];
}

/** What a multi-task network learned about its two tasks. A list is empty where the network has no such part. */
export interface Learned {
  /** The present state's, then the next state's. */
  taskWeights: number[];
  /** For each layer: present to present, next to present, present to next, next to next. */
  stitches: number[][];
}

const SIZES = cross([2, 3], [8, 16, 32, 64], (layers, units) => ({ layers, units }));
const DROPOUT = 0.5;
const MOST_EPOCHS = 100;
const PATIENCE = 10;
const LEARNING_RATE = 0.003;

/** A comparison trains thousands of networks in a few dozen shapes, and each `Net` has a WebAssembly memory of its own. */
const nets = new Map<string, Net>();

/** The inner folds stop each size early. The final network trains for the median of their best epochs. */
export function networkLearner(wiring: NetworkShape["wiring"], isWeighted: boolean): Learner<Network> {
  const shapeFor = (sample: Sample, setting: number): NetworkShape => ({
    wiring,
    isWeighted,
    inputs: widthOf(sample),
    ...SIZES[setting]!,
    nextStates: nextWidth(sample),
  });
  return {
    settings: SIZES.map(({ layers, units }) => `${layers} layers of ${units}`),
    tryAll: (training, held, seed) =>
      SIZES.map((_, setting) => stoppedEarly(netFor(shapeFor(training, setting)), training, held, seed)),
    fit(training, setting, seed, trials) {
      const shape = shapeFor(training, setting);
      const net = netFor(shape);
      const trainEpoch = trainer(net, training, seed);
      for (let left = median(trials, ({ epochs }) => epochs)!; left > 0; left--) trainEpoch();
      return { kind: "network", shape, weights: [...net.weights] };
    },
  };
}

export function networkScores({ shape, weights }: Network, rows: readonly Float64Array[]): number[] {
  const net = netFor(shape);
  if (weights.length !== net.weights.length) throw new Error("The network's weights do not fit its shape.");
  net.weights.set(weights);
  return net.logits(rows).map(logistic);
}

export function learnedBy({ shape, weights }: Network): Learned {
  const { logVariances, stitches } = layoutOf(shape);
  return {
    taskWeights: logVariances.map((at) => taskWeight(weights[at]!)),
    stitches: stitches.map((at) => weights.slice(at, at + 4)),
  };
}

/** Watches the present state's loss, with both classes counting alike as they do in training. */
function stoppedEarly(net: Net, training: Sample, held: Sample, seed: number): Trial {
  if (training.length === 0) return { scores: held.map(() => 0.5), epochs: 1 };
  const trainEpoch = trainer(net, training, seed);
  const rows = held.map(({ x }) => x);
  const positives = sum(held, ({ y }) => y);
  let best = { scores: [] as number[], epochs: 0, loss: Infinity };
  for (let epochs = 1; epochs <= Math.min(MOST_EPOCHS, best.epochs + PATIENCE); epochs++) {
    trainEpoch();
    const scores = net.logits(rows).map(logistic);
    const loss = sum(
      held,
      ({ y }, at) => crossEntropy(scores[at]!, y) / (y === 1 ? positives : held.length - positives),
    );
    if (loss < best.loss) best = { scores, epochs, loss };
  }
  return best;
}

/** Starts the network afresh, and returns a function that trains it for one epoch. */
function trainer(net: Net, sample: Sample, seed: number): () => void {
  const random = seededRandom(seed);
  const shuffle = shuffler(random);
  const clones = sample.flatMap((each) => range(each.copies).map(() => each));
  net.reset(random);
  return () => {
    shuffle(clones);
    for (let start = 0; start < clones.length; start += BATCH) {
      net.differentiate(clones.slice(start, start + BATCH), DROPOUT, Math.floor(random() * 2 ** 31));
      net.update(LEARNING_RATE);
    }
  };
}

function netFor(shape: NetworkShape): Net {
  const key = JSON.stringify(shape);
  if (!nets.has(key)) nets.set(key, new Net(shape));
  return nets.get(key)!;
}
