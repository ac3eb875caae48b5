import { groups, mean, sum } from "d3-array";
import { expect, test } from "vitest";
import { valueOrNull } from "../../stats/estimate";
import { rocAuc } from "../../stats/roc-auc";
import { DEMO_SEED } from "./demo-study";
import { simulatedChildren } from "./simulated-children";

const records = simulatedChildren(DEMO_SEED);
const ofKind = (wanted) => records.filter(({ kind }) => kind === wanted).map(({ body }) => body);
const byTrial = groups(
  ofKind("label").filter(({ pass }) => pass === "muted"),
  ({ trial }) => trial,
).map(([, labels]) => labels);

test("68 children do 30 trials each, at the paper's label shares and cue rates", () => {
  const trials = ofKind("trial");
  const muted = byTrial.map(([first]) => first);
  const uncertain = muted.filter(({ level }) => level === "uncertain");
  const rate = (labels, cue) => mean(labels, ({ marks }) => marks[cue] === "present");
  expect([ofKind("participant").length, new Set(trials.map(({ id }) => id)).size]).toEqual([68, 2040]);
  expect(uncertain.length / 2040).toBeCloseTo(0.138, 3);
  expect(mean(muted, ({ level }) => level === "unclear")).toBeCloseTo(0.053, 3);
  expect(mean(trials, ({ attributes }) => attributes.correct === "yes")).toBeCloseTo(0.793, 3);
  expect(mean(trials, ({ attributes }) => attributes.difficulty === "hard")).toBe(0.5);
  expect(mean(trials, ({ attributes }) => attributes.area === "congruent")).toBe(0.5);
  expect(rate(muted, "eyebrow-scrunch")).toBeCloseTo(0.06, 2);
  expect(rate(uncertain, "eyebrow-scrunch")).toBeCloseTo(0.22, 2);
  expect(rate(muted, "delay")).toBeCloseTo(0.03, 2);
  expect(rate(uncertain, "delay")).toBeCloseTo(0.17, 2);
});

test("every event falls before the feedback, and every trial has simulated video features", () => {
  const ends = new Map(ofKind("trial").map(({ id, feedbackMs }) => [id, feedbackMs]));
  const late = ofKind("label").filter(({ trial, events }) =>
    events.some(({ offsetMs }) => offsetMs > ends.get(trial)),
  );
  expect(late).toEqual([]);
  const video = ofKind("imported-features").filter(
    ({ modality, origin }) => modality === "video" && origin === "simulated",
  );
  expect(video).toHaveLength(2040);
});

test("a sixth of the trials are coded twice, and every disagreement is settled", () => {
  const pairs = byTrial.filter(({ length }) => length === 2);
  const differing = pairs.filter(([first, second]) => first.level !== second.level);
  const rulings = new Map(ofKind("trial-adjudication").map(({ trial, decisions }) => [trial, decisions]));
  expect([pairs.length, differing.length > 10]).toEqual([340, true]);
  for (const [{ trial, level }] of differing)
    expect(rulings.get(trial)).toContainEqual(expect.objectContaining({ item: "level:muted", value: level }));
});

test("the ensemble's five cues, known without error, give the AUC of 0.73 that the guide states", () => {
  const cues = ["delay", "eyebrow-raise", "eyebrow-scrunch", "look-to-adult", "hand-on-face"];
  const trials = byTrial.map(([{ level, marks }]) => ({
    isPositive: level === "uncertain",
    shown: cues.map((cue) => Number(marks[cue] === "present")),
  }));
  const logOdds = (cue, isPositive) => {
    const rate = mean(trials, (trial) => (trial.isPositive === isPositive ? trial.shown[cue] : null))!;
    return Math.log(rate / (1 - rate));
  };
  const weights = cues.map((_, cue) => logOdds(cue, true) - logOdds(cue, false));
  const scored = trials.map((trial) => ({
    ...trial,
    score: sum(trial.shown, (has, cue) => has * weights[cue]!),
  }));
  expect(valueOrNull(rocAuc(scored))).toBeCloseTo(0.73, 2);
});
