import { expect, test } from "vitest";
import { labelBy } from "../../../scripts/simulated-coding";
import { newTrial } from "../records/trial";
import { PASSES } from "./blinding";
import { withheldFrom, type WithholdingSources } from "./withheld";

const trials = ["1", "2", "3"].map((name) => newTrial("p1", name, { clip: name, startMs: 0, endMs: 1000 }));
const [first, second] = [trials[0]!, trials[1]!];
const bothPasses = (coder: string, trial = first) => PASSES.map((pass) => labelBy(coder, trial, { pass }));
const others = trials.flatMap((trial) => [...bothPasses("aa", trial), ...bothPasses("bb", trial)]);
const assignments = [{ participant: "p1", trials: [{ trial: second.id, coders: ["aa", "me"] }] }];

function withheld(role: "lead" | "coder", { labels = [], ...more }: Partial<WithholdingSources> = {}) {
  const sources = { trials, labels: [...others, ...labels], looks: [], assignments: [], gold: [], ...more };
  const hidden = withheldFrom({ id: "me", role }, sources);
  return trials.filter(({ id }) => hidden.has(id)).map(({ name }) => name);
}

test("a coder's figures have only the trials that they have finished, whatever is assigned", () => {
  expect(withheld("coder", { labels: bothPasses("me"), assignments })).toEqual(["2", "3"]);
});

test("a lead who codes nothing sees the whole study", () => {
  expect(withheld("lead")).toEqual([]);
});

test("a lead's figures lack what is assigned to them and what they have begun", () => {
  expect(withheld("lead", { assignments })).toEqual(["2"]);
  expect(withheld("lead", { assignments, labels: [labelBy("me", first, {})] })).toEqual(["1", "2"]);
});

test("with no assignment, a lead who has begun coding has every trial ahead of them", () => {
  expect(withheld("lead", { labels: bothPasses("me") })).toEqual(["2", "3"]);
});

test("a trial without footage cannot be coded, so it is kept from no lead", () => {
  const unfilmed = trials.map((trial) => ({ ...trial, footage: null }));
  expect(withheld("lead", { labels: bothPasses("me"), trials: unfilmed })).toEqual([]);
});

test("a lead who codes alone sees their own muted labels", () => {
  const sources = { trials, labels: [labelBy("me", first, {})], looks: [], assignments: [], gold: [] };
  expect(withheldFrom({ id: "me", role: "lead" }, sources).size).toBe(0);
});

test("a recorded look brings a trial back", () => {
  const looks = [{ coder: "me", trial: second.id, participant: "p1", unblinded: [...PASSES] }];
  expect(withheld("lead", { assignments, looks })).toEqual([]);
});
