import { range } from "d3-array";
import { expect, test } from "vitest";
import type { Label } from "../records/label";
import { newParticipant } from "../records/participant";
import { newTrial } from "../records/trial";
import { queueOf, type QueueSources } from "./queue";
import { statusAt, trialGrid } from "./trial-grid";

const filmed = (participant: string, name: string, clip = participant + name) =>
  newTrial(participant, name, { clip, startMs: 0, endMs: 1 });
const finished = (coder: string, trial: string) =>
  ["muted", "unmuted"].map((pass) => ({ coder, trial, pass, stage: "finished" }) as Label);
const trials = [
  filmed("p2", "1"),
  filmed("p2", "2"),
  filmed("p2", "10"),
  filmed("p2", "10", "again"),
  { ...filmed("p10", "1"), exclusion: "Fussy" },
  newTrial("p10", "2", null),
  filmed("p10", "extra"),
  filmed("p11", "1"),
  filmed("p11", "10"),
];
const sources: QueueSources = {
  study: "study",
  trials,
  participants: [newParticipant("P10"), newParticipant("P2"), { ...newParticipant("P11"), consent: "none" }],
  assignments: [
    {
      participant: "p2",
      trials: trials
        .slice(0, 2)
        .map(({ id }, index) => ({ trial: id, coders: ["a", "b"].slice(0, index + 1) })),
    },
  ],
  gold: [],
};

test("the grid tells coded, begun, missing, repeated and excluded trials apart", () => {
  const grid = trialGrid(sources, [...finished("a", trials[0]!.id), ...finished("a", trials[1]!.id)]);
  expect(grid.columns.map(({ name }) => name)).toEqual(["1", "2", "10", "extra"]);
  expect(
    grid.rows.map((row) => [row.code, ...range(4).map((column) => statusAt(grid, row, column))]),
  ).toEqual([
    ["P2", "coded", "begun", "repeated", null],
    ["P10", "excluded", "missing", "missing", "uncoded"],
    ["P11", "excluded", "missing", "excluded", null],
  ]);
  expect(grid.counts).toEqual({ coded: 1, begun: 1, uncoded: 1, missing: 3, repeated: 1, excluded: 3 });
  expect(grid.exclusions).toEqual([
    { reason: "No consent", trials: 2 },
    { reason: "Fussy", trials: 1 },
  ]);
});

test("a queue holds the coder's own trials, or before any assignment all that can be coded", () => {
  expect(queueOf("b", sources)).toEqual([trials[1]]);
  expect(new Set(queueOf("b", { ...sources, assignments: [] }))).toEqual(
    new Set([...trials.slice(0, 4), trials[6]]),
  );
});

test("each coder has their own order, which new trials do not disturb", () => {
  const many = range(40).map((index) => filmed("p2", String(index)));
  const order = (coder: string, count: number) =>
    queueOf(coder, { ...sources, assignments: [], trials: many.slice(0, count) }).map(({ name }) =>
      Number(name),
    );
  expect(order("a", 30)).not.toEqual(range(30));
  expect(order("a", 30)).not.toEqual(order("b", 30));
  expect(order("a", 40).filter((index) => index < 30)).toEqual(order("a", 30));
});
