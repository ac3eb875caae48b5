import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { labelBy, stored } from "../../../scripts/simulated-coding";
import { finalTrials } from "../agreement/final-labels";
import { type ConditionAssignment, conditionKind, CONDITIONS } from "../records/dot-task";
import { DEFAULT_FINAL_RULE } from "../records/final-rule";
import { newParticipant } from "../records/participant";
import { type Trial, trialKind } from "../records/trial";
import { queueOf } from "../video/queue";
import { recordedTrials } from "../video/recorded-trials";
import { workPackage } from "../video/work-package";
import { workloads } from "../video/workloads";
import { conditionCounts } from "./condition";
import { dotArrays } from "./dot-arrays";
import { addedRun } from "./run-move";
import { afterRecordings, progressOf } from "./run-plan";
import { DEFAULT_SETTINGS, readPairs } from "./settings";
import { repeatedTakes } from "./takes";
import { testTrials, trialAttributes } from "./trial-plan";

/** As the first release stored it. */
const OLD: ConditionAssignment = { participant: "p1", condition: "Hard-First", seed: 1 };
const GIVEN = { ...OLD, settings: DEFAULT_SETTINGS, drawnFor: "p1" };
const CHANGED = { ...DEFAULT_SETTINGS, pairs: readPairs("12:4"), seed: 2 };
const PLAN = testTrials(DEFAULT_SETTINGS, "p1", "Hard-First");

/** The study's trials after one more recording, in which the trials at these places were answered. */
function play(before: Trial[], places: number[], clip: string, durationMs = 1e6, participant = "p1") {
  const spans = places.map((order, at) => ({
    name: String(order),
    startMs: at * 10,
    endMs: at * 10 + 9,
    feedbackMs: at * 10 + 5,
    exclusion: null,
    attributes: trialAttributes(PLAN[order - 1]!, {
      condition: "Hard-First",
      order,
      feedback: "neutral",
      displayMs: 1,
      lostPictureMs: 0,
      answer: { side: "left", responseMs: 1 },
    }),
  }));
  return [...before, ...recordedTrials({ participant, spans }, { fingerprint: clip, durationMs }, before)];
}

test("however often it is stopped or crashes, carrying on gives each trial once, and keeps every take", () => {
  const stops = fc.array(fc.record({ played: fc.nat(12), lostMs: fc.nat(25) }), { maxLength: 6 });
  fc.assert(
    fc.property(stops, (runs) => {
      let trials: Trial[] = [];
      for (const [index, { played, lostMs }] of [...runs, { played: 30, lostMs: 0 }].entries()) {
        const progress = progressOf(GIVEN, trials, CHANGED);
        if (progress.kind === "finished") break;
        const done = progress.kind === "unfinished" ? progress.rest.done : new Set();
        const places = range(1, 31)
          .filter((place) => !done.has(place))
          .slice(0, played);
        trials = play(trials, places, `c${index}`, Math.max(1, places.length * 10 - lostMs));
      }
      const usable = trials.filter(({ exclusion }) => exclusion === null);
      expect(usable.map(({ name }) => name)).toEqual(range(1, 31).map(String));
      expect(new Set(trials.map(({ id }) => id)).size).toBe(trials.length);
      expect(progressOf(GIVEN, trials, CHANGED).kind).toBe("finished");
    }),
    { seed: 1 },
  );
});

test("a run carries on with its own settings and no practice, whatever the study's are now", () => {
  expect(progressOf(GIVEN, play([], [1, 2, 4], "a"), CHANGED)).toMatchObject({
    next: 3,
    left: 27,
    rest: { settings: { ...DEFAULT_SETTINGS, practiceTrials: 0 }, drawnFor: "p1" },
  });
});

test("a run of the first release carries on, unless the settings now give other trials", () => {
  const trials = play([], [1, 2], "a");
  expect(conditionKind.put(OLD).body).toEqual(OLD);
  expect(progressOf(OLD, trials, { ...DEFAULT_SETTINGS, seed: 9 })).toMatchObject({ next: 3, total: 30 });
  expect(progressOf(OLD, trials, CHANGED).kind).toBe("other-settings");
});

test("a later recording shows other dots", () => {
  const shown = range(3).map((earlier) => JSON.stringify(dotArrays(afterRecordings(PLAN[0]!, earlier))));
  expect(new Set(shown).size).toBe(3);
});

