import { expect, test } from "vitest";
import { faceSearch } from "./face-search";

/** Feeds frames, each with or without a small face at the bottom right. Returns the looks that each one took. */
async function looksTaken(frames) {
  const search = faceSearch();
  const taken = [];
  for (const hasFace of frames) {
    let looks = 0;
    const found = await search(
      async ({ left, top }) => (++looks && hasFace && left === 0.5 && top === 0.5) || null,
    );
    taken.push([looks, found !== null]);
  }
  return taken;
}

test("a small face is searched for once, then followed in its close-up", async () => {
  expect(await looksTaken([true, true])).toEqual([
    [10, true],
    [1, true],
  ]);
});

test("footage with no face is searched in full only every fifth frame", async () => {
  const taken = await looksTaken([false, false, false, false, false, false]);
  expect(taken.map(([looks]) => looks)).toEqual([10, 1, 1, 1, 1, 10]);
});
