import { range } from "d3-array";
import { expect, test } from "vitest";
import { faceSearch } from "./face-search";

/** Feeds frames, each with or without a small face at the bottom right. Returns the looks that each one took. */
async function looksTaken(frames) {
  const search = faceSearch({ width: 400, height: 200 });
  const taken = [];
  for (const hasFace of frames) {
    let looks = 0;
    const found = await search(async ({ x, y }) => (++looks && hasFace && x === 300 && y === 150 ? [1] : []));
    taken.push([looks, found.length]);
  }
  return taken;
}

test("a small face is searched for once, then followed in its close-up", async () => {
  expect(await looksTaken([true, true])).toEqual([
    [13, 1],
    [1, 1],
  ]);
});

test("footage with no face is searched in full only once a second", async () => {
  const taken = await looksTaken(range(11).map(() => false));
  expect(taken.map(([looks]) => looks)).toEqual([13, ...range(9).map(() => 1), 13]);
});
