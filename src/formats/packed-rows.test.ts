import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { KeyIndex } from "./key-index";
import { columnTexts, PackedRows } from "./packed-rows";

const text = fc.string({
  unit: fc.constantFrom("a", "b", ",", "\n", "ÿ", "þ", "\u0101", "\uFFFF", "😀"),
  maxLength: 3,
});

test("packed rows come back as they went in, filled out to the widest", () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(text)),
      fc.array(fc.tuple(text, text), { minLength: 1 }),
      (narrow, wide) => {
        const packed = new PackedRows();
        for (const batch of [narrow, wide]) packed.add(batch.map((cells, line) => ({ line, cells })));
        const rows = [narrow.map(([cell]) => [cell, ""]), wide].flatMap((batch) =>
          batch.map((cells, line) => ({ line, cells })),
        );
        expect([...packed]).toEqual(rows);
        expect(range(packed.length + 1).map((index) => packed.at(index))).toEqual([...rows, undefined]);
        expect(new Set(columnTexts({ rows: packed }, 1))).toEqual(new Set(columnTexts({ rows }, 1)));
      },
    ),
  );
});

test("a key index numbers keys as a Map would", () => {
  // The last two keys have the same hash.
  const many = range(300_000).map((number) => String((number * 7919) % 250_000));
  const check = (keys) => {
    const [index, known] = [new KeyIndex(), new Map()];
    for (const key of keys) if (!known.has(key)) known.set(key, known.size);
    expect(keys.filter((key) => index.positionOfText(key) !== known.get(key))).toEqual([]);
  };
  fc.assert(fc.property(fc.array(text, { maxLength: 200, size: "max" }), check));
  check([...many, "costarring", "liquid"]);
});
