import { extent, group, range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Assignment } from "../records/assignment";
import { assignCoders, type AssignmentSources } from "./assign-coders";
import { codersByTrial } from "./queue";

const RUNS = { seed: 4, numRuns: 150 };
const coderIds = (count: number) => range(count).map((index) => `coder-${index}`);
const sourcesOf = (sizes: number[], more: Partial<AssignmentSources> = {}): AssignmentSources => ({
  trials: sizes.flatMap((size, child) =>
    range(size).map((index) => ({ id: `${child}/${index}`, participant: `p${child}` })),
  ),
  previous: [],
  begun: [],
  away: new Set(),
  gold: [],
  looks: [],
  ...more,
});
const seatsOf = (assignments: Assignment[]) => assignments.flatMap(({ trials }) => trials);
const spread = (coders: string[], seated: string[]) => {
  const [fewest, most] = extent(coders, (coder) => seated.filter((each) => each === coder).length);
  return most! - fewest!;
};
const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 12 });
const plans = fc.record({
  seed: fc.nat(),
  doubleShare: fc.nat(100).map((percent) => percent / 100),
  coders: fc.integer({ min: 2, max: 6 }).map(coderIds),
});
const LAB = { seed: 1, doubleShare: 0.25, coders: coderIds(5) };

test("every trial has a coder, and each participant's share has a second, different one", () => {
  fc.assert(
    fc.property(plans, sizes, (plan, counts) => {
      const assignments = assignCoders(plan, sourcesOf(counts));
      for (const { participant, trials } of assignments) {
        const count = counts[Number(participant.slice(1))]!;
        expect(trials).toHaveLength(count);
        const doubled = trials.filter(({ coders }) => new Set(coders).size === 2);
        expect(doubled).toHaveLength(Math.ceil((Math.round(plan.doubleShare * 100) * count) / 100));
        expect(
          spread(
            plan.coders,
            trials.map(({ coders }) => coders[0]!),
          ),
        ).toBeLessThanOrEqual(2);
      }
      expect(
        spread(
          plan.coders,
          seatsOf(assignments).map(({ coders }) => coders[0]!),
        ),
      ).toBeLessThanOrEqual(1);
      if (plan.coders.length > 2)
        expect(
          spread(
            plan.coders,
            seatsOf(assignments).flatMap(({ coders }) => coders),
          ),
        ).toBeLessThanOrEqual(3);
    }),
    RUNS,
  );
});

test("68 children of 30 trials load five coders alike and pair each with every other", () => {
  const seats = seatsOf(assignCoders(LAB, sourcesOf(range(68).map(() => 30))));
  expect(
    spread(
      LAB.coders,
      seats.flatMap(({ coders }) => coders),
    ),
  ).toBeLessThanOrEqual(2);
  const pairs = group(
    seats.filter(({ coders }) => coders.length === 2),
    ({ coders }) => coders.toSorted().join(),
  );
  expect(pairs.size).toBe(10);
  for (const alike of pairs.values()) expect(Math.abs(alike.length - 54.4)).toBeLessThan(11);
});

test("the seed decides, and the order of the input does not", () => {
  const sources = sourcesOf([9, 9, 9]);
  const reversed = { ...sources, trials: sources.trials.toReversed() };
  expect(assignCoders({ ...LAB, coders: LAB.coders.toReversed() }, reversed)).toEqual(
    assignCoders(LAB, sources),
  );
  expect(assignCoders({ ...LAB, seed: 2 }, sources)).not.toEqual(assignCoders(LAB, sources));
});

test("assigning again keeps begun trials, their primary coder, and all of a coder's who is away", () => {
  fc.assert(
    fc.property(plans, sizes, fc.nat(), (plan, counts, seed) => {
      const previous = assignCoders(plan, sourcesOf(counts));
      const begun = seatsOf(previous)
        .filter((_, index) => index % 3 === 0)
        .map(({ trial, coders }) => ({ trial, coder: coders.at(-1)! }));
      const next = { ...plan, seed, coders: [...plan.coders, "newcomer"] };
      const after = codersByTrial(
        assignCoders(next, sourcesOf([...counts, 10], { previous, begun, away: new Set(["coder-0"]) })),
      );
      for (const { trial, coders } of seatsOf(previous)) {
        if (!coders.includes("coder-0") && !begun.some((work) => work.trial === trial)) continue;
        expect(after.get(trial)!.slice(0, coders.length)).toEqual(coders);
      }
    }),
    RUNS,
  );
});

test("a coder who has left keeps only what they began", () => {
  const previous = assignCoders(LAB, sourcesOf([20, 20]));
  const { trial } = seatsOf(previous).find(({ coders }) => coders[0] === "coder-4")!;
  const sources = sourcesOf([20, 20], { previous, begun: [{ trial, coder: "coder-4" }] });
  const theirs = seatsOf(assignCoders({ ...LAB, coders: coderIds(4) }, sources)).filter(({ coders }) =>
    coders.includes("coder-4"),
  );
  expect(theirs.map((seat) => seat.trial)).toEqual([trial]);
});

test("a newcomer who has to catch up still gets trials of every participant", () => {
  const begun = range(10).flatMap((child) =>
    range(10).map((index) => ({ trial: `${child}/${index}`, coder: "coder-0" })),
  );
  const assignments = assignCoders(
    { seed: 1, doubleShare: 0, coders: coderIds(2) },
    sourcesOf(
      range(10).map(() => 30),
      { begun },
    ),
  );
  for (const { trials } of assignments)
    expect(trials.filter(({ coders }) => coders[0] === "coder-1")).toHaveLength(15);
});

test("nobody gets a trial on which their labels would not count", () => {
  const { trials } = sourcesOf([40]);
  const all = (coder: string) => trials.map(({ id }) => ({ coder, trial: id }));
  const seats = seatsOf(
    assignCoders(
      LAB,
      sourcesOf([40], { gold: all("coder-0"), begun: all("coder-0"), looks: all("coder-1") }),
    ),
  );
  const doubled = seats.filter(({ coders }) => coders.length === 2);
  expect(doubled).toHaveLength(10);
  expect(seats.flatMap(({ coders }) => coders)).not.toContain("coder-0");
  expect(doubled.flatMap(({ coders }) => coders)).not.toContain("coder-1");
});
