import { expect, test } from "vitest";
import { benjaminiHochberg } from "./benjamini-hochberg";
import { chiSquare, fisherExact } from "./contingency";
import { valueOrNull } from "./estimate";
import reference from "./fixtures/metrics.json";
import { pearson } from "./pearson";
import { oneSampleT, welchT } from "./t-tests";

const withInterval = (result) => ({ ...result, r: result.value, ci_low: result.low, ci_high: result.high });

const COMPUTE = {
  pearson: ({ x, y }) => withInterval(pearson(x, y)),
  welch_t: ({ x, y }) => withInterval(welchT(x, y)),
  one_sample_t: ({ x, mu }) => withInterval(oneSampleT(x, mu)),
  chi_square: ({ table }) => {
    const [plain, corrected] = [chiSquare(table), chiSquare(table, { yates: true })].map(
      (result): Record<string, unknown> => ({ ...result }),
    );
    return { ...plain, chi2: plain.value, chi2_yates: corrected.value, p_yates: corrected.p };
  },
  fisher_exact: ({ table }) => {
    const { p, pLess, pGreater, oddsRatio } = fisherExact(table);
    return { p, p_less: pLess, p_greater: pGreater, odds_ratio: valueOrNull(oddsRatio) };
  },
  benjamini_hochberg: ({ p }) => ({ adjusted: benjaminiHochberg(p) }),
};

test.each(reference.cases.filter(({ kind }) => kind in COMPUTE))(
  "$name matches the reference",
  ({ kind, input, expected }) => {
    const result = COMPUTE[kind](input);
    for (const [key, { value }] of Object.entries<{ value }>(expected)) {
      const got = [result[key] ?? null].flat();
      expect(got, key).toHaveLength([value].flat().length);
      for (const [index, wanted] of [value].flat().entries()) {
        const tolerance = /^p(_|$)/.test(key) ? 1e-8 * wanted : 1e-9 * Math.max(1, Math.abs(wanted));
        if (wanted === null) expect(got[index], key).toBeNull();
        else expect(Math.abs((got[index] ?? NaN) - wanted), key).toBeLessThanOrEqual(tolerance);
      }
    }
  },
);

test("a test that could not be made does not enlarge its family", () => {
  expect(benjaminiHochberg([0.01, null, 0.04])).toEqual([0.02, null, 0.04]);
});

test("values that differ only by rounding have no t-test", () => {
  expect(oneSampleT([0.1 + 0.2, 0.3, 0.3]).kind).toBe("undefined");
});
