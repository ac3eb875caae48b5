import { range } from "d3-array";
import { randomLcg } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { resampler } from "./bootstrap";
import { seededRandom } from "./random";

test("a seed gives the numbers of d3's generator", () => {
  for (const seed of [0, 1, 77, 2 ** 31 - 1]) {
    const ours = seededRandom(seed);
    const theirs = randomLcg(ours());
    expect(range(1000).map(() => ours())).toEqual(range(1000).map(() => theirs()));
  }
});

test("draws that share a number are those of picking clusters one by one", () => {
  const count = fc.oneof(fc.nat(3), fc.nat(2 ** 20), fc.nat(2 ** 40), fc.constantFrom(-2, 0.5));
  const clusters = fc.array(fc.tuple(count, count), { minLength: 1, maxLength: 9 });
  fc.assert(
    fc.property(clusters, fc.nat(), (held, seed) => {
      const kinds = held.map((counts) => ({ clusters: 1, patterns: [0, 1], counts }));
      const resample = resampler(kinds, 2, seededRandom(seed));
      const random = seededRandom(seed);
      for (let draw = 0; draw < 60; draw++) {
        const picks = held.map(() => held[Math.floor(random() * held.length)]!);
        const expected = [0, 1].map((pattern) => picks.reduce((all, counts) => all + counts[pattern]!, 0));
        expect([...resample()]).toEqual(expected);
      }
    }),
  );
});
