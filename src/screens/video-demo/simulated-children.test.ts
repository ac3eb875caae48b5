import { mean } from "d3-array";
import { expect, test } from "vitest";
import { simulatedChildren } from "./simulated-children";

const records = simulatedChildren(1);
const ofKind = (wanted) => records.filter(({ kind }) => kind === wanted).map(({ body }) => body);

test("68 children do 30 trials each, at the paper's label shares and cue rates", () => {
  const trials = ofKind("trial");
  const muted = ofKind("label").filter(({ pass }) => pass === "muted");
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
