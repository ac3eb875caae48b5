import { expect, test } from "vitest";
import { blankLabel } from "../records/label";
import { newParticipant } from "../records/participant";
import { newTrial } from "../records/trial";
import { unassistable } from "./assistance";
import { queueOf } from "./queue";
import { relabel } from "./two-pass";
import { workPackage } from "./work-package";

const trials = ["sure", "doubtful", "double", "gold", "plain"].map((id) => ({
  ...newTrial("p", id, { clip: id, startMs: 0, endMs: 1 }),
  id,
}));
const suggest = (trial, probability) => ({
  trial,
  levels: [{ probability }, { probability: 1 - probability }],
});
const sources = {
  study: "s",
  trials,
  participants: [newParticipant("p")],
  assignments: [
    { trials: trials.map(({ id }) => ({ trial: id, coders: id === "double" ? ["a", "b"] : ["a"] })) },
  ],
  gold: [{ trial: "gold", coder: "b" }],
  suggestions: [suggest("sure", 1), suggest("doubtful", 0.4), suggest("double", 0.5), suggest("gold", 0.5)],
};

test("no suggestion is for a trial that is assigned twice, is gold, or that someone else has begun", () => {
  const labels = [
    { trial: "plain", coder: "b" },
    { trial: "sure", coder: "a" },
  ];
  expect(unassistable({ ...sources, labels }, "a")).toEqual(new Set(["double", "gold", "plain"]));
});

test("the most doubtful trials come first, and a ruled-out suggestion neither moves a trial nor leaves in a work package", () => {
  const order = (suggestions) => queueOf("a", { ...sources, suggestions }).map(({ id }) => id);
  expect(order(sources.suggestions)).toEqual([
    "doubtful",
    "sure",
    ...order([]).filter((id) => !["doubtful", "sure"].includes(id)),
  ]);
  const packaged = workPackage("a", sources, []).filter((entity) => entity.startsWith("suggestion/"));
  expect(packaged.sort()).toEqual(["doubtful", "plain", "sure"].map((id) => `suggestion/${id}/`));
});

test("a label that was marked as assisted stays so, whatever another tab saves", () => {
  const label = { ...blankLabel("a", { id: "t", participant: "p" }, "muted", 1), stage: "draft" };
  const work = { labels: { muted: { ...label, assisted: true }, unmuted: null } };
  expect(relabel(label, work, false).body).toMatchObject({ assisted: true });
});