test("a trial that was done twice gets one final label: the first take's, or the next if that is excluded", () => {
  const counted = (trials: Trial[]) => {
    const records = {
      participants: stored([newParticipant("p1")]),
      trials: stored(trials),
      labels: stored(trials.map((trial) => labelBy("a", trial))),
      amendments: [],
      goldTasks: [],
      adjudications: [],
    };
    const { rows } = finalTrials(records, DEFAULT_FINAL_RULE, new Map(), []);
    return rows.map(({ trial }) => `${trial.footage?.clip}${trial.attributes.order}`).sort();
  };
  const trials = play(play([], [1, 2], "z"), [1, 2, 3], "b");
  expect(counted(trials)).toEqual(["b3", "z1", "z2"]);
  expect(counted(trials.with(0, { ...trials[0]!, exclusion: "Looked away" }))).toEqual(["b1", "b3", "z2"]);
  const asFirstReleased = trials.map((trial, at) =>
    at < 2 ? trial : { ...trial, name: `Run 2: ${trial.name}` },
  );
  expect(counted(asFirstReleased)).toEqual(["b3", "z1", "z2"]);
  const fromTwoDevices = [...play([], [1, 2], "z"), ...play([], [1, 2], "b")];
  expect(counted(fromTwoDevices)).toEqual(["b1", "b2"]);
});

test("a run in the other condition fills no gap, as its places hold other pairs", () => {
  const easyFirst = (trial: Trial) => ({
    ...trial,
    attributes: { ...trial.attributes, condition: "Easy-First" },
  });
  const [first, ...later] = play(play([], [1], "z"), [1, 2, 3], "b");
  const trials = [first!, ...later.map(easyFirst)];
  expect(repeatedTakes(trials)).toEqual(new Set(later.map(({ id }) => id)));
  expect(progressOf(GIVEN, trials, CHANGED)).toMatchObject({ next: 2, rest: { condition: "Hard-First" } });

  const relabelled = later.map((trial) => ({
    ...trial,
    attributes: { ...trial.attributes, condition: trial.name },
  }));
  expect(repeatedTakes(relabelled).size).toBe(0);

  const preferred = trials.with(0, { ...first!, exclusion: "Wrong code" });
  expect(repeatedTakes(preferred).size).toBe(0);
  expect(progressOf(GIVEN, preferred, CHANGED)).toMatchObject({ next: 4, rest: { condition: "Easy-First" } });
});

test("a repeat is in no queue or workload unless it is gold, until the first take is excluded", () => {
  const [first, repeat] = play(play([], [1], "z"), [1], "b") as [Trial, Trial];
  const sources = {
    study: "s",
    trials: [first, repeat],
    participants: [newParticipant("p1")],
    assignments: [],
    gold: [],
  };
  expect(queueOf("a", sources)).toEqual([first]);
  expect(workloads(sources, []).trials).toBe(1);
  expect(queueOf("a", { ...sources, trials: [{ ...first, exclusion: "Looked away" }, repeat] })).toEqual([
    repeat,
  ]);
  const gold = [{ set: "g", coder: "a", trial: repeat.id, participant: "p1" }];
  expect(queueOf("a", { ...sources, gold })).toEqual([repeat, first]);
});

test("a take that an old work package left behind displaces no other", () => {
  const [first, repeat] = play(play([], [1], "z"), [1], "b") as [Trial, Trial];
  const assignments = [{ participant: "p1", trials: [{ trial: repeat.id, coders: ["a"] }] }];
  const sources = { study: "s", participants: [newParticipant("p1")], assignments, gold: [] };
  expect(queueOf("a", { ...sources, trials: [first, repeat] })).toEqual([repeat]);
  const now = { ...sources, assignments: [], trials: [{ ...first, exclusion: "Looked away" }, repeat] };
  expect(workPackage("a", now, [])).toContain(trialKind.entity(first.id));
});

test("a run that is recovered after the child has played again is still their first", () => {
  const again = play([], [1, 2], "a");
  const cut = play(again, [1], "z").slice(again.length);
  const at = (clip: string, startedAtMs: number) => ({ clip, participant: "p1", startedAtMs });
  const runs = (trials: readonly Trial[]) =>
    trials.map(({ footage, attributes }) => `${footage?.clip}${attributes.run}`);
  expect(runs(addedRun(at("z", 1), cut, [at("a", 2)], again))).toEqual(["z1", "a2", "a2"]);
  expect(runs(addedRun(at("z", 3), cut, [at("a", 2)], again))).toEqual(["z2"]);
});

test("another child's trials, and a lab's own with an order column, are no repeats", () => {
  const own = play(play([], [1], "a"), [1], "b").map((trial) => ({ ...trial, attributes: { order: "1" } }));
  expect(repeatedTakes([...own, ...play(play([], [1], "c"), [1], "d", 1e6, "p2")]).size).toBe(0);
});

test("the counts do not depend on the condition of a child whose trials are closed to the viewer", () => {
  for (const condition of CONDITIONS)
    expect(conditionCounts([OLD, { participant: "p2", condition, seed: 1 }], play([], [1], "a"))).toEqual({
      counts: [
        ["Easy-First", 0],
        ["Hard-First", 1],
      ],
      hidden: 1,
    });
});
