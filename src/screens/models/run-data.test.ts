import { range } from "d3-array";
import { expect, test } from "vitest";
import { UNCERTAINTY_CODEBOOK } from "../../study/video/codebook-preset";
import { runData, withoutTested } from "./run-data";
import { jobsOf, piecesOf } from "./run-jobs";

const codebook = { ...UNCERTAINTY_CODEBOOK, cues: UNCERTAINTY_CODEBOOK.cues.slice(0, 2) };
const settings = { architectures: ["ensemble"], cues: ["delay"], seed: 1, seeds: 3 };
const video = { names: ["a"], stepMs: 100, values: Float32Array.of(1), present: Uint8Array.of(1) };

function trials(change) {
  return range(120).map((at) => ({
    trial: `t${at}`,
    participant: `p${at % 20}`,
    sequences: { video },
    versions: { video: "one" },
    cues: [at % 2, Number(at % 3 === 0)],
    level: at % 3 === 0 ? 2 : 0,
    assisted: false,
    ageGroup: null,
    set: null,
    ...change?.(at),
  }));
}
const dataOf = (change, more = {}) =>
  runData({ codebook, trials: trials(change), withheld: [] }, { ...settings, ...more });

test("assisted labels may be learnt from, but are in neither the validation nor the test set", () => {
  const { split, header } = dataOf((at) => ({ assisted: at < 40 }));
  const assisted = Object.values(split).map((set) => set.filter((each) => each.assisted).length);
  expect(assisted).toEqual([30, 0, 0]);
  expect(header.leftOut.assisted).toBe(10);
  expect(() => dataOf(() => ({ assisted: true }))).toThrow("coded without a model's suggestions");
});

test("features of two versions never feed one model, and words alone do not make a trial usable", () => {
  const change = (at) =>
    at < 7 ? { versions: { video: "two" } } : at < 10 && { sequences: { words: video }, versions: {} };
  expect(dataOf(change).header.leftOut).toEqual({ noFeatures: 3, otherVersion: 7, assisted: 0, withheld: 0 });
});

test("a dataset's own split is used, unless it puts a child in two sets", () => {
  const { header, split } = dataOf((at) => ({ set: at % 20 < 4 ? "test" : "training" }));
  expect([header.split, split.test.length, split.validation.length]).toEqual(["given", 24, 0]);
  expect(() => dataOf((at) => ({ set: at < 4 ? "test" : "training" }))).toThrow("one child in two sets");
});

test("the test set is grouped by age, youngest first, and a child of unknown age is in no group", () => {
  const groups = [{ rank: 1, name: "Older" }, { rank: 0, name: "Younger" }, null];
  const { header, ages, split } = dataOf((at) => ({ ageGroup: groups[Math.floor(at / 40)] }));
  expect(header.ageGroups).toEqual(["Younger", "Older"]);
  expect(ages.map((members) => members.map((at) => split.test[at].ageGroup.rank))).toEqual(
    [0, 1].map((rank) => range(6).fill(rank)),
  );
});

test("the tree chooses the cue that tells, and a changed label or feature gives checkpoints another place", () => {
  expect(dataOf(undefined, { cues: "tree" }).header.cues).toEqual([1]);
  const changes = [
    {},
    {},
    { cues: [1, 1] },
    { sequences: { video: { ...video, values: Float32Array.of(2) } } },
  ];
  expect(new Set(changes.map((change) => dataOf((at) => at === 4 && change).digest)).size).toBe(3);
});

test("another study teaches nothing of a child who is tested here, under whatever code it has them", () => {
  const { test: tested } = dataOf().split;
  const copy = trials((at) => ({ participant: `other${at % 20}`, ...(at >= 20 && { trial: `new${at}` }) }));
  expect(withoutTested(copy, tested)).toHaveLength(120 - tested.length);
});

test("an ensemble is shared out a member at a time", () => {
  const members = jobsOf({ ...settings, seeds: 1 }, [])
    .flatMap(piecesOf)
    .map(({ member }) => member);
  expect(members).toEqual([null, 0, 1, 2, 3]);
});

test("every run has the baseline, and each seeded model has each seed", () => {
  const jobs = jobsOf({ ...settings, architectures: ["contrastive", "tree"], ablations: true, seeds: 2 }, [
    "video",
    "audio",
  ]);
  expect(jobs.map((job) => Object.values(job).join())).toEqual([
    "majority,,1",
    "tree,,1",
    ...["", "video", "audio"].flatMap((modality) => [1, 2].map((seed) => `contrastive,${modality},${seed}`)),
  ]);
});
