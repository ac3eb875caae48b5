import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agreement, plainAgreement } from "./agreement";
import { CASES, expectReference } from "./fixtures/agreement-cases";
import { reliability } from "./reliability";

const ratingsOf = ({ categories, ratings }) => ({
  categories: categories.length,
  coders: ratings[0].length,
  rows: ratings.map((row) => row.map((rating) => (rating === null ? null : categories.indexOf(rating)))),
});

describe.each(CASES)("$name", (reference) => {
  const statistics = agreement(ratingsOf(reference), reference.scale);

  test("gives every reference value and no other", () => {
    expectReference(plainAgreement(statistics), reference.expected);
  });

  test("says why for each value that is undefined", () => {
    const silent = Object.values(statistics)
      .flat()
      .filter((result) =>
        result.kind === "value" ? !Number.isFinite(result.value) : !/^[A-Z].+\.$/.test(result.reason),
      );
    expect(silent).toEqual([]);
  });

  test("is reported on screen with the same values", () => {
    const shown = reliability(ratingsOf(reference), reference.scale, { draws: 0, clusterName: "units" });
    const kappa = statistics.cohen_kappa ?? statistics.fleiss_kappa_all_ratings ?? statistics.fleiss_kappa;
    expect([shown.kappa.value, shown.ac1.value, shown.alpha.value, shown.weighted?.linear.value]).toEqual([
      kappa.value,
      statistics.gwet_ac1.value,
      (statistics.alpha_ordinal ?? statistics.alpha_nominal).value,
      statistics.kappa_linear?.value,
    ]);
  });
});

const permutation = (size) => fc.shuffledSubarray([...Array(size).keys()], { minLength: size });
const tables = fc
  .record({ categories: fc.integer({ min: 1, max: 5 }), coders: fc.integer({ min: 2, max: 5 }) })
  .chain(({ categories, coders }) => {
    const rating = fc.option(fc.nat(categories - 1), { freq: 6 });
    const rows = fc.array(fc.array(rating, { minLength: coders, maxLength: coders }), {
      minLength: 1,
      maxLength: 40,
      size: "max",
    });
    return rows.map((drawn) => ({ categories, coders, rows: drawn }));
  });
const withOrder = (sizeOf) =>
  tables.chain((ratings) => fc.tuple(fc.constant(ratings), permutation(sizeOf(ratings))));
const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 5, numRuns: 300 });
const values = (ratings, scale = "ordinal") => plainAgreement(agreement(ratings, scale));
const close = (result) =>
  JSON.parse(JSON.stringify(result), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, 9) : value,
  );

test("the order of units changes nothing", () => {
  holds(
    withOrder(({ rows }) => rows.length),
    ([ratings, order]) => {
      expect(values({ ...ratings, rows: order.map((unit) => ratings.rows[unit]) })).toEqual(values(ratings));
    },
  );
});

test("the order of coders changes nothing", () => {
  holds(
    withOrder(({ coders }) => coders),
    ([ratings, order]) => {
      const rows = ratings.rows.map((row) => order.map((coder) => row[coder]));
      expect(values({ ...ratings, rows })).toEqual(close(values(ratings)));
    },
  );
});

test("the order of a nominal scale's labels only reorders the kappas per category", () => {
  holds(
    withOrder(({ categories }) => categories),
    ([ratings, order]) => {
      const rows = ratings.rows.map((row) => row.map((rating) => (rating === null ? null : order[rating])));
      const relabelled = values({ ...ratings, rows }, "nominal");
      const per_category_kappa = order.map((position) => relabelled.per_category_kappa[position]);
      expect({ ...relabelled, per_category_kappa }).toEqual(close(values(ratings, "nominal")));
    },
  );
});

test("an ordinal scale can run either way", () => {
  holds(tables, (ratings) => {
    const rows = ratings.rows.map((row) =>
      row.map((rating) => (rating === null ? null : ratings.categories - 1 - rating)),
    );
    const reversed = values({ ...ratings, rows });
    expect({ ...reversed, per_category_kappa: reversed.per_category_kappa.toReversed() }).toEqual(
      close(values(ratings)),
    );
  });
});

test("blank rows are missing, never agreement", () => {
  holds(tables, (ratings) => {
    const blank = Array.from({ length: ratings.coders }, () => null);
    expect(values({ ...ratings, rows: [blank, ...ratings.rows, blank] })).toMatchObject(
      close(values(ratings)),
    );
  });
});

test("a weighted row counts as that many units", () => {
  holds(tables, (ratings) => {
    const weights = ratings.rows.map((_, row) => 1 + (row % 3));
    const rows = ratings.rows.flatMap((row, at) => Array.from({ length: weights[at] }, () => row));
    expect(values({ ...ratings, weights })).toEqual(values({ ...ratings, rows }));
  });
});
