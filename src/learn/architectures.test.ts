import * as tf from "@tensorflow/tfjs";
import { mean, range } from "d3-array";
import { randomNormal } from "d3-random";
import { beforeAll, expect, test } from "vitest";
import { classificationScores, constantAnswer } from "../stats/classification";
import { splitByParticipant } from "../stats/participant-split";
import { seededRandom, shuffled } from "../stats/random";
import { train } from "./architectures";
import { startBackend } from "./backend";
import { evaluate, warningsAbout } from "./evaluation";
import { cueEffects, predict } from "./predictor";
import { keptEpoch, PRESETS } from "./recipes";
import { trace } from "./trace";

beforeAll(() => startBackend("wasm", "node_modules/@tensorflow/tfjs-backend-wasm/dist/"));

/** `plan` gives a trial's cues, level and length, and the frame at which each modality has a brief rise, if any. */
function simulate(children, trialsEach, plan = threeCues) {
  const random = seededRandom(7);
  const normal = randomNormal.source(random)();
  const sequence = (width, frames, onset, offset = 0) => {
    const values = new Float32Array(frames * width).map(() => normal() + offset);
    if (onset !== null) for (const frame of range(onset, onset + 3)) values[frame * width] += 4;
    const present = new Uint8Array(frames).map(() => Number(random() > 0.05));
    return { names: range(width).map(String), stepMs: 100, values, present };
  };
  return range(children * trialsEach).map((index) => {
    const { cues, level, frames, video, audio, offset } = plan(random, index % children);
    const sequences = { video: sequence(5, frames, video, offset), audio: sequence(3, frames, audio) };
    return { participant: `P${index % children}`, sequences, cues, level };
  });
}

/** A rise in the video, one in the audio, and a longer trial. Any two mean uncertain. */
function threeCues(random) {
  const cues = range(3).map(() => Number(random() < 0.35));
  const frames = (cues[2] ? 10 : 6) + Math.floor(random() * 3);
  const [video, audio] = cues.map((cue) => (cue ? Math.floor(random() * (frames - 3)) : null));
  return { cues, frames, video, audio, level: Number(cues[0] + cues[1] + cues[2] >= 2) };
}

/** Both always rise, early or late, and neither says anything alone. Uncertain is when they rise together. */
function timingOnly(random) {
  const level = Number(random() < 0.4);
  const isEarly = random() < 0.5;
  const [video, audio] = [isEarly, isEarly === Boolean(level)].map((early) => (early ? 1 : 6));
  return { cues: [level], level, frames: 10, video, audio };
}

function memoryJournal(stopAfter = Infinity) {
  const kept = new Map();
  let left = stopAfter;
  return {
    kept,
    read: async (name) => kept.get(name) ?? null,
    async write(name, checkpoint) {
      kept.set(name, structuredClone(checkpoint));
      if (--left === 0) throw new Error("Stopped.");
    },
  };
}

async function run(examples, { model = "ensemble", epochs = 8, journal = memoryJournal(), ...more } = {}) {
  const split = splitByParticipant(examples, 1);
  const preset = PRESETS[more.preset ?? "recommended"];
  const cues = range(examples[0].cues.length);
  const choices = {
    ...preset,
    recipe: { ...preset.recipe, epochs },
    cues,
    levels: 2,
    balance: "sampling",
    seed: 1,
  };
  const trained = await train(model, split, { ...choices, ...more }, journal);
  const on = (set) =>
    evaluate(split[set], trained.judge(split[set]), { levels: 2, cues: model === "ensemble" ? cues : [] });
  const heldOut = on("test");
  const counts = [0, 1].map((level) => split.training.filter((each) => each.level === level).length);
  const gain =
    classificationScores(heldOut.confusion).macroF1 -
    classificationScores(constantAnswer(heldOut.confusion, 0)).macroF1;
  return { ...trained, split, on, heldOut, gain, warnings: warningsAbout(heldOut.confusion, counts) };
}

test("a planted signal, delay included, lets the ensemble beat the majority baseline on unseen children", async () => {
  const { heldOut, gain, warnings } = await run(simulate(40, 14));
  expect(gain).toBeGreaterThan(0.35);
  for (const { auc } of [heldOut, ...heldOut.cues]) expect(auc).toBeGreaterThan(0.93);
  expect(warnings).toEqual([]);
});

