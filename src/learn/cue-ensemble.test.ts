import * as tf from "@tensorflow/tfjs";
import { range } from "d3-array";
import { randomNormal } from "d3-random";
import { beforeAll, expect, test } from "vitest";
import { classificationScores } from "../stats/classification";
import { splitByParticipant } from "../stats/participant-split";
import { seededRandom, shuffled } from "../stats/random";
import { startBackend } from "./backend";
import { predict, trainEnsemble } from "./cue-ensemble";
import { evaluate, majorityBaseline, warningsAbout } from "./evaluation";

beforeAll(() => startBackend("wasm", "node_modules/@tensorflow/tfjs-backend-wasm/dist/"));

/** Three cues: a brief rise in one video measure, one in an audio measure, and a longer trial. Any two mean uncertain. */
function simulate(children, trialsEach) {
  const random = seededRandom(7);
  const normal = randomNormal.source(random)();
  const sequence = (width, frames, hasBurst) => {
    const values = new Float32Array(frames * width).map(normal);
    const onset = Math.floor(random() * (frames - 3));
    if (hasBurst) for (const frame of range(onset, onset + 3)) values[frame * width] += 4;
    const present = new Uint8Array(frames).map(() => Number(random() > 0.05));
    return { names: range(width).map(String), stepMs: 100, values, present };
  };
  return range(children * trialsEach).map((index) => {
    const cues = range(3).map(() => Number(random() < 0.35));
    const frames = (cues[2] ? 10 : 6) + Math.floor(random() * 3);
    const sequences = { video: sequence(5, frames, cues[0]), audio: sequence(3, frames, cues[1]) };
    return {
      participant: `P${index % children}`,
      sequences,
      cues,
      level: Number(cues[0] + cues[1] + cues[2] >= 2),
    };
  });
}

function run(examples, epochs, seed = 1) {
  const split = splitByParticipant(examples, 1);
  const trained = trainEnsemble(split, { levels: 2, epochs, seed, onEpoch: () => {} });
  const on = (set) => evaluate(split[set], trained.predictions[set], trained.ensemble.size);
  return { ...trained, split, training: on("training"), heldOut: on("test") };
}

test("a planted signal, delay included, beats the majority baseline on unseen children", () => {
  const { training, heldOut } = run(simulate(40, 16), 10);
  const baseline = classificationScores(majorityBaseline(training, heldOut).confusion);
  expect(classificationScores(heldOut.confusion).macroF1).toBeGreaterThan(baseline.macroF1 + 0.35);
  for (const { auc } of [heldOut, ...heldOut.cues]) expect(auc).toBeGreaterThan(0.93);
  expect(warningsAbout(training, heldOut)).toEqual([]);
});

test("shuffled labels do not, and the warnings say so", () => {
  const examples = simulate(40, 16);
  const others = shuffled(examples, seededRandom(3));
  const mixed = examples.map((example, index) => ({
    ...others[index],
    participant: example.participant,
    sequences: example.sequences,
  }));
  const { training, heldOut } = run(mixed, 10);
  expect(Math.abs(heldOut.auc - 0.5)).toBeLessThan(0.15);
  expect(warningsAbout(training, heldOut)).toEqual(["one-class", "no-better-than-baseline"]);
});

test("a seed gives the same model again, another seed does not, and no tensor is left behind", () => {
  const before = tf.memory().numTensors;
  const [first, again, other] = [1, 1, 2].map((seed) => run(simulate(6, 4), 5, seed).ensemble);
  expect(again).toEqual(first);
  expect(other.weights).not.toEqual(first.weights);
  expect(tf.memory().numTensors).toBe(before);
});

test("nothing about the test children reaches the model", () => {
  const examples = simulate(6, 4);
  const { ensemble, split } = run(examples, 3);
  const stranger = simulate(9, 4).at(-1);
  stranger.sequences.video.values.fill(50);
  const swapped = examples.map((example) =>
    split.test.includes(example) ? { ...stranger, participant: example.participant } : example,
  );
  expect(run(swapped, 3).ensemble).toEqual(ensemble);
});

test("a cue that could not be seen is not learnt as absent", () => {
  const examples = simulate(4, 12).map((example, index) => ({
    ...example,
    cues: [index % 3 === 0 ? 1 : null, ...example.cues.slice(1)],
  }));
  const { predictions } = run(examples, 15);
  expect(Math.min(...predictions.training.map(({ cues }) => cues[0]))).toBeGreaterThan(0.8);
});

test("one trial alone gets the prediction it had in a batch, whatever its missing frames hold", () => {
  const { ensemble, split, predictions } = run(simulate(6, 4), 3);
  const { video, audio } = split.test[1].sequences;
  expect(predict(ensemble, { video, audio }).levels[1]).toBeCloseTo(predictions.test[1].levels[1], 5);
  const unmeasured = { ...audio, present: audio.present.map(() => 0) };
  expect(predict(ensemble, { video, audio: unmeasured })).toEqual(predict(ensemble, { video }));
  const morePadding = ensemble.modalities.map((modality) => ({ ...modality, steps: modality.steps + 6 }));
  const padded = predict({ ...ensemble, modalities: morePadding }, { video });
  expect(padded.cues).toEqual(predict(ensemble, { video }).cues.map((cue) => expect.closeTo(cue, 5)));
});

test.each([
  [["video"], 0],
  [["audio", "video", "words"], 6],
])("the modalities %j get %i cross-modal transformers, and fit a tiny set exactly", (names, crossModal) => {
  const examples = simulate(3, 4).map(({ sequences, ...example }) => ({
    ...example,
    sequences: Object.fromEntries(names.map((name) => [name, sequences[name] ?? sequences.audio])),
  }));
  const { ensemble, training } = run(examples, 40);
  expect(ensemble.weights.cues.get("cross/norm/gain")?.shape[0] ?? 0).toBe(crossModal);
  expect(classificationScores(training.confusion).accuracy).toBe(1);
  expect(training.cues.map(({ right }) => right)).toEqual([8, 8, 8]);
});
