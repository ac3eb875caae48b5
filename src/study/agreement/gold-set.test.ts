import { range } from "d3-array";
import { expect, test } from "vitest";
import { labelBy } from "../../../scripts/simulated-coding";
import { newParticipant } from "../records/participant";
import { newTrial } from "../records/trial";
import { UNCERTAINTY_CODEBOOK } from "../video/codebook-preset";
import { queueOf } from "../video/queue";
import { type GoldCodes, goldSubmission, goldTasksFor, scoreGold, suggestGoldTrials } from "./gold-set";

function showing(present: string[], level = "uncertain"): GoldCodes {
  const marks = UNCERTAINTY_CODEBOOK.cues.map(
    ({ id }) => [id, present.includes(id) ? "present" : "absent"] as const,
  );
  return { marks: Object.fromEntries(marks), level };
}

function score(passMark: number, ...pairs: [GoldCodes, GoldCodes][]) {
  return scoreGold(
    { passMark },
    pairs.map(([answer, given]) => ({ answer, given: { ...given, independent: true } })),
  );
}

test("marking nothing fails, though it matches 12 of 13 cues", () => {
  expect(score(0.8, [showing(["smile"]), showing([])])).toMatchObject({
    cues: 0,
    level: 1,
    verdict: "failed",
  });
});

test("the cues and the overall label must each reach the pass mark", () => {
  const answer = showing(["smile", "delay", "head-tilt"]);
  expect(score(0.8, [answer, showing(["smile", "delay"])])).toMatchObject({ cues: 0.8, verdict: "passed" });
  expect(score(0.8, [answer, showing(["smile", "delay", "look-away"])])).toMatchObject({
    cues: 4 / 6,
    verdict: "failed",
  });
  expect(score(0.8, [answer, { ...answer, level: "unclear" }])).toMatchObject({
    cues: 1,
    level: 0,
    verdict: "failed",
  });
});

test("cannot see is no way round a cue, but an answer that could not see is not scored", () => {
  const unseen: GoldCodes = { marks: { smile: "cannot-see", delay: "cannot-see" }, level: "uncertain" };
  expect(score(0.8, [showing(["smile"]), unseen]).byCue).toEqual([
    { cue: "delay", found: 0, missed: 0, wrong: 1 },
    { cue: "smile", found: 0, missed: 1, wrong: 0 },
  ]);
  expect(score(0.8, [unseen, showing(["smile"])])).toMatchObject({ cues: null, verdict: "passed" });
});

test("an attempt needs both passes, and does not count after a suggestion or a look", () => {
  const task = { set: "set", trial: "t", participant: "p", coder: "b" };
  const muted = labelBy("b", { id: "t", participant: "p" });
  const unmuted = { ...muted, pass: "unmuted" as const };
  expect(goldSubmission(task, [muted, { ...unmuted, stage: "draft" }], null)).toBeNull();
  const verdicts = [
    goldSubmission(task, [muted, unmuted], null),
    goldSubmission(task, [{ ...muted, assisted: true }, unmuted], null),
    goldSubmission(task, [muted, unmuted], { ...task, unblinded: ["unmuted"] }),
  ].map((given) => scoreGold({ passMark: 0.8 }, [{ answer: muted, given: given! }]).verdict);
  expect(verdicts).toEqual(["passed", "not-independent", "not-independent"]);
});

test("a suggested set has the rare level and the rare cue", () => {
  const candidates = range(100).map((index) => ({
    trial: `t${index}`,
    participant: "p",
    ...showing(index === 70 ? ["smile"] : [], index === 40 ? "unclear" : "not-uncertain"),
  }));
  expect(suggestGoldTrials(candidates, 2, "seed").sort()).toEqual(["t40", "t70"]);
  expect(new Set(suggestGoldTrials(candidates, 500, "seed")).size).toBe(100);
});

test("a coder's gold trials are those they have not met, and they come first whatever the assignment", () => {
  const trials = range(12).map((index) =>
    newTrial("p", `${index}`, { clip: `c${index}`, startMs: 0, endMs: 1 }),
  );
  const ids = trials.map(({ id }) => id);
  const answers = ids.slice(0, 3).map((trial) => ({ set: "set", trial, participant: "p", ...showing([]) }));
  const gold = goldTasksFor("b", answers, [
    { coder: "b", trial: ids[0]! },
    { coder: "a", trial: ids[1]! },
  ]);
  const assignments = [
    { participant: "p", trials: ids.slice(3).map((trial) => ({ trial, coders: ["a", "b"] })) },
  ];
  const queue = (coder: string) =>
    queueOf(coder, { study: "s", trials, participants: [newParticipant("p")], assignments, gold }).map(
      ({ id }) => id,
    );
  expect(new Set(queue("b").slice(0, 2))).toEqual(new Set(ids.slice(1, 3)));
  expect([queue("a").length, queue("b").length]).toEqual([9, 11]);
});