test.each([
  ["tree", {}],
  ["cue-mlp", {}],
  ["pooled", {}],
  ["basic", { epochs: 20 }],
  ["adult", {}],
  ["mult", {}],
  ["contrastive", {}],
  ["contrastive", { balance: "loss" }],
])("so does %s %j", async (model, options) => {
  const { heldOut, gain } = await run(simulate(40, 14), { model, ...options });
  expect(gain).toBeGreaterThan(0.2);
  // The SVM reads only means, which hide the delay.
  expect(heldOut.auc).toBeGreaterThan(model === "adult" ? 0.65 : 0.8);
});

test("the ensemble learns a signal that lies only in the timing between two modalities, and the pooled model cannot", async () => {
  const examples = simulate(40, 16, timingOnly);
  const [ensemble, pooled] = [await run(examples, { epochs: 16 }), await run(examples, { model: "pooled" })];
  expect(ensemble.heldOut.auc).toBeGreaterThan(0.95);
  expect(ensemble.warnings).toEqual([]);
  expect(Math.abs(pooled.heldOut.auc - 0.5)).toBeLessThan(0.15);
});

test("with shuffled labels it does not beat the baseline, and the warnings say so", async () => {
  const examples = simulate(40, 14);
  const others = shuffled(examples, seededRandom(3));
  const { heldOut, warnings } = await run(
    examples.map(({ participant, sequences }, index) => ({ ...others[index], participant, sequences })),
  );
  // Three standard errors, on 84 trials.
  expect(Math.abs(heldOut.auc - 0.5)).toBeLessThan(0.2);
  expect(warnings).toEqual(["one-class", "no-better-than-baseline"]);
});

test("nor with a signal that only identifies the child, although its MulTs can tell the training children apart", async () => {
  const normal = randomNormal.source(seededRandom(5))();
  const traits = range(120).map((child) => ({
    level: Number(child % 10 < 3),
    marks: range(8).map(() => 3 * normal()),
  }));
  const plan = (_, child) => ({
    cues: [traits[child].level],
    level: traits[child].level,
    frames: 4,
    video: null,
    audio: null,
  });
  const examples = simulate(120, 4, plan).map((example, index) => {
    const { video } = example.sequences;
    video.values = video.values.map((value, at) => value + traits[index % 120].marks[at % 5]);
    return example;
  });
  // With no validation set nothing stops the MulTs memorising, which a second stage fitted in sample would trust.
  const split = splitByParticipant(examples, 1);
  const choices = {
    ...PRESETS.recommended,
    recipe: { ...PRESETS.recommended.recipe, epochs: 20 },
    cues: [0],
    levels: 2,
    seed: 1,
  };
  const { judge } = await train("ensemble", { ...split, validation: [] }, choices, memoryJournal());
  const unseen = [...split.validation, ...split.test];
  const [seen, heldOut] = [split.training, unseen].map((set) =>
    evaluate(set, judge(set), { levels: 2, cues: [0] }),
  );
  expect(seen.cues[0].auc).toBeGreaterThan(0.95);
  expect(warningsAbout(heldOut.confusion, [7, 3])).toContain("no-better-than-baseline");
  expect(Math.max(...judge(unseen).map(({ levels }) => levels[1]))).toBeLessThan(0.6);
});

test.each([
  [2, "the fifteenth", 15],
  [3, "the first", 1],
])("%i validation children can keep a member at no epoch before %s", async (children, _, epoch) => {
  const training = simulate(3, 8);
  // Whatever the members learn, these contradict.
  const validation = training.map((example, index) => ({
    ...example,
    participant: `V${index % children}`,
    cues: example.cues.map((cue) => 1 - cue),
  }));
  const journal = memoryJournal();
  const choices = { ...PRESETS.recommended, cues: [0, 1, 2], levels: 2, seed: 1 };
  const { predictor } = await train("ensemble", { training, validation }, choices, journal);
  expect(keptEpoch(journal.kept.get("cues/0").losses)).toBe(epoch);
  const recipe = { ...choices.recipe, epochs: epoch };
  const cutShort = await train(
    "ensemble",
    { training, validation: [] },
    { ...choices, recipe },
    memoryJournal(),
  );
  expect(predictor.members).toEqual(cutShort.predictor.members);
});

test("a seed gives the same model again, another seed does not, and no tensor is left behind", async () => {
  const before = tf.memory().numTensors;
  const trained = [];
  for (const seed of [1, 1, 2]) trained.push((await run(simulate(6, 4), { epochs: 3, seed })).predictor);
  expect(trained[1]).toEqual(trained[0]);
  expect(trained[2].members).not.toEqual(trained[0].members);
  expect(tf.memory().numTensors).toBe(before);
});

test.each([
  ["ensemble", 6, "recommended"],
  ["ensemble", 40, "recommended"],
  ["contrastive", 12, "recommended"],
  ["mult", 2, "paper"],
])(
  "%s, stopped after %i epochs of the %s preset and resumed, ends as an unbroken run does",
  async (model, stop, preset) => {
    const options = { model, preset, epochs: 4 };
    const journal = memoryJournal(stop);
    await expect(run(simulate(6, 4), { ...options, journal })).rejects.toThrow("Stopped.");
    // A mark that a fit which started afresh would lose.
    const [name, { losses }] = [...journal.kept].at(-1);
    losses[0].training = -1;
    const [resumed, unbroken] = [
      await run(simulate(6, 4), { ...options, journal }),
      await run(simulate(6, 4), options),
    ];
    expect(journal.kept.get(name).losses[0].training).toBe(-1);
    expect(resumed.judge(resumed.split.test)).toEqual(unbroken.judge(unbroken.split.test));
  },
);

test("nothing about the test children reaches the model", async () => {
  const examples = simulate(6, 4);
  const { predictor, split } = await run(examples, { epochs: 2 });
  const stranger = simulate(9, 4).at(-1);
  stranger.sequences.video.values.fill(50);
  const swapped = examples.map((example) =>
    split.test.includes(example) ? { ...stranger, participant: example.participant } : example,
  );
  expect((await run(swapped, { epochs: 2 })).predictor).toEqual(predictor);
});

test("a cue that could not be seen is not learnt as absent", async () => {
  const examples = simulate(4, 12).map((example, index) => ({
    ...example,
    cues: [index % 3 === 0 ? 1 : null, ...example.cues.slice(1)],
  }));
  const { judge, split } = await run(examples, { epochs: 15 });
  expect(Math.min(...judge(split.training).map(({ cues }) => cues[0]))).toBeGreaterThan(0.8);
});

test("one trial alone gets the prediction it had in a batch, whatever its missing frames hold", async () => {
  const { predictor, split, judge } = await run(simulate(6, 4), { epochs: 2 });
  const { video, audio } = split.test[1].sequences;
  expect(predict(predictor, [{ video, audio }])[0].levels[1]).toBeCloseTo(judge(split.test)[1].levels[1], 5);
  const unmeasured = { ...audio, present: audio.present.map(() => 0) };
  expect(predict(predictor, [{ video, audio: unmeasured }])).toEqual(predict(predictor, [{ video }]));
});

test("a trace rises when the cues appear, ends at the prediction, and names the cues that drove it", async () => {
  const { predictor } = await run(simulate(30, 12));
  const [{ sequences }] = simulate(1, 1, () => ({ cues: [], frames: 7, video: 4, audio: 4 }));
  const { moments, levels, effects } = trace(predictor, sequences);
  expect(moments.map(({ timeMs }) => timeMs)).toEqual([350, 700]);
  expect(moments[0].levels[1]).toBeLessThan(0.3);
  expect(levels[1]).toBeGreaterThan(0.7);
  expect(levels[1]).toBeCloseTo(predict(predictor, [sequences])[0].levels[1], 5);
  expect(mean(effects.slice(0, 2))).toBeGreaterThan(0.2);
  const [calm] = predict(predictor, [
    simulate(1, 1, () => ({ frames: 6, video: null, audio: null }))[0].sequences,
  ]);
  expect(Math.max(...cueEffects(predictor, calm))).toBeLessThan(0.1);
});

test.each([[["video"]], [["audio", "video", "words"]]])(
  "the modalities %j fit a tiny set exactly",
  async (names) => {
    const examples = simulate(3, 4).map(({ sequences, ...example }) => ({
      ...example,
      sequences: Object.fromEntries(names.map((name) => [name, sequences[name] ?? sequences.audio])),
    }));
    const training = (await run(examples, { epochs: 60 })).on("training");
    expect(classificationScores(training.confusion).accuracy).toBe(1);
    expect(training.cues.map(({ right }) => right)).toEqual([8, 8, 8]);
  },
);
